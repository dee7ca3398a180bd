"""Lesson 04: Bayesian-KNN and Citation-KNN."""

from milcourse.lessons.citation.figures import (
    bet_figure,
    citation_figure,
    clutter_figure,
    decoy_figure,
    k_figure,
    peeking_figure,
    voters_figure,
)
from milcourse.lessons.citation.grid_widget import SettingsMap
from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
