"""Lesson 06: MILD."""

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
from milcourse.lessons.mild.whole_method import mystery_bags
from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
