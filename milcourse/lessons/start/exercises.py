"""The first coding exercise."""

from collections.abc import Iterator

import numpy as np

from milcourse import bag_distances, hausdorff, instance_bag_distances
from milcourse.bags import Floats
from milcourse.teaching import Exercise, Mistake


def _distance(a: Floats, b: Floats) -> float:
    return hausdorff([a], [b])


def _pairs() -> Iterator[tuple[Floats, Floats]]:
    yield np.array([0.0, 0.0]), np.array([3.0, 4.0])
    yield np.array([4.0, 1.0]), np.array([1.0, 5.0])
    yield np.array([2.0, 2.0]), np.array([2.0, 2.0])
    rng = np.random.RandomState(0)
    for n_features in (3, 1, 5, 10):
        yield rng.randint(-5, 6, n_features) / 1, rng.randint(-5, 6, n_features) / 1


distance = Exercise(
    "start.distance",
    "the distance between two points",
    reference=_distance,
    cases=_pairs,
    generate=lambda maker: tuple(maker.numbers(2, maker.width())),
    library=[bag_distances, hausdorff, instance_bag_distances],
    hints=[
        "`a - b` is an array with one difference for each feature.",
        "Square that array with `** 2`, and add up the squares with `np.sum`.",
        "Take `np.sqrt` of the sum, and `return` it.",
    ],
    mistakes=[
        Mistake(
            "no square root",
            lambda a, b: np.sum((a - b) ** 2),
            "That is the squared distance. Take its square root.",
        ),
        Mistake(
            "no sum",
            lambda a, b: np.sqrt((a - b) ** 2),
            "That is one value for each feature: the sum is missing. Add up the squares with "
            "`np.sum`, then take the root.",
        ),
        Mistake(
            "city-block distance",
            lambda a, b: np.sum(np.abs(a - b)),
            "That adds up the absolute values of the differences. "
            "Add up their squares, and take one root at the very end.",
        ),
        Mistake(
            "squared after summing",
            lambda a, b: np.abs(np.sum(a - b)),
            "Square each difference before you add, or positive and negative ones cancel.",
        ),
        Mistake(
            "two features only",
            lambda a, b: np.hypot(a[0] - b[0], a[1] - b[1]),
            "That uses two features only, but points may have any number. Use them all.",
        ),
    ],
)
