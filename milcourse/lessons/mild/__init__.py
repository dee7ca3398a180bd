"""Lesson 06: MILD."""

from milcourse.lessons.mild import exercises, whole_method
from milcourse.lessons.mild.figures import (
    bump_figure,
    digit_shares_figure,
    digits_figure,
    musk_figure,
    prototypes_figure,
    puzzle_figure,
    separation_figure,
    staircase_figure,
    svm_figure,
    svm_primer_figure,
)
from milcourse.lessons.mild.map_widget import PrecisionMap
from milcourse.lessons.mild.staircase_widget import loophole, perfect
from milcourse.lessons.mild.whole_method import mystery_bags
from milcourse.teaching import CodingTask, lesson_score

bag_probability = CodingTask(exercises.bag_probability)
precision = CodingTask(exercises.precision)
sweep = CodingTask(exercises.sweep)
sorted_sweep = CodingTask(exercises.sorted_sweep)
prototypes = CodingTask(exercises.prototypes)
bag_mild = CodingTask(whole_method.bag_mild)
score = lesson_score(__name__)

__all__ = [
    "PrecisionMap",
    "bag_mild",
    "bag_probability",
    "bump_figure",
    "digit_shares_figure",
    "digits_figure",
    "loophole",
    "musk_figure",
    "mystery_bags",
    "perfect",
    "precision",
    "prototypes",
    "prototypes_figure",
    "puzzle_figure",
    "score",
    "separation_figure",
    "sorted_sweep",
    "staircase_figure",
    "svm_figure",
    "svm_primer_figure",
    "sweep",
]
