"""The training loops of IB1, IB2 and IB3, and their nearest-neighbour rule.

Stored instances lie features-major, so the vector lanes run across instances, and each distance is
still the plain float64 sum in feature order.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from milcourse.kernels.jit import kernel
from milcourse.kernels.tiles import Floats, Indices

_BLOCK = 1024  # so many running sums stay in the processor's fastest cache


class Store(NamedTuple):
    """Stored instances, earliest first. The last axis of every array runs over them."""

    columns: Floats
    labels: Indices
    rows: Indices
    successes: Indices
    attempts: Indices

    def take(self, which: slice | NDArray[np.bool_]) -> "Store":
        """Some of the instances, laid out as the kernels need them."""
        return Store._make(np.ascontiguousarray(part[..., which]) for part in self)


class Attributes(NamedTuple):
    """How attributes are compared. Until one has a value, its range runs from +inf to -inf."""

    categorical: NDArray[np.bool_]
    low: Floats
    high: Floats
    scale: bool


class Runs(NamedTuple):
    """The store, cut at ``starts``. The table has a row for each query, and one column a run."""

    starts: Indices
    may_have_nearest: NDArray[np.bool_]


class Decision(NamedTuple):
    """How an example was classified. ``row`` is -1 if nothing was stored."""

    row: int
    label: int
    distance: float
    at_random: bool


@kernel
def wilson(successes: int, attempts: int, z: float) -> tuple[float, float]:
    """Wilson's lower and upper limits. With no attempts, anything from 0 to 1 is possible."""
    if attempts == 0:
        return 0.0, 1.0
    n = float(attempts)
    p = successes / n
    center = p + z * z / (2 * n)
    margin = z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
    shrink = 1 + z * z / n
    return max((center - margin) / shrink, 0.0), min((center + margin) / shrink, 1.0)


@kernel
def _add_attribute(value: float, stored: Floats, f: int, how: Attributes, sums: Floats) -> None:
    """Add attribute ``f``'s squared differences between ``value`` and ``stored`` to ``sums``."""
    if how.categorical[f]:
        for i in range(len(sums)):
            sums[i] += 0.0 if stored[i] == value else 1.0  # NaN equals nothing
        return
    low, high = how.low[f], how.high[f]
    unit = high - low if how.scale else 1.0
    if high <= low:
        return
    if math.isnan(value):
        for i in range(len(sums)):
            gap = high - low if math.isnan(stored[i]) else max(stored[i] - low, high - stored[i])
            sums[i] += (gap / unit) * (gap / unit)
    else:
        farthest = max(value - low, high - value)
        for i in range(len(sums)):
            gap = farthest if math.isnan(stored[i]) else stored[i] - value
            sums[i] += (gap / unit) * (gap / unit)


@kernel
def _measure(
    x: Floats, columns: Floats, first: int | np.intp, how: Attributes, distances: Floats
) -> None:
    """Fill ``distances`` with those from ``x`` to the stored instances from ``first`` on."""
    for start in range(0, len(distances), _BLOCK):
        sums = distances[start : start + _BLOCK]
        for i in range(len(sums)):
            sums[i] = 0.0
        for f in range(len(x)):
            _add_attribute(x[f], columns[f, first + start :], f, how, sums)
        for i in range(len(sums)):
            sums[i] = math.sqrt(sums[i])


@kernel
def _vote(distances: Floats, labels: Indices, votes: Indices) -> int:
    """Count the votes of the nearest instances. Return the earliest that voted with the most."""
    first, last, least = 0, 0, distances[0]
    for i in range(len(distances)):
        if distances[i] <= least:
            if distances[i] < least:
                first, least = i, distances[i]
            last = i
    for label in range(len(votes)):
        votes[label] = 0
    for i in range(first, last + 1):
        votes[labels[i]] += distances[i] == least
    winner = first
    for i in range(first, last + 1):
        if distances[i] == least and votes[labels[i]] > votes[labels[winner]]:
            winner = i
    return winner


@kernel
def classify(
    X: Floats, store: Store, how: Attributes, runs: Runs, votes: Indices, winners: Indices
) -> None:
    """Fill in the votes for each row of ``X``, and the class that wins them."""
    distances, labels = np.empty(len(store.labels)), np.empty(len(store.labels), np.intp)
    for i in range(len(X)):
        n = 0
        for run in range(len(runs.starts) - 1):
            if runs.may_have_nearest[i, run]:
                first, end = runs.starts[run], runs.starts[run + 1]
                _measure(X[i], store.columns, first, how, distances[n : n + end - first])
                for at in range(first, end):
                    labels[n], n = store.labels[at], n + 1
        winners[i] = labels[_vote(distances[:n], labels, votes[i])]


