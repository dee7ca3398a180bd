"""A second solution to each exercise, named after it and written in a beginner's plain loops.

Such a file may also define:
- ``UNSTEADY_CELLS``: the first line of each cell whose output nbval ignores;
- ``notebook_names()``: the notebook's variables that its widgets are given.
"""


def distance(a, b):
    total = 0
    for at in range(len(a)):
        total += (a[at] - b[at]) ** 2
    return total**0.5
