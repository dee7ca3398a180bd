"""The folds of a comparison, with any flipping or hiding of training labels done once for all."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import RepeatedStratifiedKFold

from milcourse._checks import check_count, check_probability
from milcourse.bags import Indices, Mask


class Fold(NamedTuple):
    """Positions of bags, and their labels as 1 and 0. A hidden label is NaN."""

    train: Indices
    train_labels: NDArray[Any]
    test: Indices
    test_labels: Indices


def make_folds(
    positive: Mask,
    n_splits: int,
    n_repeats: int,
    label_noise: float,
    n_labeled: int | None,
    rng: np.random.RandomState,
) -> list[Fold]:
    """Repeated stratified folds. ``rng`` is drawn on alike at every level of noise."""
    check_probability("label_noise", label_noise)
    y = positive.astype(np.intp)
    if check_count("n_splits", n_splits, least=2) > (fewest := np.bincount(y).min()):
        raise ValueError(
            f"n_splits={n_splits} needs that many bags of each class, but one class has {fewest}. "
            "Use fewer splits, or more bags."
        )
    splitter = RepeatedStratifiedKFold(
        n_splits=n_splits,
        n_repeats=check_count("n_repeats", n_repeats),
        random_state=rng.randint(2**31 - 1),
    )
    folds = []
    for train, test in splitter.split(y, y):
        labels = y[train]
        labels[rng.permutation(len(train))[: round(label_noise * len(train))]] ^= 1
        if n_labeled is not None:
            labels = _hide(labels, check_count("n_labeled", n_labeled, least=2), rng)
        folds.append(Fold(train, labels, test, y[test]))
    return folds


def _hide(labels: Indices, n_labeled: int, rng: np.random.RandomState) -> NDArray[Any]:
    """Keep ``n_labeled`` labels, in about the classes' proportions and with both classes."""
    if n_labeled > len(labels):
        raise ValueError(
            f"n_labeled={n_labeled} is more than a fold's {len(labels)} training bags."
        )
    n_positive = min(max(round(n_labeled * labels.mean()), 1), n_labeled - 1)
    shown = np.full(len(labels), np.nan)
    for label, count in (1, n_positive), (0, n_labeled - n_positive):
        shown[rng.permutation(np.flatnonzero(labels == label))[:count]] = label
    return shown