@kernel
def _widen(how: Attributes, x: Floats) -> None:
    for f in range(len(x)):
        if not math.isnan(x[f]):
            how.low[f], how.high[f] = min(how.low[f], x[f]), max(how.high[f], x[f])


@kernel
def _put(store: Store, at: int, x: Floats, label: int, row: int) -> None:
    for f in range(len(x)):
        store.columns[f, at] = x[f]
    store.labels[at], store.rows[at] = label, row
    store.successes[at], store.attempts[at] = 0, 0


@kernel
def _move(store: Store, source: int, target: int) -> None:
    for f in range(len(store.columns)):
        store.columns[f, target] = store.columns[f, source]
    store.labels[target], store.rows[target] = store.labels[source], store.rows[source]
    store.successes[target] = store.successes[source]
    store.attempts[target] = store.attempts[source]


@kernel
def learn_ib2(
    X: Floats, y: Indices, store: Store, size: int, how: Attributes, counts: Indices, keep_all: bool
) -> tuple[int, Decision]:
    """Learn from the examples in turn. With ``keep_all`` this is IB1.

    The first ``size`` places of ``store`` are taken, and it has room for all the examples.
    ``counts`` are the examples seen of each class. Returns the new size and the last decision.
    """
    distances, votes = np.empty(len(store.labels)), np.empty(len(counts), np.intp)
    first_row = counts.sum()
    decision = Decision(-1, -1, np.nan, False)
    for i in range(len(X)):
        _widen(how, X[i])
        counts[y[i]] += 1
        # IB1's guesses change nothing, so it makes only the one that is reported.
        if size > 0 and (not keep_all or i == len(X) - 1):
            _measure(X[i], store.columns, np.intp(0), how, distances[:size])
            used = _vote(distances[:size], store.labels, votes)
            decision = Decision(store.rows[used], store.labels[used], distances[used], False)
        if keep_all or decision.label != y[i]:
            _put(store, size, X[i], y[i], first_row + i)
            size += 1
    return size, decision


@kernel
def learn_ib3(
    X: Floats,
    y: Indices,
    store: Store,
    size: int,
    how: Attributes,
    counts: Indices,
    z: tuple[float, float],
    draws: Floats,
) -> tuple[int, Decision]:
    """As `learn_ib2`. ``z`` is for accepting and dropping; each example has a draw in [0, 1)."""
    room, (z_accept, z_drop) = len(store.labels), z
    distances, to_acceptable, lower = np.empty(room), np.empty(room), np.empty(room)
    votes, chance = np.empty(len(counts), np.intp), np.empty(len(counts))
    for j in range(size):
        lower[j] = wilson(store.successes[j], store.attempts[j], z_accept)[0]
    seen = counts.sum()
    decision = Decision(-1, -1, np.nan, False)
    for i in range(len(X)):
        _widen(how, X[i])
        counts[y[i]] += 1
        seen += 1
        decision = Decision(-1, -1, np.nan, False)
        if size > 0:
            _measure(X[i], store.columns, np.intp(0), how, distances[:size])
            for label in range(len(counts)):
                chance[label] = wilson(counts[label], seen, z_accept)[1]
            for j in range(size):
                to_acceptable[j] = distances[j] if lower[j] > chance[store.labels[j]] else np.inf
            used = _vote(to_acceptable[:size], store.labels, votes)
            at_random = to_acceptable[used] == np.inf
            if at_random:
                used = int(draws[i] * size)
            decision = Decision(store.rows[used], store.labels[used], distances[used], at_random)

        survivors = 0
        for j in range(size):
            if distances[j] <= decision.distance:
                store.attempts[j] += 1
                store.successes[j] += store.labels[j] == y[i]
                lower[j] = wilson(store.successes[j], store.attempts[j], z_accept)[0]
                at_best = wilson(store.successes[j], store.attempts[j], z_drop)[1]
                if at_best < wilson(counts[store.labels[j]], seen, z_drop)[0]:
                    continue
            if survivors < j:
                _move(store, j, survivors)
                lower[survivors] = lower[j]
            survivors += 1
        size = survivors

        if decision.label != y[i]:
            _put(store, size, X[i], y[i], seen - 1)
            lower[size] = 0.0
            size += 1
    return size, decision


@kernel
def acceptable(store: Store, counts: Indices, z: float) -> NDArray[np.bool_]:
    """Which stored instances have a record significantly above their class's frequency."""
    seen, passed = counts.sum(), np.empty(len(store.labels), np.bool_)
    for j in range(len(passed)):
        at_worst = wilson(store.successes[j], store.attempts[j], z)[0]
        passed[j] = at_worst > wilson(counts[store.labels[j]], seen, z)[1]
    return passed
