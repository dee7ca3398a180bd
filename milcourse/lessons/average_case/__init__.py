"""Lesson 08: the exact accuracy of k-NN, averaged over all training sets."""

from milcourse.lessons.average_case import exercises
from milcourse.lessons.average_case.best_k_widget import best_k
from milcourse.lessons.average_case.curves import (
    agreement_figure,
    concepts_figure,
    congress_figure,
    k_figure,
    noises_figure,
    price_figure,
)
from milcourse.lessons.average_case.figures import (
    every_training_set_figure,
    examples_figure,
    runs_figure,
    shells_figure,
    students_figure,
    voters_figure,
)
from milcourse.lessons.average_case.nearest_widget import NearestShell
from milcourse.lessons.average_case.price_widget import price
from milcourse.lessons.average_case.world import all_points
from milcourse.teaching import CodingTask, lesson_score

concept = CodingTask(exercises.concept)
one_run = CodingTask(exercises.one_run)
shells = CodingTask(exercises.shells)
nearest_at = CodingTask(exercises.nearest_at)
exact_accuracy = CodingTask(exercises.exact_accuracy)
score = lesson_score(__name__)

__all__ = [
    "NearestShell",
    "agreement_figure",
    "all_points",
    "best_k",
    "concept",
    "concepts_figure",
    "congress_figure",
    "every_training_set_figure",
    "exact_accuracy",
    "examples_figure",
    "k_figure",
    "nearest_at",
    "noises_figure",
    "one_run",
    "price",
    "price_figure",
    "runs_figure",
    "score",
    "shells",
    "shells_figure",
    "students_figure",
    "voters_figure",
]
