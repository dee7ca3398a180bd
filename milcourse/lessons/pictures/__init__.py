"""Lesson 11: pictures and attention."""

from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
