"""Timing several ways to compute one distance matrix."""

import math
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from milcourse.bags import Floats
from milcourse.teaching.exercises.attempt import quietly


def _with_loops(queries: Floats, X: Floats) -> Floats:
    D = np.zeros((len(queries), len(X)))
    for i, query in enumerate(queries):
        for j, row in enumerate(X):
            D[i, j] = math.sqrt(np.sum((query - row) ** 2))
    return D


def _with_broadcasting(queries: Floats, X: Floats) -> Floats:
    return np.sqrt(((queries[:, None] - X) ** 2).sum(axis=2))


def race(distance_matrix: Callable[..., Any]) -> None:
    """Print the time that each way takes, and the student's too if that is what was passed."""
    rng = np.random.RandomState(0)
    queries, X = rng.uniform(size=(100, 10)), rng.uniform(size=(500, 10))
    contenders = {
        "Python loops": _with_loops,
        "NumPy broadcasting": _with_broadcasting,
        "compiled (SciPy)": cdist,
    }
    if not distance_matrix.__module__.startswith("milcourse."):
        contenders["your function"] = distance_matrix
    print(f"{len(queries)} queries, {len(X)} examples, {X.shape[1]} features")
    for name, function in contenders.items():
        with quietly():
            seconds = min(timeit.repeat(partial(function, queries, X), number=1, repeat=3))
        print(f"{name:20}{1000 * seconds:8.1f} ms")
