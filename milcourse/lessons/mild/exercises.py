"""Lesson 06's coding exercises."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from milcourse import MILD, instance_bag_distances, precision_staircase, threshold_sweep
from milcourse.bags import Floats, Indices
from milcourse.lessons.mild.staircase import case_figure
from milcourse.multi import bump
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake, on_a_line


def _bag_probability(t: Floats, B: Floats, sigma: float) -> float:
    return bump.bag_probability(t, [B], sigma)[0]


def _bumps() -> Iterator[tuple[Floats, Floats, float]]:
    yield np.array([0.0]), np.array([[1.0]]), 1.0
    yield np.array([0.0]), np.array([[3.0]]), 2.0
    yield np.array([0.0]), np.array([[2.0], [-1.0]]), 2.0
    rng = np.random.RandomState(0)
    for n_rows, n_features, sigma in (2, 2, 3.0), (4, 2, 1.5), (3, 5, 4.0):
        t, *bag = rng.randint(5, size=(n_rows + 1, n_features)) / 1
        yield t, np.array(bag), sigma


def _precision(distances: Floats, y: Indices, theta: float) -> float:
    stairs = precision_staircase(distances, y)
    return stairs.precision[stairs.threshold <= theta][-1]


def _sweep(distances: Floats, y: Indices) -> tuple[float, float]:
    best = threshold_sweep([distances], y)
    return best.precision[0], best.threshold[0]


def _best_of(thresholds: Floats, distances: Floats, y: Indices) -> tuple[float, float]:
    best = max(thresholds, key=lambda theta: _precision(distances, y, theta))
    return _precision(distances, y, best), best


def _sorted_sweep(distances: Floats, y: Indices) -> Floats:
    return precision_staircase(distances, y).precision[-len(y) :]


def _rows(*, ties: bool) -> Iterator[tuple[Floats, Indices]]:
    yield np.array([1.0, 2.0]), np.array([1, 0])
    yield np.array([3.0, 1.0, 2.0]), np.array([0, 1, 1])
    yield np.array([1.0, 2.0, 3.0]), np.array([0, 0, 1])
    yield np.array([4.0, 3.0, 2.0, 1.0]), np.array([0, 1, 0, 1])
    rng = np.random.RandomState(0)
    for n_bags in 4, 5, 6, 7, 9, 12:
        distances = rng.randint(5, size=n_bags) if ties else rng.permutation(20)[:n_bags]
        yield distances / 2, rng.permutation(np.arange(n_bags) % 2)


def _prototypes(bags: list[Floats], y: Indices) -> Indices:
    return MILD("bag", threshold=0).fit(bags, y).prototype_rows_


def _choosing(
    pick: Callable[[Floats, Floats], Any], *, only_positive: bool = True
) -> Callable[[list[Floats], Indices], list[int]]:
    """Prototypes as chosen by another rule, from each bag's precisions and thresholds."""
    return lambda bags, y: [
        pick(*threshold_sweep(instance_bag_distances(bag, bags), y))
        for bag, label in zip(bags, y, strict=True)
        if label or not only_positive
    ]


def _labeled_bags() -> Iterator[tuple[list[Floats], Indices]]:
    yield on_a_line([0, 5], [0]), np.array([1, 0])
    yield on_a_line([0, 5], [5, 9], [0, 9]), np.array([1, 1, 0])
    yield on_a_line([0], [0, 4, 5]), np.array([0, 1])
    rng = np.random.RandomState(0)
    for n_bags in 4, 6, 9:
        bags = [rng.randint(9, size=(rng.randint(2, 5), 2)) / 1 for _ in range(n_bags)]
        yield bags, rng.permutation(np.arange(n_bags) % 2)


