"""Lesson 07: MILD in practice."""

from milcourse.lessons.practice import exercises, whole_method
from milcourse.lessons.practice.cotraining_widget import CoTrainingRounds
from milcourse.lessons.practice.flip_widget import fool_product, fool_sum
from milcourse.lessons.practice.method_figures import (
    bag_level_figure,
    density_figure,
    instance_level_figure,
    puzzle_figure,
    witnesses_figure,
)
from milcourse.lessons.practice.result_figures import (
    irrelevant_figure,
    noise_figure,
    noisy_prototypes_figure,
)
from milcourse.plots.results import contest_figure, differences_figure, miles_figure
from milcourse.teaching import CodingTask, lesson_score

bag_features = CodingTask(exercises.bag_features)
instance_examples = CodingTask(exercises.instance_examples)
instance_mild = CodingTask(whole_method.instance_mild)
log_density = CodingTask(exercises.log_density)
paired = CodingTask(exercises.paired)
cotraining_round = CodingTask(exercises.cotraining_round)
score = lesson_score(__name__)

__all__ = [
    "CoTrainingRounds",
    "bag_features",
    "bag_level_figure",
    "contest_figure",
    "cotraining_round",
    "density_figure",
    "differences_figure",
    "fool_product",
    "fool_sum",
    "instance_examples",
    "instance_level_figure",
    "instance_mild",
    "irrelevant_figure",
    "log_density",
    "miles_figure",
    "noise_figure",
    "noisy_prototypes_figure",
    "paired",
    "puzzle_figure",
    "score",
    "witnesses_figure",
]
