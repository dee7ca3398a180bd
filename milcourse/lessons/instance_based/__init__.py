"""Lesson 02: IB1, IB2 and IB3."""

from milcourse.lessons.instance_based import exercises, whole_method
from milcourse.lessons.instance_based.figures import (
    growing_figure,
    hoarding_figure,
    limits_figure,
    puzzle_figure,
    rescue_figure,
    trace_figure,
    verdicts_figure,
)
from milcourse.lessons.instance_based.order_widget import order
from milcourse.lessons.instance_based.record_widget import unfair
from milcourse.lessons.instance_based.replay_widget import Replay
from milcourse.lessons.instance_based.result_figures import disc_figure, noise_figure, table_figure
from milcourse.teaching import CodingTask, lesson_score

ib1 = CodingTask(exercises.ib1)
ib2 = CodingTask(exercises.ib2)
wilson = CodingTask(exercises.wilson)
verdict = CodingTask(exercises.verdict)
ib3 = CodingTask(whole_method.ib3)
score = lesson_score(__name__)

__all__ = [
    "Replay",
    "disc_figure",
    "growing_figure",
    "hoarding_figure",
    "ib1",
    "ib2",
    "ib3",
    "limits_figure",
    "noise_figure",
    "order",
    "puzzle_figure",
    "rescue_figure",
    "score",
    "table_figure",
    "trace_figure",
    "unfair",
    "verdict",
    "verdicts_figure",
    "wilson",
]
