"""Lesson 09: a project, from a file to a report."""

from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
