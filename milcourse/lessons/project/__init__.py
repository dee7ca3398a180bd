"""Lesson 09: a project, from a file to a report."""

from milcourse.lessons.project.browser_widget import Browser
from milcourse.lessons.project.chooser_widget import FileChooser
from milcourse.lessons.project.figures import (
    comparison_figure,
    error_panels,
    features_figure,
    grouping_figure,
    nesting_figure,
    puzzle_figure,
    shares_figure,
    sites_figure,
    sizes_figure,
    witnesses_figure,
)
from milcourse.lessons.project.tables import OWLS
from milcourse.lessons.project.whole_method import BothClassFolds
from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
