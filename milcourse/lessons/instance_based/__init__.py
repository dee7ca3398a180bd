"""Lesson 02: IB1, IB2 and IB3."""

from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
