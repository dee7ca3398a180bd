"""Lesson 05: three tiny 1-NN groups that vote."""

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
from milcourse.lessons.voting.selection_widget import Selection
from milcourse.lessons.voting.steps import group_labels
from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
