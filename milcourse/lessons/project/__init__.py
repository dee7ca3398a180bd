"""Lesson 09: a project, from a file to a report."""

from milcourse.lessons.project.browser_widget import Browser
from milcourse.lessons.project.chooser_widget import FileChooser
from milcourse.lessons.project.columns_widget import mystery
from milcourse.lessons.project.example_files import MYSTERY, OWLS
from milcourse.lessons.project.exercises import balanced, scale, to_bags, witness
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
from milcourse.lessons.project.scores_widget import rare
from milcourse.lessons.project.together import nested_scores
from milcourse.teaching import Scorecard

score = Scorecard(
    to_bags,
    mystery,
    scale,
    balanced,
    rare,
    nested_scores,
    witness,
    optional=[scale, rare, witness],
    added={2: [nested_scores]},
)

__all__ = [
    "MYSTERY",
    "OWLS",
    "Browser",
    "FileChooser",
    "balanced",
    "comparison_figure",
    "error_panels",
    "features_figure",
    "grouping_figure",
    "mystery",
    "nested_scores",
    "nesting_figure",
    "puzzle_figure",
    "rare",
    "scale",
    "score",
    "shares_figure",
    "sites_figure",
    "sizes_figure",
    "to_bags",
    "witness",
    "witnesses_figure",
]
