"""Lesson 01's coding exercises."""

from collections.abc import Iterator

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler

from milcourse.bags import Floats, Indices
from milcourse.distances import bag_distances, hausdorff, instance_bag_distances
from milcourse.lessons.neighbors.rule_figures import vote_case_figure
from milcourse.multi.knn import BagKNN
from milcourse.multi.scaler import BagScaler
from milcourse.single.locally_weighted import LocallyWeightedRegressor
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake


def _distance_matrix(queries: Floats, X: Floats) -> Floats:
    return cdist(queries, X)


def _vote(distances: Floats, y: Indices, k: int) -> int:
    # The next exercise may call this thousands of times: too often to fit an estimator for each.
    nearest = np.argsort(distances, kind="stable")[:k]
    return int(np.bincount(np.asarray(y)[nearest]).argmax())


def _leave_one_out(D: Floats, y: Indices, k: int) -> float:
    return np.mean(KNeighborsClassifier(k, metric="precomputed").fit(D, y).predict(None) == y)


def _min_max(X: Floats, X_train: Floats) -> Floats:
    return MinMaxScaler().fit(X_train).transform(X)


def library_average(distances: Floats, y: Floats, bandwidth: float) -> float:
    """The library's prediction at 0, from examples that lie on a line at these distances."""
    model = LocallyWeightedRegressor(bandwidth, degree=0).fit(distances[:, None], y)
    return model.predict([[0]])[0]


def _table_pairs() -> Iterator[tuple[Floats, Floats]]:
    yield np.array([[0.0, 0.0]]), np.array([[3.0, 4.0]])
    yield np.array([[0.0, 0.0], [0.0, 4.0]]), np.array([[3.0, 4.0], [0.0, 1.0], [3.0, 0.0]])
    rng = np.random.RandomState(0)
    for n_queries, n_rows, n_features in (2, 2, 2), (2, 3, 3), (4, 3, 1), (5, 6, 4):
        queries, X = (rng.randint(-4, 9, (n, n_features)) / 1 for n in (n_queries, n_rows))
        yield queries, X


def _votes() -> Iterator[tuple[Floats, Indices, int]]:
    yield np.array([2.0, 1.0]), np.array([1, 0]), 1
    yield np.array([4.0, 1.0, 3.0, 2.0, 5.0]), np.array([0, 0, 1, 1, 0]), 3
    yield np.array([3.0, 1.0, 2.0]), np.array([1, 1, 0]), 2
    yield np.array([3.0, 1.0, 4.0, 2.0]), np.array([2, 0, 1, 2]), 3
    yield np.array([2.0, 4.0, 3.0, 1.0]), np.array([2, 0, 2, 2]), 3
    rng = np.random.RandomState(0)
    for n in range(5, 13):
        yield rng.permutation(np.arange(0.5, n)), rng.randint(3, size=n), int(rng.randint(1, n + 1))


def _labeled_matrices() -> Iterator[tuple[Floats, Indices, int]]:
    """Examples on a line. All their distances differ, so no two neighbours tie."""
    places = np.array([0.0, 1, 4, 9, 15, 22, 32, 34])
    rng = np.random.RandomState(0)
    yield cdist(places[:3, None], places[:3, None]), np.array([0, 0, 1]), 1
    for n, k in (4, 1), (5, 3), (6, 3), (7, 1), (8, 3), (8, 5), (8, 2):
        line = rng.permutation(places[:n])[:, None]
        yield cdist(line, line), rng.permutation(n) % 2, k


def _tables_to_scale() -> Iterator[tuple[Floats, Floats]]:
    yield np.array([[15.0]]), np.array([[10.0], [30.0]])
    yield np.array([[2.0, 300.0]]), np.array([[1.0, 500.0], [3.0, 100.0]])
    yield np.array([[0.0, 200.0], [5.0, 400.0]]), np.array([[1.0, 500.0], [3.0, 100.0]])
    rng = np.random.RandomState(0)
    for n_rows, n_train, n_features in (3, 3, 3), (2, 5, 4):
        X_train = rng.permutation(n_train * n_features).reshape(n_train, n_features) / 1
        yield rng.randint(-4, 20, (n_rows, n_features)) / 1, X_train


def _neighborhoods() -> Iterator[tuple[Floats, Floats, float]]:
    yield np.array([0.0, 1.0]), np.array([10.0, 20.0]), 1.0
    yield np.array([3.0, 1.0]), np.array([10.0, 20.0]), 2.0
    rng = np.random.RandomState(0)
    for n, bandwidth in (3, 0.5), (4, 1.5), (7, 3.0):
        yield rng.randint(30, size=n) / 10, rng.randint(-9, 10, n) / 1, bandwidth


