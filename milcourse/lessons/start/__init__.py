"""Lesson 00: how the course works."""

from milcourse.lessons.start.figures import course_map, distance_figure, puzzle_figure
from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
