"""Lesson 03's pieces, put together."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.spatial.distance import cdist

from milcourse import BagKNN
from milcourse.bags import Floats, Indices
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake, on_a_line

Distance = Callable[[Floats, Floats], float]


def minimal(A: Floats, B: Floats) -> float:
    return cdist(A, B).min()


def maximal(A: Floats, B: Floats) -> float:
    between = cdist(A, B)
    return max(between.min(axis=0).max(), between.min(axis=1).max())


def _matrix(bags: list[Floats], distance: Distance, own: float = np.inf) -> Floats:
    D = np.array([[distance(A, B) for B in bags] for A in bags])
    np.fill_diagonal(D, own)
    return D


def _nearest_bag(bags: list[Floats], y: Indices, distance: Distance) -> Indices:
    return y[_matrix(bags, distance).argmin(axis=1)]


def _out_of_step(bags: list[Floats], y: Indices, distance: Distance) -> list[int]:
    return [y[np.delete(row, i).argmin()] for i, row in enumerate(_matrix(bags, distance))]


def _any_problem(maker: CaseMaker) -> Case:
    n = maker.count(2)
    return maker.bags(n, maker.width()), maker.both_classes(n), maker.pick(minimal, maximal)


def _problems() -> Iterator[Case]:
    yield on_a_line([0], [1], [5]), np.array([1, 1, 0]), minimal
    yield on_a_line([0], [2], [4]), np.array([1, 0, 0]), minimal
    yield on_a_line([0], [0], [4]), np.array([1, 0, 0]), minimal
    for distance in minimal, maximal:
        yield on_a_line([0], [1, 9], [3]), np.array([0, 1, 0]), distance


nearest_bag = Exercise(
    "bags.nearest_bag",
    "the nearest-bag classifier",
    since=2,
    reference=_nearest_bag,
    cases=_problems,
    generate=_any_problem,
    library=[BagKNN],
    hints=[
        "For each bag `i`, list `distance(bags[i], B)` for every bag `B`.",
        "The bag is at distance 0 from itself. Set that entry to `np.inf`, so that it is never the "
        "nearest.",
        "The prediction is `y` at the `np.argmin` of the list.",
    ],
    mistakes=[
        Mistake(
            "its own neighbour",
            lambda bags, y, distance: y[_matrix(bags, distance, 0).argmin(axis=1)],
            "Each bag finds itself, at a distance of 0. Leave it out.",
        ),
        Mistake(
            "largest distance",
            lambda bags, y, distance: y[_matrix(bags, distance).argmax(axis=1)],
            "That returns `y` unchanged. Did you use `argmax`? It finds the `np.inf` that you gave "
            "the bag itself. Use `argmin`.",
        ),
        Mistake(
            "labels out of step",
            _out_of_step,
            "You left the bag out of the distances but not out of `y`. Their positions no longer "
            "match.",
        ),
        Mistake(
            "positions for labels",
            lambda bags, y, distance: _matrix(bags, distance).argmin(axis=1),
            "Those are the nearest bags' positions. Look up their labels in `y`.",
        ),
        Mistake(
            "second in the sorted order",
            lambda bags, y, distance: y[_matrix(bags, distance, 0).argsort(kind="stable")[:, 1]],
            "Another bag can be at distance 0 too, so a bag may not come first in its own sorted "
            "row. Leave it out by its position.",
        ),
        Mistake(
            "one distance only",
            lambda bags, y, _: _nearest_bag(bags, y, minimal),
            "That always uses the minimal distance. Call the `distance` that you are given.",
        ),
        Mistake(
            "latest in a tie",
            lambda bags, y, distance: _nearest_bag(bags[::-1], y[::-1], distance)[::-1],
            "Two bags are equally near here. Take the earlier: in a loop, test `<`, not `<=`.",
        ),
    ],
)
