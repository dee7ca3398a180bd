"""Lesson 07: MILD in practice."""

from milcourse.plots.results import contest_figure, differences_figure, miles_figure
from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
