"""Lesson 04: Bayesian-KNN and Citation-KNN."""

from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
