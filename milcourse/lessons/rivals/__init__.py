"""Lesson 10: MILD's rivals."""

from milcourse.plots.results import as_table, contest_figure, differences_figure, miles_figure
from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
