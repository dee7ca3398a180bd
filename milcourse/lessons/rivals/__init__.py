"""Lesson 10: MILD's rivals."""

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
from milcourse.lessons.rivals.whole_method import fit_svm
from milcourse.lessons.rivals.worlds import clinic, witness_bags
from milcourse.plots.results import as_table, contest_figure, differences_figure, miles_figure
from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
