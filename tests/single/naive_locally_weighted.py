"""Locally weighted regression, one query at a time, straight from its definition."""

import math

import numpy as np


def weights(X, query, bandwidth):
    return np.array([math.exp(-(math.dist(row, query) ** 2) / (2 * bandwidth**2)) for row in X])


def local_fit(X, y, query, bandwidth, degree):
    """The value and the slopes at the query."""
    w = weights(X, query, bandwidth)
    if degree == 0:
        return sum(w * y) / sum(w), np.zeros(len(query))
    spread = math.sqrt(sum(math.dist(row, X.mean(axis=0)) ** 2 for row in X) / len(X))
    unit = min(bandwidth, spread) or bandwidth
    rows = [math.sqrt(w[at]) * np.array([1, *(X[at] - query)]) for at in range(len(X))]
    # The penalty is one more equation for each slope, which asks it to be 0.
    penalties = math.sqrt(1e-4) * unit * np.eye(len(query) + 1)[1:]
    wanted = [*(np.sqrt(w) * y), *np.zeros(len(query))]
    solution = np.linalg.lstsq(np.vstack([rows, penalties]), wanted)[0]
    return solution[0], solution[1:]
