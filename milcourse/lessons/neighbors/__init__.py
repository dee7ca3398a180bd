"""Lesson 01: the nearest-neighbour rule."""

from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
