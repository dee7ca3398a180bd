"""Lesson 03's coding exercises."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from scipy.spatial.distance import cdist

from milcourse import bag_distances, hausdorff, instance_bag_distances
from milcourse.bags import Floats, Indices
from milcourse.lessons.bags.figures import case_figure
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake


def _bag_label(instance_labels: Indices) -> int:
    return int(instance_labels.any())


def _to_bag(t: Floats, B: Floats) -> float:
    return instance_bag_distances([t], [B])[0, 0]


def _directed(A: Floats, B: Floats) -> float:
    return instance_bag_distances(A, [B]).max()


def _maximal(A: Floats, B: Floats) -> float:
    return hausdorff(A, B, kind="maximal")


def _minimal(A: Floats, B: Floats) -> float:
    return hausdorff(A, B, kind="minimal")


def _label_lists() -> Iterator[tuple[Indices]]:
    for size in range(1, 5):
        for labels in product((0, 1), repeat=size):
            yield (np.array(labels),)


def _bag_pairs() -> Iterator[tuple[Floats, Floats]]:
    yield np.array([[0.0, 0.0]]), np.array([[3.0, 4.0]])
    yield np.array([[0.0, 0.0]]), np.array([[4.0, 0.0], [0.0, 2.0]])
    yield np.array([[4.0, 0.0], [0.0, 2.0]]), np.array([[0.0, 0.0]])
    yield np.array([[0.0, 0.0], [6.0, 1.0]]), np.array([[6.0, 3.0], [1.0, 0.0]])
    rng = np.random.RandomState(0)
    for rows_a, rows_b, n_features in (2, 3, 2), (4, 3, 2), (3, 3, 1), (2, 5, 3), (6, 4, 5):
        a, b = (rng.randint(-4, 9, (rows, n_features)) / 1 for rows in (rows_a, rows_b))
        yield a, b


_NO_ROOT = "That is a squared distance. Take its square root."


def _any_bags(maker: CaseMaker) -> tuple[Floats, Floats]:
    width = maker.width()
    return maker.numbers(maker.count(), width), maker.numbers(maker.count(), width)


def _any_instance_and_bag(maker: CaseMaker) -> Case:
    A, B = _any_bags(maker)
    return A[0], B


_DISTANCES = bag_distances, hausdorff, instance_bag_distances


bag_label = Exercise(
    "bags.bag_label",
    "the label of a bag",
    reference=_bag_label,
    cases=_label_lists,
    generate=lambda maker: ((maker.rand(2 * maker.count()) < 0.2) * 1,),
    hints=[
        "How many keys on a ring must fit for the ring to open the door?",
        "You need to know whether any label is 1. `np.any` tells you, and so does `max`.",
    ],
    mistakes=[
        Mistake("all", np.all, "That needs every instance to be positive. One is enough."),
        Mistake(
            "majority",
            lambda labels: labels.mean() > 0.5,
            "That is a majority vote. One positive instance is enough, among any number.",
        ),
        Mistake("count", np.sum, "That counts the positive instances. A label is 0 or 1."),
        Mistake(
            "first only",
            lambda labels: labels[0],
            "That looks at the first instance only. Is there a `return` too early in a loop?",
        ),
    ],
)

to_bag = Exercise(
    "bags.to_bag",
    "from an instance to a bag",
    reference=_to_bag,
    cases=lambda: ((A[0], B) for A, B in _bag_pairs()),
    generate=_any_instance_and_bag,
    library=_DISTANCES,
    hints=[
        "First find the distance from `t` to each row of `B`. Then take the smallest.",
        "`B - t` subtracts `t` from every row. Square that, and sum with `axis=1`.",
        "You now have one squared distance per row. Take `np.sqrt`, then `.min()`.",
    ],
    mistakes=[
        Mistake("no square root", lambda t, B: _to_bag(t, B) ** 2, _NO_ROOT),
        Mistake(
            "farthest",
            lambda t, B: cdist([t], B).max(),
            "That is the distance to the farthest instance of `B`. Use the nearest.",
        ),
        Mistake(
            "no axis",
            lambda t, B: np.linalg.norm(B - t),
            "That adds up the squares of the whole bag. Sum each row by itself, with `axis=1`.",
        ),
        Mistake(
            "wrong axis",
            lambda t, B: np.linalg.norm(B - t, axis=0).min(),
            "That sums down the columns. An instance is a row, so use `axis=1`.",
        ),
    ],
    draw=lambda t, B: case_figure(t[None], B, "t"),
)

directed = Exercise(
    "bags.directed",
    "the directed Hausdorff distance",
    reference=_directed,
    cases=_bag_pairs,
    generate=_any_bags,
    library=_DISTANCES,
    hints=[
        "Each instance of `A` has one arrow, to its nearest instance of `B`. Find the longest.",
        "`for a in A` visits the rows of `A`, and `d(a, B)` is the length of that row's arrow.",
        "Collect those lengths in a list, and return its `max`.",
    ],
    mistakes=[
        Mistake("no square root", lambda A, B: _directed(A, B) ** 2, _NO_ROOT),
        Mistake(
            "wrong direction",
            lambda A, B: _directed(B, A),
            "That is h(B, A). The arrows should start at the instances of `A`.",
        ),
        Mistake("both directions", _maximal, "That uses both directions. Go from `A` to `B` only."),
        Mistake("shortest arrow", _minimal, "That is the shortest arrow. Take the longest."),
        Mistake(
            "farthest pair",
            lambda A, B: cdist(A, B).max(),
            "That is the farthest pair. Each arrow goes to the nearest instance of `B`.",
        ),
    ],
    draw=case_figure,
)

maximal = Exercise(
    "bags.maximal",
    "the maximal Hausdorff distance",
    reference=_maximal,
    cases=_bag_pairs,
    generate=_any_bags,
    library=_DISTANCES,
    hints=[
        "`h(A, B)` and `h(B, A)` can differ. You need both.",
        "Return the larger of the two.",
    ],
    mistakes=[
        Mistake("one direction only", _directed, "That is h(A, B) alone. You also need h(B, A)."),
        Mistake(
            "the other direction only",
            lambda A, B: _directed(B, A),
            "That is h(B, A) alone. You also need h(A, B).",
        ),
        Mistake(
            "smaller direction",
            lambda A, B: min(_directed(A, B), _directed(B, A)),
            "That is the smaller of the two directions. Take the larger.",
        ),
        Mistake(
            "sum of directions",
            lambda A, B: _directed(A, B) + _directed(B, A),
            "That adds the two directions. Take the larger.",
        ),
    ],
    draw=case_figure,
)

minimal = Exercise(
    "bags.minimal",
    "the minimal Hausdorff distance",
    reference=_minimal,
    cases=_bag_pairs,
    generate=_any_bags,
    library=_DISTANCES,
    hints=[
        "You want the shortest of all the arrows. `h` does not help: it gives the longest.",
        "The closest pair is the same pair from either side, so one direction is enough.",
        "Take the `min` of `d(a, B)` over the rows `a` of `A`.",
    ],
    mistakes=[
        Mistake("no square root", lambda A, B: _minimal(A, B) ** 2, _NO_ROOT),
        Mistake(
            "smaller direction",
            lambda A, B: min(_directed(A, B), _directed(B, A)),
            "That is the smaller of two longest arrows. You want the shortest arrow of all.",
        ),
        Mistake("longest arrow", _directed, "That is the longest arrow. Take the shortest."),
    ],
    draw=case_figure,
)
