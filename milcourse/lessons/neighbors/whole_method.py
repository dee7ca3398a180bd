"""Lesson 01's pieces, put together."""

from collections.abc import Iterator

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler

from milcourse.bags import Floats, Indices
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake, has_ties


def _unscaled(X: Floats, y: Indices, queries: Floats, ks: list[int]) -> tuple[int, Indices]:
    accuracies = [np.mean(KNeighborsClassifier(k).fit(X, y).predict(None) == y) for k in ks]
    k = ks[np.argmax(accuracies)]
    return k, KNeighborsClassifier(k).fit(X, y).predict(queries)


def _tuned_knn(X: Floats, y: Indices, queries: Floats, ks: list[int]) -> tuple[int, Indices]:
    scaler = MinMaxScaler().fit(X)
    return _unscaled(scaler.transform(X), y, scaler.transform(queries), ks)


def _position_for_k(X: Floats, y: Indices, queries: Floats, ks: list[int]) -> tuple[int, Indices]:
    k, classes = _tuned_knn(X, y, queries, ks)
    return ks.index(k), classes


def _any_problem(maker: CaseMaker) -> Case | None:
    n, width = maker.count(4), maker.randint(1, 4)
    X, queries = (maker.randint(-9, 30, (rows, width)) for rows in (n, maker.count()))
    if not np.ptp(X, axis=0).all():
        return None
    units, ks = 10 ** np.arange(width), sorted(maker.permutation(range(1, n))[:3].tolist())
    distances = cdist(np.vstack([X, queries]) / np.ptp(X, axis=0), X / np.ptp(X, axis=0))
    return None if has_ties(distances) else (X * units, maker.classes(n), queries * units, ks)


def _problems() -> Iterator[Case]:
    yield np.array([[0.0], [1], [5], [7]]), np.array([0, 0, 1, 1]), np.array([[2.0]]), [1, 3]
    for seed in range(8):
        yield CaseMaker(seed, 8).case(_any_problem)


tuned_knn = Exercise(
    "neighbors.tuned_knn",
    "the whole of k-NN",
    since=2,
    reference=_tuned_knn,
    cases=_problems,
    generate=_any_problem,
    n_generated=16,
    hints=[
        "Scale first: `train = scale(X, X)`. The queries are scaled by `X` too.",
        "`D = measure(train, train)` is all that `accuracy(D, y, k)` needs. Try each k in `ks`.",
        "Each row of `measure(scaled_queries, train)` is one query's distances. Pass it to "
        "`knn_vote`.",
    ],
    mistakes=[
        Mistake(
            "not scaled", _unscaled, "Those neighbours come from the raw features. Scale them."
        ),
        Mistake(
            "queries not scaled",
            lambda X, y, queries, ks: _unscaled(MinMaxScaler().fit_transform(X), y, queries, ks),
            "The examples are scaled, but the queries are not. Scale both by the range of `X`.",
        ),
        Mistake(
            "queries scaled by themselves",
            lambda X, y, queries, ks: _unscaled(
                MinMaxScaler().fit_transform(X), y, MinMaxScaler().fit_transform(queries), ks
            ),
            "The queries are scaled by their own range. Use the range of `X`.",
        ),
        Mistake(
            "k from the raw features",
            lambda X, y, queries, ks: _tuned_knn(X, y, queries, [_unscaled(X, y, queries, ks)[0]]),
            "That k is the best on the raw features. Choose it on the scaled ones.",
        ),
        Mistake(
            "position for k",
            _position_for_k,
            "That is the best k's position in `ks`. Return the k itself.",
        ),
        Mistake(
            "largest k in a tie",
            lambda X, y, queries, ks: _tuned_knn(X, y, queries, ks[::-1]),
            "Several values of k are equally good here. Take the smallest.",
        ),
    ],
)
