"""Lesson 05: three tiny 1-NN groups that vote."""

from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