def _any_tables(maker: CaseMaker) -> Case:
    width = maker.width()
    return maker.numbers(maker.count(), width), maker.numbers(maker.count(), width)


def _any_vote(maker: CaseMaker) -> Case:
    n = maker.count()
    return maker.unequal(n), maker.classes(n), int(maker.randint(1, n + 1))


def _any_labeled_matrix(maker: CaseMaker) -> Case:
    n = maker.count(2)
    return maker.distances(n), maker.classes(n), int(maker.randint(1, n))


def _any_tables_to_scale(maker: CaseMaker) -> Case | None:
    X, X_train = _any_tables(maker)
    return (X, X_train) if np.ptp(X_train, axis=0).all() else None


def _any_neighborhood(maker: CaseMaker) -> Case:
    n = maker.count()
    return maker.numbers(n, low=0), maker.numbers(n), maker.pick(1, 1.5, 2, 3, 7.5)


distance_matrix = Exercise(
    "neighbors.distance_matrix",
    "the distance matrix",
    reference=_distance_matrix,
    cases=_table_pairs,
    generate=_any_tables,
    library=[bag_distances, hausdorff, instance_bag_distances],
    hints=[
        "Start with `D = np.zeros((len(queries), len(X)))`, and fill it in with two nested loops.",
        "`D[i, j]` is the distance from `queries[i]` to `X[j]`: subtract, square, sum, `np.sqrt`.",
        "Without loops: `queries[:, None] - X` holds every difference, in an array of shape "
        "(queries, examples, features). Sum its squares with `axis=2`.",
    ],
    mistakes=[
        Mistake(
            "no square root",
            lambda queries, X: cdist(queries, X) ** 2,
            "Those are squared distances. Take their square roots.",
        ),
        Mistake(
            "transposed",
            lambda queries, X: cdist(X, queries),
            "Rows and columns are swapped. There should be one row for each query.",
        ),
        Mistake(
            "root before sum",
            lambda queries, X: cdist(queries, X, "cityblock"),
            "That adds up the absolute differences. Sum the squares first, then take the root.",
        ),
        Mistake(
            "whole numbers",
            lambda queries, X: cdist(queries, X).astype(int),
            "The fractions are lost, because your array holds integers. `np.zeros` holds floats.",
        ),
        Mistake(
            "two features only",
            lambda queries, X: np.hypot(*(queries[:, None] - X).T[:2]).T,
            "That uses the first two features only. There may be any number.",
        ),
    ],
)

vote = Exercise(
    "neighbors.vote",
    "the vote",
    reference=_vote,
    cases=_votes,
    generate=_any_vote,
    library=[BagKNN],
    hints=[
        "There are three steps: find the k nearest, look up their classes, and count them.",
        "`np.argsort(distances)[:k]` gives the positions of the k nearest. Index `y` with it.",
        "`np.bincount(classes)` counts each class. Its `argmax` is the winner, and in a tie the "
        "lowest-numbered.",
    ],
    mistakes=[
        Mistake(
            "nearest only",
            lambda distances, y, k: _vote(distances, y, 1),
            "That uses the nearest example only. Let all k vote.",
        ),
        Mistake(
            "farthest",
            lambda distances, y, k: _vote(1 / distances, y, k),
            "Those are the k farthest. `argsort` puts the smallest distance first.",
        ),
        Mistake(
            "not sorted",
            lambda distances, y, k: np.bincount(y[:k]).argmax(),
            "Those are the first k examples, not the nearest k. Use `np.argsort(distances)`.",
        ),
        Mistake(
            "positions for classes",
            lambda distances, y, k: np.bincount(distances.argsort()[:k]).argmax(),
            "That counts the neighbours' positions. Look up their classes in `y`, and count those.",
        ),
        Mistake(
            "the count",
            lambda distances, y, k: np.bincount(y[distances.argsort()[:k]]).max(),
            "That is the winner's number of votes. Return its class: `argmax`, not `max`.",
        ),
        Mistake(
            "two classes only",
            lambda distances, y, k: int(y[distances.argsort()[:k]].mean() > 0.5),
            "That works for two classes only. Count the votes for each class.",
        ),
        Mistake(
            "rounded mean",
            lambda distances, y, k: round(y[distances.argsort()[:k]].mean()),
            "That averages the classes, but class 1 does not lie between 0 and 2. Count votes.",
        ),
        Mistake(
            "tie to the nearest",
            lambda distances, y, k: max(votes := list(y[distances.argsort()[:k]]), key=votes.count),
            "Nearly. You give a tied vote to the nearer class. Give it to the lowest-numbered.",
        ),
    ],
    draw=vote_case_figure,
)

