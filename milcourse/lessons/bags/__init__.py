"""Lesson 03: bags, and the distances between them."""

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
from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
