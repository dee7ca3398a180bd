"""Lesson 07: MILD in practice."""

from milcourse.lessons.practice.cotraining_widget import CoTrainingRounds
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
from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
