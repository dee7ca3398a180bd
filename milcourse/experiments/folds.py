"""The folds of a comparison, with any flipping or hiding of training labels done once for all."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.model_selection import RepeatedStratifiedKFold, check_cv
from sklearn.utils import check_random_state

from milcourse._checks import check_count, check_probability
from milcourse.bags import Indices, PackedBags
from milcourse.multi.held_out import Split, deal, units

_REDEALS = 200


class Fold(NamedTuple):
    """Positions of bags, and their ``y``, with classes by number. A hidden label is NaN."""

    train: Indices
    train_labels: NDArray[Any]
    test: Indices
    test_labels: Indices


@dataclass(frozen=True)
class GroupFolds:
    """Stratified folds of whole groups, which are dealt out like cards.

    ``StratifiedGroupKFold`` places groups in order of size, so its repeats can all be the same.
    """

    n_splits: int
    seed: int
    n_repeats: int = 1

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits * self.n_repeats

    def split(self, X: Any, y: Any, groups: Indices) -> Iterator[Split]:
        owners, rng = pd.factorize(groups)[0], check_random_state(self.seed)
        # Groups with both classes go between the pure ones, so that every fold gets both.
        classes = pd.Series(y).groupby(owners).agg(lambda own: tuple(np.unique(own.dropna())))
        kinds = pd.factorize(classes, sort=True)[0]
        for _ in range(self.n_repeats):
            # With more classes, a deal can put all of one class in one hand. Then deal blindly.
            for ranks in [kinds, *[0 * kinds] * _REDEALS]:
                hands = deal(ranks, self.n_splits, rng)[owners]
                if pd.Series(hands).groupby(np.asarray(y)).nunique().min() > 1:
                    break
            else:
                raise ValueError(
                    f"No {self.n_splits} folds of whole groups were found that train on every "
                    "class. Use more splits, or more groups."
                )
            for hand in range(self.n_splits):
                yield np.flatnonzero(hands != hand), np.flatnonzero(hands == hand)


def as_groups(groups: ArrayLike, n_bags: int) -> NDArray[Any]:
    names = np.asarray(groups, dtype=object)
    if names.shape != (n_bags,):
        raise ValueError(
            f"groups has shape {names.shape}, but there are {n_bags} bags. Pass one for each bag."
        )
    if (missing := pd.isna(names)).any():
        raise ValueError(
            f"groups[{missing.argmax()}] is missing. Give that bag a group of its own."
        )
    return names


def kept_together(bags: PackedBags) -> tuple[Indices | None, str]:
    """A number for each bag, shared by those that must be in one fold, and how to say that.

    None if every bag stands by itself.
    """
    owners, distinct = pd.factorize(units(bags))
    n_copies = len(bags) - len(np.unique(bags.ranks))
    copies = f", with {n_copies:,} repeated {'bags' if n_copies > 1 else 'bag'} kept together"
    if bags.groups is not None:
        return owners, f" of {len(distinct):,} groups{copies * bool(n_copies)}"
    return (owners, copies) if n_copies else (None, "")


def check_enough(name: str, n_splits: int, y: NDArray[Any], groups: Indices | None) -> None:
    """Refuse more folds than can each be given a bag of every class."""
    owners, noun = (np.arange(len(y)), "bags") if groups is None else (groups, "groups")
    if check_count(name, n_splits, least=2) > (
        fewest := pd.Series(owners).groupby(y).nunique().min()
    ):
        raise ValueError(
            f"{name}={n_splits} needs that many {noun} of each class, but one class has {fewest}. "
            f"Use fewer splits, or more {noun}."
            + " Copies of a bag count as one group."
            * (groups is not None)
        )


def stratified_splits(
    y: Indices, groups: Indices | None, n_splits: int, n_repeats: int, seed: int
) -> list[Split]:
    check_enough("n_splits", n_splits, y, groups)
    check_count("n_repeats", n_repeats)
    if groups is not None:
        return list(GroupFolds(n_splits, seed, n_repeats).split(y, y, groups))
    splitter = RepeatedStratifiedKFold(n_splits=n_splits, n_repeats=n_repeats, random_state=seed)
    return list(splitter.split(y, y))


def given_splits(cv: Any, y: Indices, groups: NDArray[Any] | None) -> list[Split]:
    """The user's own folds, unless a bag or a group is on both sides of one."""
    everything = np.arange(len(y))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The groups parameter is ignored")  # checked below
        pairs = check_cv(cv, y, classifier=True).split(y, y, groups)
        splits = [(everything[train], everything[test]) for train, test in pairs]
    names, noun = (everything, "bag") if groups is None else (groups, "group")
    for train, test in splits:
        if shared := set(names[train].tolist()) & set(names[test].tolist()) - {None}:
            raise ValueError(
                f"cv puts {noun} {min(shared, key=str)!r} on both sides of a fold, so the scores "
                "would flatter. Leave cv out, or pass one that keeps them apart, like GroupKFold."
                + " To ignore the groups on purpose, pass groups=False."
                * (groups is not None)
            )
    if not splits or not all(len(train) and len(test) for train, test in splits):
        raise ValueError("cv gives no folds, or a fold with no training bags or no test bags.")
    return splits


def divides(splits: list[Split], owners: Indices) -> bool:
    return any(np.isin(owners[test], owners[train]).any() for train, test in splits)


def numbered(splits: list[Split]) -> pd.MultiIndex:
    """Each split's repeat and fold. A new repeat begins when a bag is tested again."""
    numbers, repeat, fold, tested = [], 0, 0, set[int]()
    for _, test in splits:
        if not tested.isdisjoint(test.tolist()):
            repeat, fold, tested = repeat + 1, 0, set()
        numbers.append((repeat, fold))
        tested.update(test.tolist())
        fold += 1
    return pd.MultiIndex.from_tuples(numbers, names=["repeat", "fold"])


def held_out_ratio(splits: list[Split], groups: Indices | None) -> float:
    """How many groups, or else bags, are tested for each one that is trained on."""
    sizes = [[len(side if groups is None else set(groups[side])) for side in s] for s in splits]
    n_train, n_test = np.sum(sizes, axis=0)
    return float(n_test / n_train)


def make_folds(
    y: Indices,
    splits: list[Split],
    label_noise: float,
    n_labeled: int | None,
    rng: np.random.RandomState,
) -> list[Fold]:
    """``rng`` is drawn on alike at every level of noise."""
    check_probability("label_noise", label_noise)
    n_classes, folds = y.max() + 1, []
    if n_labeled is not None and n_classes > 2:
        raise ValueError("n_labeled is for two classes. Pass y == the positive class.")
    for train, test in splits:
        labels = y[train]
        flipped = rng.permutation(len(train))[: round(label_noise * len(train))]
        shifts = rng.randint(1, n_classes, len(train))[flipped] if n_classes > 2 else 1
        labels[flipped] = (labels[flipped] + shifts) % n_classes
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
