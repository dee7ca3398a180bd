"""Lesson 01: the nearest-neighbour rule."""

from milcourse.lessons.neighbors import exercises, whole_method
from milcourse.lessons.neighbors.accuracy_figures import (
    bayes_figure,
    folds_figure,
    irrelevant_figure,
    k_figure,
)
from milcourse.lessons.neighbors.bandwidth_widget import Bandwidth
from milcourse.lessons.neighbors.bound_widget import worst_case
from milcourse.lessons.neighbors.regions_widget import island
from milcourse.lessons.neighbors.rule_figures import (
    members_figure,
    puzzle_figure,
    rule_figure,
    scaling_figure,
    vote_figure,
)
from milcourse.lessons.neighbors.timing import race
from milcourse.teaching import CodingTask, lesson_score

distance_matrix = CodingTask(exercises.distance_matrix)
vote = CodingTask(exercises.vote)
leave_one_out = CodingTask(exercises.leave_one_out)
min_max = CodingTask(exercises.min_max)
tuned_knn = CodingTask(whole_method.tuned_knn)
weighted_average = CodingTask(exercises.weighted_average)
score = lesson_score(__name__)

__all__ = [
    "Bandwidth",
    "bayes_figure",
    "distance_matrix",
    "folds_figure",
    "irrelevant_figure",
    "island",
    "k_figure",
    "leave_one_out",
    "members_figure",
    "min_max",
    "puzzle_figure",
    "race",
    "rule_figure",
    "scaling_figure",
    "score",
    "tuned_knn",
    "vote",
    "vote_figure",
    "weighted_average",
    "worst_case",
]