leave_one_out = Exercise(
    "neighbors.leave_one_out",
    "leave-one-out",
    reference=_leave_one_out,
    cases=_labeled_matrices,
    generate=_any_labeled_matrix,
    library=[BagKNN],
    hints=[
        "Row `D[i]` holds the distances from example i to every example, itself included.",
        "`others = np.arange(len(y)) != i` is a mask that leaves out example i. Use it on both "
        "`D[i]` and `y`.",
        "Count the i for which `knn_vote(D[i, others], y[others], k)` equals `y[i]`, and divide by "
        "`len(y)`.",
    ],
    mistakes=[
        Mistake(
            "its own neighbour",
            lambda D, y, k: np.mean([_vote(row, y, k) for row in D] == y),
            "Each example is voting for itself, from a distance of 0. Leave it out.",
        ),
        Mistake(
            "classes out of step",
            lambda D, y, k: np.mean(
                [_vote(np.delete(row, i), y[:-1], k) for i, row in enumerate(D)] == y
            ),
            "You left the example out of the distances but not out of `y`. Their positions no "
            "longer match.",
        ),
        Mistake(
            "error rate",
            lambda D, y, k: 1 - _leave_one_out(D, y, k),
            "That is the share classified wrongly. Return the share classified rightly.",
        ),
        Mistake(
            "count",
            lambda D, y, k: len(y) * _leave_one_out(D, y, k),
            "That is the number classified rightly. Divide it by the number of examples.",
        ),
        Mistake(
            "percentage",
            lambda D, y, k: 100 * _leave_one_out(D, y, k),
            "That is a percentage. Return a share, from 0 to 1.",
        ),
    ],
)

min_max = Exercise(
    "neighbors.min_max",
    "min-max scaling",
    reference=_min_max,
    cases=_tables_to_scale,
    generate=_any_tables_to_scale,
    library=[BagScaler],
    hints=[
        "Each column has its own smallest and largest value, and both come from `X_train`.",
        "`X_train.min(axis=0)` gives the smallest of each column. Broadcasting does the rest.",
    ],
    mistakes=[
        Mistake(
            "its own range",
            lambda X, X_train: (X - X.min(axis=0)) / np.ptp(X, axis=0),
            "That uses the range of `X`. Scale it by the range of `X_train`.",
        ),
        Mistake(
            "no axis",
            lambda X, X_train: (X - X_train.min()) / np.ptp(X_train),
            "That uses one range for the whole table. Give each column its own, with `axis=0`.",
        ),
        Mistake(
            "divided by the largest",
            lambda X, X_train: (X - X_train.min(axis=0)) / X_train.max(axis=0),
            "That divides by the largest value. Divide by the range: largest minus smallest.",
        ),
        Mistake(
            "scaled the training set",
            lambda X, X_train: _min_max(X_train, X_train),
            "That scales `X_train`. Take the ranges from it, but apply them to `X`.",
        ),
        Mistake(
            "clipped",
            lambda X, X_train: _min_max(X, X_train).clip(0, 1),
            "Do not clip. A query beyond the training range really is farther away.",
        ),
    ],
)

weighted_average = Exercise(
    "neighbors.weighted_average",
    "the weighted average",
    reference=library_average,
    cases=_neighborhoods,
    generate=_any_neighborhood,
    library=[LocallyWeightedRegressor],
    hints=[
        "First make an array of weights, one for each distance. `np.exp` works on a whole array.",
        "Multiply the weights by `y` and sum. Then divide by the sum of the weights.",
    ],
    mistakes=[
        Mistake(
            "not divided",
            lambda distances, y, bandwidth: np.exp(-0.5 * (distances / bandwidth) ** 2) @ y,
            "That is a weighted sum. Divide it by the sum of the weights.",
        ),
        Mistake(
            "divided by the count",
            lambda distances, y, bandwidth: np.mean(
                np.exp(-0.5 * (distances / bandwidth) ** 2) * y
            ),
            "That divides by the number of examples. Divide by the sum of the weights.",
        ),
        Mistake(
            "no 2",
            lambda distances, y, bandwidth: library_average(distances, y, bandwidth / 2**0.5),
            "The 2 is missing from the exponent.",
        ),
        Mistake(
            "no brackets",
            lambda distances, y, bandwidth: library_average(distances, y, 1 / bandwidth),
            "That multiplies by the squared bandwidth. Put brackets round `2 * bandwidth**2`.",
        ),
        Mistake(
            "distance not squared",
            lambda distances, y, bandwidth: library_average(distances**0.5, y, bandwidth),
            "Square the distances in the exponent.",
        ),
    ],
)
