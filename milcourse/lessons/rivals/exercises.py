"""Lesson 10's exercises on pooling, the set kernel, grouped folds and the forest's question."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from milcourse import PooledClassifier, SetKernelSVM
from milcourse.bags import Bags, Floats, Indices, pack_bags
from milcourse.multi.rbf import rbf_sums
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake


def _pool(bags: Bags, how: str) -> Floats:
    return PooledClassifier(how)._features_of(pack_bags(bags))


def _pooled_by(mean: Any = np.mean, ends: Any = (np.min, np.max), axis: int | None = 0) -> Any:
    def pool(bags: Bags, how: str) -> Floats:
        summaries = [mean] if how == "mean" else ends
        return np.array([np.hstack([each(bag, axis) for each in summaries]) for bag in bags])

    return pool


def _bags_to_pool() -> Iterator[Case]:
    bags = [np.array([[1.0, 5], [2, 2], [6, 2]]), np.array([[4.0, 1], [0, 3]])]
    yield from ((bags[:n], how) for n in (1, 2) for how in ("mean", "minmax"))


pool = Exercise(
    "rivals.pool",
    "pooling",
    reference=_pool,
    cases=_bags_to_pool,
    generate=lambda maker: (maker.bags(maker.count(), maker.width()), maker.pick("mean", "minmax")),
    library=[PooledClassifier],
    hints=[
        "Start with one bag. `B.mean(axis=0)` goes down the rows, and leaves one number for each "
        "feature. So do `min` and `max`.",
        "`np.concatenate([lows, highs])` joins two such rows into one.",
        "Make one row for each bag in a list, and pass the list to `np.array`.",
    ],
    mistakes=[
        Mistake(
            "no axis",
            _pooled_by(axis=None),
            "That mixes all the features into one number. Pool each by itself, with `axis=0`.",
        ),
        Mistake(
            "sum",
            _pooled_by(mean=np.sum),
            "A sum grows with the size of the bag. Take the mean.",
        ),
        Mistake(
            "interleaved",
            _pooled_by(ends=[lambda bag, axis: np.ravel([bag.min(axis), bag.max(axis)], "F")]),
            "Keep the minima together: all of them first, and then all the maxima.",
        ),
        Mistake(
            "maxima first",
            _pooled_by(ends=(np.max, np.min)),
            "Put all the minima first, and then all the maxima.",
        ),
    ],
)


def _mean_similarity(A: Floats, B: Floats, gamma: float) -> float:
    return float(rbf_sums(A, B, np.full(len(B), 1 / len(B)), gamma).mean())


def library_set_kernel(A: Floats, B: Floats, gamma: float) -> float:
    own = _mean_similarity(A, A, gamma) * _mean_similarity(B, B, gamma)
    return _mean_similarity(A, B, gamma) / own**0.5


def _kernel_with(similarity: Any, root: float = 0.5) -> Any:
    def kernel(A: Floats, B: Floats, gamma: float) -> float:
        def k(A: Floats, B: Floats) -> float:
            return similarity(np.linalg.norm(A[:, None] - B, axis=2), gamma)

        return k(A, B) / (k(A, A) * k(B, B)) ** root

    return kernel


def _bag_pairs() -> Iterator[Case]:
    yield np.array([[0.0], [2]]), np.array([[1.0]]), 1.0
    yield np.array([[0.0, 0], [2, 1]]), np.array([[0.0, 1], [1, 1], [3, 0]]), 0.25


set_kernel = Exercise(
    "rivals.set_kernel",
    "the set kernel",
    reference=library_set_kernel,
    cases=_bag_pairs,
    generate=lambda maker: (*maker.bags(2, maker.randint(1, 4)), maker.pick(0.05, 0.25, 1.0)),
    library=[SetKernelSVM, rbf_sums],
    hints=[
        "Write a small function `k(A, B)` inside yours, for the mean similarity. You need it three "
        "times.",
        "`((A[:, None] - B) ** 2).sum(axis=2)` is the table of squared distances. Two loops also "
        "work.",
        "Divide `k(A, B)` by the square root of `k(A, A) * k(B, B)`.",
    ],
    mistakes=[
        Mistake(
            "not normalised",
            _mean_similarity,
            "That is k(A, B). Divide it by the square root of k(A, A) k(B, B).",
        ),
        Mistake(
            "no square root",
            _kernel_with(lambda d, gamma: np.exp(-gamma * d**2).mean(), root=1),
            "Divide by the square root of the product k(A, A) k(B, B).",
        ),
        Mistake(
            "distance not squared",
            _kernel_with(lambda d, gamma: np.exp(-gamma * d).mean()),
            "The exponent has the squared distance.",
        ),
        Mistake(
            "mean inside the exponent",
            _kernel_with(lambda d, gamma: np.exp(-gamma * np.mean(d**2))),
            "Take `exp` of each pair first, and the mean afterwards.",
        ),
    ],
)


def _deal(patients: Indices, n_folds: int) -> Indices:
    return pd.factorize(patients)[0] % n_folds


def _wards() -> Iterator[Case]:
    yield np.array([7, 7, 4, 7, 2]), 2
    yield np.array([5, 3, 5, 9, 0, 3, 8]), 3


deal = Exercise(
    "rivals.deal",
    "grouped folds",
    reference=_deal,
    cases=_wards,
    generate=lambda maker: (maker.randint(9, size=maker.count(2)).astype(np.intp), maker.count(2)),
    hints=[
        "`list(dict.fromkeys(patients))` lists each patient once, in order of first appearance.",
        "A patient's fold is their position in that list, modulo `n_folds`.",
    ],
    mistakes=[
        Mistake(
            "slides dealt",
            lambda patients, n_folds: np.arange(len(patients)) % n_folds,
            "That splits by slide, so one patient is in several folds. This is the leak.",
        ),
        Mistake(
            "by the patient's number",
            lambda patients, n_folds: patients % n_folds,
            "That uses the patients' numbers, which could put all of them in one fold. Use the "
            "order in which they first appear.",
        ),
        Mistake(
            "sorted",
            lambda patients, n_folds: np.unique(patients, return_inverse=True)[1] % n_folds,
            "`np.unique` sorts the patients. Take them in the order in which they first appear.",
        ),
    ],
)


def _asked_with(low: Any = np.less_equal, count: Any = np.mean, above: Any = np.greater) -> Any:
    def ask(bags: Bags, f: int, v: float, r: float) -> list[bool]:
        return [bool(above(count(low(bag[:, f], v)), r)) for bag in bags]

    return ask


def _questions() -> Iterator[Case]:
    bags = [np.array([[1.0, 7], [2, 0], [5, 0], [9, 8]]), np.array([[0.0, 3], [6, 4]])]
    for question in (0, 2.0, 0.25), (0, 2.0, 0.5), (1, 3.0, 0.0), (0, 0.5, 0.0):
        yield bags, *question


def _any_question(maker: CaseMaker) -> Case:
    bags = maker.bags(maker.count(), width := maker.randint(1, 4))
    f, v = int(maker.randint(width)), maker.randint(-1, 7) / 2
    return bags, f, v, maker.pick(0.0, 0.25, 0.5, 0.75)


ask = Exercise(
    "rivals.ask",
    "one question of the forest",
    since=2,
    reference=_asked_with(),
    cases=_questions,
    generate=_any_question,
    hints=[
        "Start with one bag. `B[:, f] <= v` has a True or a False for each instance.",
        "True counts as 1 and False as 0, so the mean of that array is the share.",
    ],
    mistakes=[
        Mistake(
            "a count, not a share",
            _asked_with(count=np.sum),
            "That compares the number of low instances with r. Divide it by the size of the bag.",
        ),
        Mistake(
            "v is left out",
            _asked_with(low=np.less),
            "An instance whose value equals v counts too. Use `<=`.",
        ),
        Mistake(
            "r is enough",
            _asked_with(above=np.greater_equal),
            "The share must be above r. With `>=` and r = 0, every bag would say yes.",
        ),
    ],
)
