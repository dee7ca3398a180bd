"""Lesson 08: the exact accuracy of k-NN, averaged over all training sets."""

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
from milcourse.lessons.average_case.world import all_points
from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
