"""Lesson 03: bags, and the distances between them."""

from milcourse.lessons.bags import exercises, whole_method
from milcourse.lessons.bags.detour_widget import triangle
from milcourse.lessons.bags.figures import (
    A,
    B,
    bag_size_figure,
    clutter_figure,
    digits_figure,
    directed_figure,
    folds_figure,
    inherited_labels_figure,
    key_rings_figure,
    kinds_figure,
    to_bag_figure,
)
from milcourse.lessons.bags.matrix_widget import MuskMatrix
from milcourse.lessons.bags.two_bags_widget import outlier
from milcourse.teaching import CodingTask, lesson_score

bag_label = CodingTask(exercises.bag_label)
to_bag = CodingTask(exercises.to_bag)
directed = CodingTask(exercises.directed)
maximal = CodingTask(exercises.maximal)
minimal = CodingTask(exercises.minimal)
nearest_bag = CodingTask(whole_method.nearest_bag)
score = lesson_score(__name__)

__all__ = [
    "A",
    "B",
    "MuskMatrix",
    "bag_label",
    "bag_size_figure",
    "clutter_figure",
    "digits_figure",
    "directed",
    "directed_figure",
    "folds_figure",
    "inherited_labels_figure",
    "key_rings_figure",
    "kinds_figure",
    "maximal",
    "minimal",
    "nearest_bag",
    "outlier",
    "score",
    "to_bag",
    "to_bag_figure",
    "triangle",
]
