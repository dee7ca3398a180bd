"""Lesson 12: embeddings, ensembles, several labels, quantities and probabilities."""

from milcourse.lessons.beyond import exercises, whole_method
from milcourse.lessons.beyond.costs_widget import costly
from milcourse.lessons.beyond.figures import (
    counts_figure,
    embedding_figure,
    held_out_figure,
    labels_figure,
    reliability_figure,
    weights_figure,
)
from milcourse.lessons.beyond.members import three_folds, toy_members
from milcourse.lessons.beyond.pair_widget import partners
from milcourse.lessons.beyond.whole_method import OurEnsemble
from milcourse.lessons.beyond.worlds import (
    NEXT_WEEK,
    OWLS,
    digit_bags,
    scratch_folder,
    three_data_sets,
)
from milcourse.multi.members import scores_of
from milcourse.plots.results import contest_figure
from milcourse.teaching import CodingTask, lesson_score

embed = CodingTask(exercises.embed)
held_out = CodingTask(exercises.held_out)
trust = CodingTask(exercises.trust)
vote = CodingTask(exercises.vote)
ensemble = CodingTask(whole_method.ensemble)
reliability = CodingTask(exercises.reliability)
score = lesson_score(__name__)

__all__ = [
    "NEXT_WEEK",
    "OWLS",
    "OurEnsemble",
    "contest_figure",
    "costly",
    "counts_figure",
    "digit_bags",
    "embed",
    "embedding_figure",
    "ensemble",
    "held_out",
    "held_out_figure",
    "labels_figure",
    "partners",
    "reliability",
    "reliability_figure",
    "score",
    "scores_of",
    "scratch_folder",
    "three_data_sets",
    "three_folds",
    "toy_members",
    "trust",
    "vote",
    "weights_figure",
]
