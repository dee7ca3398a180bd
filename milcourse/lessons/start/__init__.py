"""Lesson 00: how the course works."""

from milcourse.lessons.start import exercises
from milcourse.lessons.start.figures import course_map, distance_figure, puzzle_figure
from milcourse.lessons.start.lasso_widget import lasso
from milcourse.teaching import CodingTask, lesson_score

distance = CodingTask(exercises.distance)
score = lesson_score(__name__)

__all__ = ["course_map", "distance", "distance_figure", "lasso", "puzzle_figure", "score"]
