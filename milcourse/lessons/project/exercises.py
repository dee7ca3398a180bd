"""Lesson 09's coding exercises."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn.metrics import balanced_accuracy_score
from sklearn.preprocessing import MinMaxScaler

from milcourse import BagKNN, BagScaler
from milcourse.bags import Bags, Floats, Indices
from milcourse.datasets import read_bags
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake, has_ties


def _to_bags(ids: list[str], X: Floats) -> Bags:
    return read_bags(pd.DataFrame(X).assign(bag=ids, label=0)).bags


def _tables() -> Iterator[tuple[list[str], Floats]]:
    for ids in "a a b", "b a", "b a b", "7 007 7 NA 007", "c b a a c b d":
        yield ids.split(), np.arange(2.0 * len(ids.split())).reshape(-1, 2)


def _runs(ids: list[str], X: Floats) -> Bags:
    return np.split(X, [at for at in range(1, len(ids)) if ids[at] != ids[at - 1]])


_IDS = "a", "A", "b", "7", "007", "7.0", "10", "1e1", "NA", "nan", "None", "two words", "ö"


def _any_table(maker: CaseMaker) -> Case:
    names = maker.permutation(_IDS)[: maker.count()].tolist()
    ids = [maker.pick(*names) for _ in range(maker.count() + maker.count(0))]
    return ids, maker.numbers(len(ids), maker.width())


def _any_fold(maker: CaseMaker) -> Case | None:
    *train, bag = maker.bags(maker.count(2), maker.width())
    return (train, bag) if np.ptp(np.vstack(train), axis=0).all() else None


def _any_predictions(maker: CaseMaker) -> Case:
    n = 2 * maker.count()
    return maker.both_classes(n), maker.randint(2, size=n)


def _any_suspects(maker: CaseMaker) -> Case | None:
    bag, positives, negatives = maker.bags(3, width := maker.width())
    # Only on a line are tied gaps sure to round alike.
    is_unsure = width > 1 and has_ties(-_gaps(bag, positives, negatives), among=2)
    return None if is_unsure else (bag, positives, negatives)


to_bags = Exercise(
    "project.to_bags",
    "from rows to bags",
    reference=_to_bags,
    cases=_tables,
    generate=_any_table,
    library=[read_bags],
    hints=[
        "A dictionary remembers the order in which its keys first arrived.",
        "Loop over `zip(ids, X)`, and append each row to the list that is kept under its id.",
        "`rows.setdefault(bag, []).append(row)` does that. Then make an array of each list.",
    ],
    mistakes=[
        Mistake(
            "sorted",
            lambda ids, X: [X[np.array(ids) == bag] for bag in sorted(set(ids))],
            "Those bags are sorted by id, as `np.unique` does. Keep the order of first appearance.",
        ),
        Mistake(
            "adjacent rows only",
            _runs,
            "That starts a new bag whenever the id changes. An id may come back later.",
        ),
        Mistake(
            "list compared",
            lambda ids, X: [X[False] for _ in set(ids)],
            "`ids` is a list, so `ids == name` is just `False`. Compare `np.array(ids)` instead.",
        ),
        Mistake(
            "one bag per row",
            lambda ids, X: [X[np.array(ids) == bag] for bag in ids],
            "That repeats a bag for each of its rows. Visit each id once.",
        ),
    ],
)


def _scale(train: Bags, bag: Floats) -> Floats:
    return BagScaler(MinMaxScaler()).fit(train).transform([bag])[0]


def _folds() -> Iterator[tuple[Bags, Floats]]:
    yield [np.array([[0.0]]), np.array([[10.0]])], np.array([[5.0], [20.0]])
    yield [np.array([[2.0, 100.0], [4.0, 300.0]]), np.array([[6.0, 200.0]])], np.array([[3.0, 0.0]])
    rng = np.random.RandomState(0)
    for n_features in 2, 3, 4:
        *train, bag = (rng.normal(0, 10, (size, n_features)).round(1) for size in (2, 4, 1, 3))
        yield train, bag


scale = Exercise(
    "project.scale",
    "scale a test bag",
    reference=_scale,
    cases=_folds,
    generate=_any_fold,
    library=[BagScaler],
    hints=[
        "`np.vstack(train)` puts all the training instances into one array.",
        "Take that array's `min` and `max` with `axis=0`, to get one of each per feature.",
        "Subtract the minimum from `bag`, and divide by the maximum minus the minimum.",
    ],
    mistakes=[
        Mistake(
            "test bag included",
            lambda train, bag: _scale([*train, bag], bag),
            "The test bag helped to set the range. Use the training bags alone.",
        ),
        Mistake(
            "clipped",
            lambda train, bag: _scale(train, bag).clip(0, 1),
            "Do not clip. A test value outside the training range should be outside 0 to 1.",
        ),
        Mistake(
            "no axis",
            lambda train, bag: (bag - np.vstack(train).min()) / np.ptp(np.vstack(train)),
            "That uses one range for all features. Give each its own, with `axis=0`.",
        ),
        Mistake(
            "divided by the maximum",
            lambda train, bag: (bag - np.vstack(train).min(0)) / np.vstack(train).max(0),
            "Divide by the range, which is the maximum minus the minimum.",
        ),
    ],
)


def _balanced(y: Indices, predicted: Indices) -> float:
    return balanced_accuracy_score(y, predicted)


def _predictions() -> Iterator[tuple[Indices, Indices]]:
    yield np.array([1, 0, 0, 0]), np.array([0, 0, 0, 0])
    yield np.array([1, 0, 0]), np.array([1, 1, 0])
    rng = np.random.RandomState(0)
    for n_positive, n_bags in (2, 7), (3, 10), (7, 9), (4, 12):
        yield (rng.permutation(n_bags) < n_positive).astype(int), rng.randint(2, size=n_bags)


balanced = Exercise(
    "project.balanced",
    "balanced accuracy",
    reference=_balanced,
    cases=_predictions,
    generate=_any_predictions,
    hints=[
        "Work out the accuracy twice: on the truly positive bags, and on the truly negative ones.",
        "`predicted[y == 1]` holds the predictions for the truly positive bags.",
        "Return the mean of the two shares.",
    ],
    mistakes=[
        Mistake(
            "plain accuracy",
            lambda y, predicted: np.mean(y == predicted),
            "That is plain accuracy, in which the larger class matters more. Score each class "
            "separately.",
        ),
        Mistake(
            "positives only",
            lambda y, predicted: predicted[y == 1].mean(),
            "That is the share of positive bags found. Average it with the negative bags' share.",
        ),
        Mistake(
            "false alarms",
            lambda y, predicted: (predicted[y == 1].mean() + predicted[y == 0].mean()) / 2,
            "For the negative bags, that counts the wrong answers. Count the predictions of 0.",
        ),
        Mistake(
            "not halved",
            lambda y, predicted: 2 * _balanced(y, predicted),
            "That is the sum of the two shares. Take their mean.",
        ),
    ],
)


def _witness(bag: Floats, positives: Floats, negatives: Floats) -> int:
    return int(BagKNN(1).fit([positives, negatives], [1, 0]).witnesses([bag])[0])


def _suspects() -> Iterator[tuple[Floats, Floats, Floats]]:
    yield np.array([[0.0], [6.0]]), np.array([[0.0], [5.0]]), np.array([[0.0]])
    yield np.array([[5.0], [-9.0], [1.0]]), np.array([[5.0]]), np.array([[0.0]])
    yield np.array([[20.0], [-6.0]]), np.array([[-6.0], [3.0]]), np.array([[0.0]])
    rng = np.random.RandomState(0)
    for n_rows in 3, 4, 5, 6, 7:
        bag, positives, negatives = (rng.uniform(0, 9, (n, 2)).round(1) for n in (n_rows, 3, 4))
        yield bag, positives, negatives


def _gaps(bag: Floats, positives: Floats, negatives: Floats, power: int = 1) -> Floats:
    return cdist(bag, negatives).min(1) ** power - cdist(bag, positives).min(1) ** power


witness = Exercise(
    "project.witness",
    "find the witness",
    reference=_witness,
    cases=_suspects,
    generate=_any_suspects,
    library=[BagKNN],
    hints=[
        "For each row `t` of `bag`, you need d(t, negatives) and d(t, positives), as in lesson 03.",
        "`np.linalg.norm(negatives - t, axis=1).min()` is the first of those.",
        "Collect the differences in a list, and return its `np.argmax`.",
    ],
    mistakes=[
        Mistake(
            "nearest to a positive",
            lambda bag, positives, _: cdist(bag, positives).min(1).argmin(),
            "That row is nearest to a positive bag, but those hold ordinary instances too. It must "
            "also be far from the negative bags.",
        ),
        Mistake(
            "farthest from the negatives",
            lambda bag, _, negatives: cdist(bag, negatives).min(1).argmax(),
            "That row may just be an outlier. Subtract its distance to the positives.",
        ),
        Mistake(
            "wrong way round",
            lambda *arrays: _gaps(*arrays).argmin(),
            "That row looks the most negative. Subtract in the opposite order.",
        ),
        Mistake(
            "no square root",
            lambda bag, positives, negatives: _gaps(bag, positives, negatives, 2).argmax(),
            "Those are squared distances. Take each square root before you subtract.",
        ),
        Mistake(
            "the gap itself",
            lambda *arrays: _gaps(*arrays).max(),
            "That is the largest gap. Return the number of its row, with `np.argmax`.",
        ),
    ],
)
