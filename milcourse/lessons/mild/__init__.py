"""Lesson 06: MILD."""

from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
