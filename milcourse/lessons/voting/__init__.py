"""Lesson 05: three tiny 1-NN groups that vote."""

from milcourse.lessons.voting import exercises, whole_method
from milcourse.lessons.voting.contest import contest, contest_figure
from milcourse.lessons.voting.figures import (
    checkerboard_figure,
    greedy_figure,
    groups_figure,
    independence_figure,
    quiz_figure,
    storage_figure,
    timing_figure,
    venn_figure,
)
from milcourse.lessons.voting.picking_widget import by_hand
from milcourse.lessons.voting.quiz_widget import worst_team
from milcourse.lessons.voting.selection_widget import Selection
from milcourse.lessons.voting.steps import group_labels
from milcourse.teaching import CodingTask, lesson_score

vote = CodingTask(exercises.vote)
error_set = CodingTask(exercises.error_set)
overlaps = CodingTask(exercises.overlaps)
emphasize = CodingTask(exercises.emphasize)
best_candidate = CodingTask(exercises.best_candidate)
three_groups = CodingTask(whole_method.three_groups)
score = lesson_score(__name__)

__all__ = [
    "Selection",
    "best_candidate",
    "by_hand",
    "checkerboard_figure",
    "contest",
    "contest_figure",
    "emphasize",
    "error_set",
    "greedy_figure",
    "group_labels",
    "groups_figure",
    "independence_figure",
    "overlaps",
    "quiz_figure",
    "score",
    "storage_figure",
    "three_groups",
    "timing_figure",
    "venn_figure",
    "vote",
    "worst_team",
]
