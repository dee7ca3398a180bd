"""Lesson 10: MILD's rivals."""

from milcourse.lessons.rivals import exercises, whole_method
from milcourse.lessons.rivals.figures import (
    blur_figure,
    clinic_figure,
    kernel_figure,
    one_shape_figure,
    pooling_figure,
    rates_figure,
    rounds_figure,
)
from milcourse.lessons.rivals.leak_widget import Leak
from milcourse.lessons.rivals.question_widget import OneQuestion
from milcourse.lessons.rivals.rate_widget import last_tie
from milcourse.lessons.rivals.twins_widget import twins
from milcourse.lessons.rivals.whole_method import fit_svm
from milcourse.lessons.rivals.worlds import clinic, witness_bags
from milcourse.plots.results import as_table, contest_figure, differences_figure, miles_figure
from milcourse.teaching import CodingTask, lesson_score

pool = CodingTask(exercises.pool)
set_kernel = CodingTask(exercises.set_kernel)
one_round = CodingTask(whole_method.one_round)
mi_svm = CodingTask(whole_method.mi_svm)
ask = CodingTask(exercises.ask)
deal = CodingTask(exercises.deal)
score = lesson_score(__name__)

__all__ = [
    "Leak",
    "OneQuestion",
    "as_table",
    "ask",
    "blur_figure",
    "clinic",
    "clinic_figure",
    "contest_figure",
    "deal",
    "differences_figure",
    "fit_svm",
    "kernel_figure",
    "last_tie",
    "mi_svm",
    "miles_figure",
    "one_round",
    "one_shape_figure",
    "pool",
    "pooling_figure",
    "rates_figure",
    "rounds_figure",
    "score",
    "set_kernel",
    "twins",
    "witness_bags",
]