def _any_bump(maker: CaseMaker) -> Case:
    width = maker.width()
    sigma = maker.pick(2, 3, 4.5) * (1 + width // 10)
    return maker.numbers(width), maker.numbers(maker.count(), width), sigma


def _any_row(maker: CaseMaker) -> Case:
    n = maker.count(2)
    return maker.numbers(n, low=0), maker.both_classes(n)


def _any_unequal_row(maker: CaseMaker) -> Case:
    n = maker.count(2)
    return maker.unequal(n), maker.both_classes(n)


def _any_labeled_bags(maker: CaseMaker) -> Case:
    n = maker.count(2)
    return maker.bags(n, maker.width()), maker.both_classes(n)


_SWEEPS = precision_staircase, threshold_sweep


bag_probability = Exercise(
    "mild.bag_probability",
    "the probability of a bag",
    reference=_bag_probability,
    cases=_bumps,
    generate=_any_bump,
    library=[bump.bag_probability, bump.instance_probability],
    hints=[
        "`((B - t) ** 2).sum(axis=1)` gives the squared distance from `t` to each instance.",
        "The likeliest instance is the one with the smallest of those.",
        "Divide that smallest square by `sigma ** 2`, negate it, and take `np.exp`.",
    ],
    mistakes=[
        Mistake(
            "sigma not squared",
            lambda t, B, sigma: _bag_probability(t, B, sigma**0.5),
            "Divide by `sigma ** 2`, not by `sigma`.",
        ),
        Mistake(
            "distance not squared",
            lambda t, B, sigma: np.exp(-instance_bag_distances([t], [B])[0, 0] / sigma**2),
            "The bell curve uses the squared distance, so you need no square root.",
        ),
        Mistake(
            "normal curve",
            lambda t, B, sigma: _bag_probability(t, B, sigma * 2**0.5),
            "Unlike the normal density, this bell curve has no 2 under the squared distance.",
        ),
        Mistake(
            "least likely instance",
            lambda t, B, sigma: bump.instance_probability(t, B, sigma).min(),
            "That is the least likely instance. The likeliest one is the nearest.",
        ),
        Mistake(
            "sum",
            lambda t, B, sigma: bump.instance_probability(t, B, sigma).sum(),
            "A sum can exceed 1. Take the likeliest instance alone.",
        ),
    ],
)

precision = Exercise(
    "mild.precision",
    "empirical precision",
    reference=_precision,
    cases=lambda: ((*row, theta) for row in _rows(ties=True) for theta in (1.5, 1.0, 2.0)),
    generate=lambda maker: (*_any_row(maker), maker.pick(0, 0.5, 1, 1.5, 2, 9)),
    library=_SWEEPS,
    hints=[
        "`distances <= theta` is the rule's answer for every bag.",
        "Compare those answers with `y`. The mean of a mask is the share of it that is `True`.",
    ],
    mistakes=[
        Mistake(
            "strictly within",
            lambda distances, y, theta: np.mean((distances < theta) == y),
            "A bag at exactly θ is called positive. Use `<=`.",
        ),
        Mistake(
            "count",
            lambda distances, y, theta: _precision(distances, y, theta) * len(y),
            "That is the number of bags that are right. Divide by the number of bags.",
        ),
        Mistake(
            "positive bags only",
            lambda distances, y, theta: np.mean(distances[y == 1] <= theta),
            "Negative bags count too: each one beyond θ is labelled rightly.",
        ),
        Mistake(
            "the usual precision",
            lambda distances, y, theta: y[distances <= theta].mean(),
            "That is precision in its usual sense. MILD's is the share of all bags that are right.",
        ),
    ],
    draw=case_figure,
)

sweep = Exercise(
    "mild.sweep",
    "the best threshold",
    reference=_sweep,
    cases=lambda: _rows(ties=True),
    generate=_any_row,
    library=_SWEEPS,
    hints=[
        "The thresholds worth trying are `[0, *distances[y == 1]]`.",
        "Sort them, so that the first best one is also the smallest.",
        "Work out `P(distances, y, theta)` for each. `np.argmax` finds the first best.",
    ],
    mistakes=[
        Mistake(
            "zero not tried",
            lambda distances, y: _best_of(np.sort(distances[y == 1]), distances, y),
            "Try θ = 0 as well. Here, calling no bag positive is the best that you can do.",
        ),
        Mistake(
            "largest best threshold",
            lambda distances, y: _best_of(np.union1d(0, distances[y == 1])[::-1], distances, y),
            "Several thresholds are equally good here. Return the smallest.",
        ),
        Mistake(
            "thresholds not sorted",
            lambda distances, y: _best_of(np.append(0, distances[y == 1]), distances, y),
            "Several thresholds are equally good here. Sort them, to meet the smallest first.",
        ),
        Mistake(
            "swapped",
            lambda distances, y: _sweep(distances, y)[::-1],
            "Return the precision first, and then the threshold.",
        ),
    ],
    draw=case_figure,
)

sorted_sweep = Exercise(
    "mild.sorted_sweep",
    "the staircase in one pass",
    reference=_sorted_sweep,
    cases=lambda: _rows(ties=False),
    generate=_any_unequal_row,
    library=[*_SWEEPS, precision],
    hints=[
        "`y[np.argsort(distances)]` gives the labels in the order in which θ meets them.",
        "Turn each label into a step, +1 or −1. `np.cumsum` keeps a running total.",
        "Add the number of negative bags, which are right before the first step. Then divide.",
    ],
    mistakes=[
        Mistake(
            "starts from zero",
            lambda distances, y: _sorted_sweep(distances, y) - np.mean(y == 0),
            "The steps are right, but not the start. At first, every negative bag is right.",
        ),
        Mistake(
            "start included",
            lambda distances, y: np.append(np.mean(y == 0), _sorted_sweep(distances, y)),
            "The staircase is right. Leave out the start, so that there is one value for each bag.",
        ),
        Mistake(
            "not sorted",
            lambda distances, y: _sorted_sweep(np.arange(len(y)) / 1, y),
            "θ meets the bags in order of distance. Put the labels in that order first.",
        ),
        Mistake(
            "count",
            lambda distances, y: _sorted_sweep(distances, y) * len(y),
            "Those are counts of bags. Divide by the number of bags.",
        ),
    ],
    draw=case_figure,
)

prototypes = Exercise(
    "mild.prototypes",
    "prototypes",
    reference=_prototypes,
    cases=_labeled_bags,
    generate=_any_labeled_bags,
    library=[MILD],
    hints=[
        "Loop over the bags, and skip the negative ones.",
        "`mc.instance_bag_distances(bag, bags)` has one row of distances for each instance.",
        "`best(row, y)[0]` is that instance's P*. Keep the `np.argmax` of those.",
    ],
    mistakes=[
        Mistake(
            "negative bags too",
            _choosing(lambda scores, _: scores.argmax(), only_positive=False),
            "A negative bag has no witness, and so no prototype. Skip it.",
        ),
        Mistake(
            "lowest score",
            _choosing(lambda scores, _: scores.argmin()),
            "That is the instance with the lowest P*. Take the highest.",
        ),
        Mistake(
            "last in a tie",
            _choosing(lambda scores, _: len(scores) - 1 - scores[::-1].argmax()),
            "When instances tie, take the first.",
        ),
        Mistake(
            "thresholds among the scores",
            _choosing(lambda scores, thresholds: np.column_stack([scores, thresholds]).argmax()),
            "`best` returns a pair. Compare only the precisions, `best(row, y)[0]`.",
        ),
        Mistake(
            "pairs compared",
            _choosing(lambda scores, thresholds: np.lexsort([-thresholds, -scores])[0]),
            "`best` returns a pair, whose threshold is breaking ties. Compare only precisions.",
        ),
        Mistake(
            "scores for rows",
            _choosing(lambda scores, _: scores.max()),
            "Those are the best scores. Return the rows that have them: `argmax`, not `max`.",
        ),
    ],
)
