"""Lesson 00: how the course works."""

from milcourse.lessons.start.exercises import distance
from milcourse.lessons.start.figures import course_map, distance_figure, puzzle_figure
from milcourse.lessons.start.lasso_widget import lasso
from milcourse.teaching import Scorecard

score = Scorecard(distance, lasso)

__all__ = ["course_map", "distance", "distance_figure", "lasso", "puzzle_figure", "score"]
