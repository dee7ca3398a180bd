"""Lesson 02: IB1, IB2 and IB3."""

from milcourse.lessons.instance_based.figures import (
    growing_figure,
    hoarding_figure,
    limits_figure,
    puzzle_figure,
    rescue_figure,
    trace_figure,
    verdicts_figure,
)
from milcourse.lessons.instance_based.replay_widget import Replay
from milcourse.lessons.instance_based.result_figures import disc_figure, noise_figure, table_figure
from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
