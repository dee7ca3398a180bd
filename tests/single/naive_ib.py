"""IB1, IB2 and IB3 in plain Python, from their pseudocode. None is a missing value."""

import math
from collections import Counter
from statistics import NormalDist


def distance(a, b, seen, categorical, scale):
    total = 0.0
    for f, (u, v) in enumerate(zip(a, b, strict=True)):
        if f in categorical:
            total += u is None or u != v
            continue
        values = [x[f] for x in seen if x[f] is not None]
        if len(set(values)) < 2:
            continue
        low, high = min(values), max(values)
        if u is None and v is None:
            gap = high - low
        elif u is None or v is None:
            known = v if u is None else u
            gap = max(abs(known - low), abs(known - high))
        else:
            gap = u - v
        gap /= high - low if scale else 1
        total += gap * gap
    return math.sqrt(total)


def nearest(distances, y):
    """The earliest of the nearest rows whose class has the most votes among them."""
    voters = [row for row in distances if distances[row] == min(distances.values())]
    votes = Counter(y[row] for row in voters)
    return max(voters, key=lambda row: votes[y[row]])


def predict(x, kept, X, y, categorical, scale):
    return y[nearest({row: distance(x, X[row], X, categorical, scale) for row in kept}, y)]


def ib1_guesses(X, y, categorical, scale):
    return [predict(X[i], range(i), X[: i + 1], y, categorical, scale) for i in range(1, len(X))]


def ib2(X, y, categorical, scale):
    kept = [0]
    for i in range(1, len(X)):
        if predict(X[i], kept, X[: i + 1], y, categorical, scale) != y[i]:
            kept.append(i)
    return kept


def limits(successes, n, confidence):
    p, z = successes / n, NormalDist().inv_cdf(confidence)
    margin = z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
    return [(p + z * z / (2 * n) + sign * margin) / (1 + z * z / n) for sign in (-1, 1)]


def ib3(X, y, categorical, scale, accept, drop, draws):
    """The record of each stored row, and the acceptable rows."""
    records = {}

    def frequency(row, confidence):
        return limits(y[: i + 1].count(y[row]), i + 1, confidence)

    def acceptable():
        tried = [row for row in records if records[row][1]]
        return [r for r in tried if limits(*records[r], accept)[0] > frequency(r, accept)[1]]

    for i, x in enumerate(X):
        if not records:
            records[i] = (0, 0)
            continue
        distances = {row: distance(x, X[row], X[: i + 1], categorical, scale) for row in records}
        if trusted := acceptable():
            used = nearest({row: distances[row] for row in trusted}, y)
        else:
            used = list(records)[int(draws[i] * len(records))]
        if y[used] != y[i]:
            records[i] = (0, 0)
        for row in distances:
            if distances[row] <= distances[used]:
                records[row] = (records[row][0] + (y[row] == y[i]), records[row][1] + 1)
                if limits(*records[row], drop)[1] < frequency(row, drop)[0]:
                    del records[row]
    return records, acceptable()
