"""Lesson 04: Bayesian-KNN and Citation-KNN."""

from milcourse.lessons.citation import exercises, whole_method
from milcourse.lessons.citation.counts_widget import bar
from milcourse.lessons.citation.figures import (
    bet_figure,
    citation_figure,
    clutter_figure,
    decoy_figure,
    k_figure,
    peeking_figure,
    voters_figure,
)
from milcourse.lessons.citation.graph_widget import overrule
from milcourse.lessons.citation.grid_widget import SettingsMap
from milcourse.teaching import CodingTask, lesson_score

count_table = CodingTask(exercises.count_table)
bayes_rule = CodingTask(exercises.bayes_rule)
references = CodingTask(exercises.references)
citers = CodingTask(exercises.citers)
vote = CodingTask(exercises.vote)
citation_knn = CodingTask(whole_method.citation_knn)
score = lesson_score(__name__)

__all__ = [
    "SettingsMap",
    "bar",
    "bayes_rule",
    "bet_figure",
    "citation_figure",
    "citation_knn",
    "citers",
    "clutter_figure",
    "count_table",
    "decoy_figure",
    "k_figure",
    "overrule",
    "peeking_figure",
    "references",
    "score",
    "vote",
    "voters_figure",
]
