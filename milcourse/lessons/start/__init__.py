"""Lesson 00: how the course works."""

from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
