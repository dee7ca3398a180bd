"""Lesson 12's exercises on the embedding, held-out scores, the vote and reliability."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.base import clone
from sklearn.metrics import roc_auc_score

from milcourse import BagEmbedding
from milcourse.bags import Bags, Floats, Indices
from milcourse.lessons.beyond.members import NearestMean, three_folds
from milcourse.multi.members import scores_of
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake, on_a_line

STEP = 0.02  # of AUC, over which a member's weight falls by a factor of e


def _embedder(first: Any = np.max, second: Any = np.sum, power: int = 2) -> Callable[..., Floats]:
    def embed(bags: Bags, landmarks: Floats, sigma: float) -> Floats:
        tables = (np.exp(-((cdist(bag, landmarks) / sigma) ** power)) for bag in bags)
        return np.array([np.append(first(own, axis=0), second(own, axis=0)) for own in tables])

    return embed


def _any_embedding(maker: CaseMaker) -> Case:
    width = maker.randint(1, 4)
    landmarks = maker.numbers(maker.count(), width)
    return maker.bags(maker.count(), width), landmarks, maker.pick(2, 2.5, 4, 6)


def _embeddings() -> Iterator[Case]:
    yield on_a_line([0, 2]), np.array([[1.0]]), 2
    yield on_a_line([1, 5, 5], [3]), np.array([[1.0], [5]]), 2
    yield from (CaseMaker(seed, 3).case(_any_embedding) for seed in range(3))


embed = Exercise(
    "beyond.embed",
    "the embedding",
    reference=_embedder(),
    cases=_embeddings,
    generate=_any_embedding,
    library=[BagEmbedding],
    hints=[
        "Take one bag B at a time. `np.exp(-(cdist(B, landmarks) / sigma) ** 2)` is a table with "
        "a row for each instance and a column for each landmark.",
        "You need one number for each column of that table, so use `axis=0`.",
        "`np.concatenate([first, second])` joins the maxima and the sums into one row.",
    ],
    mistakes=[
        Mistake(
            "mean for sum",
            _embedder(second=np.mean),
            "The second half of your row has the means. Use the sums, so that the row can count.",
        ),
        Mistake(
            "sums first",
            _embedder(np.sum, np.max),
            "The maxima come first, and the sums after them.",
        ),
        Mistake(
            "lowest similarity",
            _embedder(first=np.min),
            "The nearest instance has the smallest distance, but the largest similarity.",
        ),
        Mistake("no square", _embedder(power=1), "Square the distance, and also sigma."),
        Mistake(
            "distance not squared",
            lambda bags, landmarks, sigma: _embedder(power=1)(bags, landmarks, sigma**2),
            "`cdist` gives the distance itself. The formula needs its square.",
        ),
    ],
)


def _held_out_by(training: Callable[..., Any]) -> Callable[..., Floats]:
    """``training`` makes the mask of the training bags from that of the test bags."""

    def held_out(model: Any, bags: Bags, y: Indices, folds: Indices) -> Floats:
        scores = np.empty(len(y))
        for fold in np.unique(folds):
            test, train = np.flatnonzero(folds == fold), np.flatnonzero(training(folds == fold))
            fitted = clone(model).fit([bags[at] for at in train], y[train])
            scores[test] = scores_of(fitted, [bags[at] for at in test])
        return scores

    return held_out


held_out_scores = _held_out_by(np.logical_not)


def any_training_set(maker: CaseMaker) -> tuple[Bags, Indices]:
    """Each class has three bags or more."""
    y = maker.permutation([0, 1] * 3 + [*maker.randint(2, size=maker.count(0))]).astype(np.intp)
    return maker.bags(len(y), 2), y


def _any_held_out(maker: CaseMaker) -> Case:
    bags, y = any_training_set(maker)
    folds = maker.pick(three_folds(y), three_folds(y) % 2, np.arange(len(y)))
    return NearestMean(maker.pick(0, 1)), bags, y, folds


def _held_outs() -> Iterator[Case]:
    bags = on_a_line([0], [1], [7], [3])
    yield NearestMean(0), bags, np.array([0, 0, 1, 1]), np.array([0, 1, 1, 0])
    bags = on_a_line([0], [1, 3], [6], [3], [8, 10], [13])
    yield NearestMean(0), bags, np.array([0, 0, 0, 1, 1, 1]), np.array([2, 0, 1, 0, 1, 2])
    yield NearestMean(0), bags, np.array([0, 0, 0, 1, 1, 1]), np.array([3, 0, 1, 0, 1, 2])


held_out = Exercise(
    "beyond.held_out",
    "held-out scores",
    reference=held_out_scores,
    cases=_held_outs,
    generate=_any_held_out,
    n_generated=16,
    hints=[
        "Start with `scores = np.zeros(len(y))`, and loop over `np.unique(folds)`.",
        "`np.flatnonzero(folds == fold)` gives the positions of the test bags, and `!=` those of "
        "the training bags. `bags` is a list, so a part of it is `[bags[at] for at in train]`.",
        "Fit `clone(model)` on the training bags and `y[train]`. Put its scores in `scores[test]`.",
    ],
    mistakes=[
        Mistake(
            "trained on the test bags too",
            _held_out_by(np.ones_like),
            "Your model has seen the bags that it scores. Train it only on the other folds.",
        ),
        Mistake(
            "trained on the test bags alone",
            _held_out_by(np.asarray),
            "You train on the fold itself. Train on all the other folds.",
        ),
        Mistake(
            "always three folds",
            lambda *case: np.where(case[-1] < 3, held_out_scores(*case), 0),
            "There may be any number of folds. Loop over `np.unique(folds)`.",
        ),
        Mistake(
            "in the order of the folds",
            lambda *case: held_out_scores(*case)[np.argsort(case[-1], kind="stable")],
            "Your scores are in the order of the folds. Put each at its own bag's position.",
        ),
    ],
)


def _aucs(held: Floats, y: Indices) -> Floats:
    return np.array([roc_auc_score(y, column) for column in held.T])


def weights_of(held: Floats, y: Indices) -> Floats:
    return softmax(_aucs(held, y) / STEP)


def _any_scores(maker: CaseMaker) -> Case:
    n = maker.count(3)
    return maker.numbers(n, maker.count(2)), maker.both_classes(n)


def _some_scores() -> Iterator[Case]:
    yield np.array([[0.0, 1], [1, 3], [2, 2], [3, 4]]), np.array([0, 0, 1, 1])
    rng, y = np.random.RandomState(0), np.arange(12) % 2
    yield (rng.normal(size=(12, 3)) + y[:, None]).round(1), y


trust = Exercise(
    "beyond.trust",
    "the members' weights",
    reference=weights_of,
    cases=_some_scores,
    generate=_any_scores,
    n_generated=12,
    hints=[
        "`held[:, m]` has the scores of member m. Its AUC is `roc_auc_score(y, held[:, m])`.",
        "Put the AUCs in an array, and take `np.exp(aucs / 0.02)`. Then divide by the sum.",
    ],
    mistakes=[
        Mistake(
            "not divided by the sum",
            lambda held, y: np.exp(_aucs(held, y) / STEP),
            "The weights must add up to 1. Divide them by their sum.",
        ),
        Mistake(
            "no 0.02",
            lambda held, y: softmax(_aucs(held, y)),
            "These weights are nearly equal. Divide each AUC by 0.02 before you take `np.exp`.",
        ),
        Mistake(
            "in proportion to the AUC",
            lambda held, y: _aucs(held, y) / _aucs(held, y).sum(),
            "That would give a member that only guesses half the weight of a perfect one. Use the "
            "formula with `np.exp`.",
        ),
    ],
)


def weighted_vote(held: Floats, new: Floats, weights: Floats) -> Floats:
    return (new - held.mean(axis=0)) / held.std(axis=0) @ weights


def _any_vote(maker: CaseMaker) -> Case | None:
    n_members = maker.count(2)
    held, shares = maker.numbers(maker.count(2), n_members), maker.randint(1, 5, n_members)
    case = held, maker.numbers(maker.count(), n_members), shares / shares.sum()
    return case if np.ptp(held, axis=0).all() else None


def _votes() -> Iterator[Case]:
    held = np.array([[0.0, 10], [2, 30]])
    yield held, np.array([[3.0, 10], [0, 40]]), np.array([0.75, 0.25])
    yield from (CaseMaker(seed, 3).case(_any_vote) for seed in range(3))


vote = Exercise(
    "beyond.vote",
    "the weighted vote",
    reference=weighted_vote,
    cases=_votes,
    generate=_any_vote,
    hints=[
        "`held.mean(axis=0)` and `held.std(axis=0)` have one number for each member.",
        "Subtract the first from `new`, and divide by the second. That gives the table of z.",
        "Multiply that table by `weights`, and add up each row.",
    ],
    mistakes=[
        Mistake(
            "not standardised",
            lambda _, new, weights: new @ weights,
            "The member with the largest numbers would decide alone. Standardise each column.",
        ),
        Mistake(
            "standardised by the new bags",
            lambda _, new, weights: weighted_vote(new, new, weights),
            "Take the mean and the standard deviation from `held`. A bag's vote must not depend "
            "on the other new bags.",
        ),
        Mistake(
            "one mean for all members",
            lambda held, new, weights: (new - held.mean()) / held.std() @ weights,
            "Each member needs its own mean and standard deviation. Use `axis=0`.",
        ),
        Mistake(
            "divided by the number of members",
            lambda *case: weighted_vote(*case) / len(case[-1]),
            "The weights already add up to 1. Take the sum, not the mean.",
        ),
    ],
)


def _reliability(p: Floats, y: Indices, n_bins: int) -> tuple[Floats, Floats]:
    parts = np.array_split(np.argsort(p), n_bins)
    return np.array([p[at].mean() for at in parts]), np.array([y[at].mean() for at in parts])


def _any_probabilities(maker: CaseMaker) -> Case:
    n_bins = maker.count(1)
    n = n_bins * maker.randint(1, 4) + maker.randint(1, 3)
    return maker.permutation(101)[:n] / 100, maker.both_classes(n), n_bins


def _probabilities() -> Iterator[Case]:
    yield np.array([0.9, 0.1, 0.7, 0.3]), np.array([1, 0, 0, 0]), 2
    yield np.array([0.6, 0.2, 0.9, 0.1, 0.8, 0.4]), np.array([1, 1, 1, 0, 1, 0]), 3


reliability = Exercise(
    "beyond.reliability",
    "a reliability diagram",
    reference=_reliability,
    cases=_probabilities,
    generate=_any_probabilities,
    hints=[
        "`np.array_split(np.argsort(p), n_bins)` gives a list, with each bin's positions.",
        "For a bin's positions `at`, you need `p[at].mean()` and `y[at].mean()`.",
    ],
    mistakes=[
        Mistake(
            "not sorted",
            lambda p, y, n: tuple([own.mean() for own in np.array_split(a, n)] for a in (p, y)),
            "Sort the bags by their probability before you cut them into bins.",
        ),
        Mistake(
            "only the probabilities sorted",
            lambda p, y, n_bins: _reliability(np.sort(p), y, n_bins),
            "You sorted `p`, but not `y`. Use one `np.argsort(p)` for both.",
        ),
        Mistake(
            "labels sorted by themselves",
            lambda p, y, n_bins: _reliability(np.sort(p), np.sort(y), n_bins),
            "Each label must stay with its own probability. Use one `np.argsort(p)` for both.",
        ),
    ],
)
