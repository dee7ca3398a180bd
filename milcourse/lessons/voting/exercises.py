"""Lesson 05's coding exercises."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from milcourse import VotingSubclassifiers
from milcourse.bags import Floats, Indices, Mask
from milcourse.lessons.voting import steps
from milcourse.single.voting_groups import Emphasis
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake, has_ties, same_members


def _vote(first: Indices, second: Indices, third: Indices) -> Indices:
    # Three groups that give just these answers: each has an example of its own at every query.
    queries = np.arange(len(first))[:, None]
    X, y = np.vstack([queries] * 3), np.concatenate([first, second, third])
    return VotingSubclassifiers(groups=np.split(np.arange(len(y)), 3)).fit(X, y).predict(queries)


def _ballots() -> Iterator[tuple[Indices, ...]]:
    ballots = [[(1, 1, 0)], [(0, 1, 0)], [(0, 1, 1), (0, 0, 1)], [(2, 2, 0)], [(0, 1, 2)]]
    for rows in *ballots, list(product(range(3), repeat=3)):
        yield tuple(np.array(rows).T)


def _any_ballots(maker: CaseMaker) -> Case | None:
    labels = maker.classes(3 * maker.count()) * maker.pick(1, 1, 5) - maker.pick(0, 0, 1)
    return tuple(labels.reshape(3, -1)) if np.ptp(labels) else None


vote = Exercise(
    "voting.vote",
    "the vote",
    reference=_vote,
    cases=_ballots,
    generate=_any_ballots,
    library=[VotingSubclassifiers],
    hints=[
        "There are only two cases for each query: the first two groups agree, or they do not.",
        "`np.where(mask, a, b)` takes from `a` where the mask is true, and from `b` elsewhere.",
    ],
    mistakes=[
        Mistake(
            "two classes only",
            lambda first, second, third: first + second + third >= 2,
            "Adding the labels works for classes 0 and 1 only. Compare the labels instead.",
        ),
        Mistake(
            "smallest label wins a tie",
            lambda *groups: [np.bincount(votes).argmax() for votes in zip(*groups, strict=True)],
            "When all three differ, that picks the smallest label. The third group decides.",
        ),
        Mistake(
            "first wins a tie",
            lambda first, second, third: np.where(second == third, second, first),
            "When all three differ, that follows the first group. The third decides.",
        ),
        Mistake(
            "cases swapped",
            lambda first, second, third: np.where(first == second, third, first),
            "That asks the third group when the first two agree. Ask it when they disagree.",
        ),
    ],
)


def _scattered(rng: np.random.RandomState, n_rows: int, n_classes: int) -> tuple[Floats, Indices]:
    """Rows with so many decimals that no two distances tie."""
    return rng.uniform(0, 9, (n_rows, 2)).round(3), rng.permutation(n_rows) % n_classes


def _groups() -> Iterator[tuple[Floats, Indices, list[int]]]:
    line = np.array([[0.0], [1.0], [4.0], [5.0]])
    yield line[:3], np.array([0, 1, 1]), [0, 2]
    yield line, np.array([0, 0, 1, 1]), [3, 1]
    yield np.array([[0.0, 0.0], [3.0, 3.0], [5.0, 0.0]]), np.array([0, 0, 1]), [1, 2]
    rng = np.random.RandomState(0)
    for n_rows, n_classes, size in (6, 2, 2), (10, 3, 3), (40, 3, 6):
        yield *_scattered(rng, n_rows, n_classes), rng.permutation(n_rows)[:size].tolist()


def _any_group(maker: CaseMaker) -> Case | None:
    n = 2 * maker.count()
    X, y = maker.numbers(n, maker.width()), maker.classes(n)
    group = maker.permutation(n)[: maker.randint(1, n // 2 + 2)].tolist()
    return (X, y, group) if np.ptp(y) and not has_ties(cdist(X, X[group])) else None


def _where(mask: Mask) -> set[int]:
    return set(np.flatnonzero(mask).tolist())


def _same_rows(got: Any, expected: Any) -> bool:
    """Sets of rows in any order. A mask, which is a known mistake, matches only a mask."""
    if isinstance(expected, np.ndarray):
        return isinstance(got, list | np.ndarray) and [*map(str, got)] == [*map(str, expected)]
    return same_members(got, expected)


error_set = Exercise(
    "voting.error_set",
    "a group's error set",
    reference=steps.error_set,
    cases=_groups,
    generate=_any_group,
    library=[VotingSubclassifiers],
    same=_same_rows,
    hints=[
        "`X[group]` is the group's examples, and `y[group]` their labels.",
        "For a row `x`, `((X[group] - x) ** 2).sum(axis=1).argmin()` is a position in the group.",
        "Look that position up in `y[group]`. Keep the row's number if that label is not its own.",
    ],
    mistakes=[
        Mistake(
            "position for row",
            lambda X, y, group: _where(y[cdist(X, X[group]).argmin(axis=1)] != y),
            "`argmin` gives a position within the group. Look it up in `y[group]`, not in `y`.",
        ),
        Mistake(
            "a mask",
            lambda X, y, group: y[group][cdist(X, X[group]).argmin(axis=1)] != y,
            "That marks the errors with `True`. `np.flatnonzero` turns it into their row numbers.",
        ),
        Mistake(
            "the right rows",
            lambda X, y, group: set(range(len(y))) - steps.error_set(X, y, group),
            "Those are the rows that the group gets right. Return the others.",
        ),
        Mistake(
            "city-block distance",
            lambda X, y, group: _where(y[group][cdist(X, X[group], "cityblock").argmin(1)] != y),
            "That adds up the sizes of the differences. The Euclidean distance adds their squares.",
        ),
        Mistake(
            "farthest",
            lambda X, y, group: _where(y[group][cdist(X, X[group]).argmax(axis=1)] != y),
            "That asks the farthest member. Ask the nearest.",
        ),
    ],
)


def _error_sets() -> Iterator[tuple[set[int], ...]]:
    yield {0}, {0}, {1}
    yield {0}, {1}, {1}
    yield {0, 1}, {2}, {1}
    yield {3}, {3}, {3}
    yield {0}, {1}, {2}
    yield {0, 1, 2, 3}, {2, 3, 4, 5}, {1, 3, 5, 6}


overlaps = Exercise(
    "voting.overlaps",
    "the vote's errors, from the overlaps",
    reference=steps.overlaps,
    cases=_error_sets,
    generate=lambda maker: tuple(_where(maker.rand(2 * maker.size) < 0.4) for _ in range(3)),
    same=same_members,
    hints=[
        "There are three ways to pick two of the three sets.",
        "For Python sets, `a & b` is what lies in both, and `a | b` is what lies in either.",
    ],
    mistakes=[
        Mistake(
            "all three",
            lambda E1, E2, E3: E1 & E2 & E3,
            "That needs all three groups to be wrong. If two are wrong, the vote is already wrong.",
        ),
        Mistake(
            "any one",
            lambda E1, E2, E3: E1 | E2 | E3,
            "That counts a row that only one group gets wrong. There, the other two groups win "
            "the vote.",
        ),
        Mistake(
            "and for &",
            lambda E1, E2, E3: (E1 and E2) or (E1 and E3) or (E2 and E3),
            "`and` and `or` only pick one whole set. Use `&` for in both, and `|` for in either.",
        ),
        Mistake(
            "a pair missing",
            lambda E1, E2, E3: E1 & E2 | E2 & E3,
            "One pair is missing: the vote is also wrong where the first and third groups are.",
        ),
        Mistake(
            "exactly two",
            lambda E1, E2, E3: steps.overlaps(E1, E2, E3) - (E1 & E2 & E3),
            "That leaves out the rows that all three groups get wrong.",
        ),
    ],
)


def _hard_rows() -> Iterator[tuple[Mask, float]]:
    for hard, share in ("100", 0.5), ("01100", 0.5), ("0100", 0.9), ("000", 0.5), ("11", 0.99):
        yield np.array([mark == "1" for mark in hard]), share
    yield np.arange(12) % 5 == 0, 0.99


def _split(hard: Mask, share: float) -> Floats:
    return np.where(hard, share / max(hard.sum(), 1), (1 - share) / max((~hard).sum(), 1))


emphasize = Exercise(
    "voting.emphasize",
    "weight on the hard rows",
    reference=steps.emphasize,
    cases=_hard_rows,
    generate=lambda maker: (maker.rand(maker.count()) < 0.4, maker.pick(0.1, 0.25, 0.5, 0.99)),
    library=[Emphasis],
    hints=[
        "Each hard row gets `share / hard.sum()`. Divide `1 - share` among the other rows in "
        "the same way.",
        "`np.where(hard, a, b)` puts `a` on the hard rows and `b` on the others.",
        "First, the special case: if `hard.all() or not hard.any()`, return equal weights.",
    ],
    mistakes=[
        Mistake(
            "no special case",
            _split,
            "With no hard rows, or no easy ones, those weights do not sum to 1. Make them equal.",
        ),
        Mistake(
            "share for each",
            lambda hard, share: np.where(hard, share, 1 - share),
            "That gives `share` to each hard row. Their weights must add up to `share`.",
        ),
        Mistake(
            "swapped",
            lambda hard, share: steps.emphasize(~hard, share),
            "That gives `share` to the easy rows. It belongs to the hard ones.",
        ),
    ],
)


def _best_candidate(
    X: Floats, y: Indices, weights: Floats, group: list[int], candidates: list[int]
) -> int:
    return candidates[steps.weighted_errors(X, y, weights, group, candidates).argmin()]


def _steps() -> Iterator[tuple[Floats, Indices, Floats, list[int], list[int]]]:
    line, y = np.array([[0.0], [2.0], [3.0], [9.0]]), np.array([0, 1, 0, 1])
    yield line[[0, 1, 3]], np.array([0, 1, 1]), np.array([0.25, 0.5, 0.25]), [0], [2, 1]
    yield line, y, np.array([0.125, 0.25, 0.5, 0.125]), [0], [1, 3]
    yield line, y, np.array([0.125, 0.5, 0.25, 0.125]), [0], [3, 1]
    rng = np.random.RandomState(0)
    for n_rows, n_classes in (10, 2), (16, 3), (30, 2):
        X, y = _scattered(rng, n_rows, n_classes)
        rows = rng.permutation(n_rows).tolist()
        yield X, y, rng.dirichlet(np.ones(n_rows)), rows[:2], rows[2:8]


def _any_step(maker: CaseMaker) -> Case | None:
    n = 2 * maker.count() + 1
    X, y, weights = maker.numbers(n, maker.width()), maker.classes(n), maker.randint(9, size=n)
    rows, size = maker.permutation(n).tolist(), maker.randint(1, 3)
    group, candidates = rows[:size], rows[size : size + maker.count()]
    if not (np.ptp(y) and weights.any()) or has_ties(cdist(X, X[group + candidates])):
        return None
    step = X, y, weights / weights.sum(), group, candidates
    return None if has_ties(steps.weighted_errors(*step), among=2) else step


def _chosen_by(errors: Callable[..., Floats]) -> Callable[..., int]:
    return lambda *step: step[-1][errors(*step).argmin()]


best_candidate = Exercise(
    "voting.best_candidate",
    "a greedy step",
    reference=_best_candidate,
    cases=_steps,
    generate=_any_step,
    library=[steps.weighted_errors],
    hints=[
        "`group + [c]` is the group with candidate `c` added. It leaves `group` as it was.",
        "For its weighted error, sum `weights[row]` over the rows in `wrong(X, y, group + [c])`.",
        "Work that out for each candidate, and return the candidate with the smallest.",
    ],
    mistakes=[
        Mistake(
            "position for row",
            lambda *step: steps.weighted_errors(*step).argmin(),
            "That is the winner's position among the candidates. Return its row number.",
        ),
        Mistake(
            "weights ignored",
            _chosen_by(lambda X, y, w, *rest: steps.weighted_errors(X, y, np.ones(len(w)), *rest)),
            "That counts the errors. Add up their weights instead.",
        ),
        Mistake(
            "worst",
            _chosen_by(lambda *step: -steps.weighted_errors(*step)),
            "That is the candidate with the largest weighted error. Take the smallest.",
        ),
        Mistake(
            "candidate alone",
            _chosen_by(lambda X, y, w, group, rows: steps.weighted_errors(X, y, w, [], rows)),
            "That tries each candidate by itself. Try it together with the group.",
        ),
    ],
)
