"""Lesson 03: bags, and the distances between them."""

from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
