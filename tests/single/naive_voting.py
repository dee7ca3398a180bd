"""Voting subclassifiers, from their description: everything in memory, and weights as fractions."""

from fractions import Fraction

import numpy as np


def answers(X, y, group, queries):
    squares = ((queries[:, None] - X[group]) ** 2).sum(axis=2)
    return y[group][squares.argmin(axis=1)]


def vote(X, y, groups, queries):
    labels = zip(*(answers(X, y, group, queries) for group in groups), strict=True)
    return np.array([first if first == second else third for first, second, third in labels])


def _weights(hard, share):
    if hard.all() or not hard.any():
        return np.full(len(hard), Fraction(1))
    return np.where(hard, share / int(hard.sum()), (1 - share) / int((~hard).sum()))


def _group(X, y, weights, group_size, n_candidates, rng):
    def error(group):
        return sum(weights[answers(X, y, group, X) != y])

    def sample(rows, n):
        return rng.choice(rows, min(n, len(rows)), replace=False).tolist()

    by_class = [np.flatnonzero(y == label) for label in np.unique(y)]
    group = [sample(rows, 1)[0] for rows in by_class]
    for at, rows in enumerate(by_class):
        swaps = [[*group[:at], row, *group[at + 1 :]] for row in sample(rows, n_candidates)]
        group = min([group, *swaps], key=error)
    while len(group) < group_size:
        grown = min(([*group, row] for row in sample(range(len(X)), n_candidates)), key=error)
        if error(grown) >= error(group):
            break
        group = grown
    return group


def select(X, y, group_size, n_candidates, rng):
    settings = group_size, n_candidates, rng
    first = _group(X, y, np.ones(len(X)), *settings)
    second = _group(X, y, _weights(answers(X, y, first, X) != y, Fraction(1, 2)), *settings)
    disputed = answers(X, y, first, X) != answers(X, y, second, X)
    return [first, second, _group(X, y, _weights(disputed, Fraction(99, 100)), *settings)]
