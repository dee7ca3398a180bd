"""Lesson 01: the nearest-neighbour rule."""

from milcourse.lessons.neighbors.accuracy_figures import (
    bayes_figure,
    folds_figure,
    irrelevant_figure,
    k_figure,
)
from milcourse.lessons.neighbors.bandwidth_widget import Bandwidth
from milcourse.lessons.neighbors.rule_figures import (
    members_figure,
    puzzle_figure,
    rule_figure,
    scaling_figure,
    vote_figure,
)
from milcourse.lessons.neighbors.timing import race
from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
