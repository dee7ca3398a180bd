"""Lesson 08: the exact accuracy of k-NN, averaged over all training sets."""

from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
