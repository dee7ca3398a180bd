"""Lesson 11's exercises on patches, the softmax and the pointing game."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import special

from milcourse.bags import Floats
from milcourse.lessons.pictures.composing import cut
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake


def _moved(move: Any) -> Any:
    def patches(picture: Floats, side: int, stride: int) -> tuple[Floats, Floats]:
        rows, centers = cut(picture, side, stride)
        return rows, move(centers, side)

    return patches


def _one_short(picture: Floats, side: int, stride: int) -> tuple[Any, Any]:
    rows, centers = cut(picture, side, stride)
    fits = (centers + side / 2 < picture.shape[::-1]).all(axis=1)
    return np.array(list(rows[fits])), np.array(list(centers[fits]))


def _pictures() -> Iterator[Case]:
    yield np.arange(6.0).reshape(2, 3), 2, 1
    yield np.arange(24.0).reshape(4, 6), 2, 2
    yield np.arange(30.0).reshape(6, 5), 3, 2


def _any_picture(maker: CaseMaker) -> Case:
    side = maker.randint(1, 4)
    return maker.numbers(maker.count(side), maker.count(side)), side, maker.randint(1, 4)


patches = Exercise(
    "pictures.patches",
    "patches and their positions",
    reference=cut,
    cases=_pictures,
    generate=_any_picture,
    hints=[
        "Use two loops: over `top` outside, and over `left` inside. Each is a `range` with the "
        "step `stride`.",
        "The last patch may start at `height - side`, so the range must stop one after that.",
        "The row is `picture[top:top + side, left:left + side].ravel()`. The centre is `(left + "
        "side / 2, top + side / 2)`.",
    ],
    mistakes=[
        Mistake(
            "y before x",
            _moved(lambda centers, side: centers[:, ::-1]),
            "An array is indexed by row and then column, but a position is x and then y.",
        ),
        Mistake(
            "corners",
            _moved(lambda centers, side: centers - side / 2),
            "Those are the top left corners. Add `side / 2` to reach the centres.",
        ),
        Mistake(
            "rounded centres",
            _moved(lambda centers, side: np.floor(centers)),
            "With an odd side, the centre is in the middle of a pixel. Use `/`, not `//`.",
        ),
        Mistake(
            "last patch missed",
            _one_short,
            "A patch that ends just at the edge still fits. `range` leaves out its end, so add 1.",
        ),
    ],
)


def _softmax(claims: Floats) -> Floats:
    return special.softmax(np.asarray(claims, dtype=float))


def _claims() -> Iterator[Case]:
    for claims in [0, 1], [1, 2, 4], [1000, 1001], [-1000, -1001], [-1000, 0, 1000]:
        yield (np.array(claims, dtype=float),)


def _shifted_by(shift: Any) -> Any:
    return lambda claims: np.exp(claims - shift(claims)) / np.exp(claims - shift(claims)).sum()


softmax = Exercise(
    "pictures.softmax",
    "a stable softmax",
    reference=_softmax,
    cases=_claims,
    generate=lambda maker: (maker.numbers(maker.count()) * maker.pick(1, 1, 300),),
    hints=[
        "First write the formula with no changes, and see which case fails.",
        "Subtract the largest claim from them all before `np.exp`. Then the largest term is 1.",
    ],
    mistakes=[
        Mistake(
            "overflow",
            _shifted_by(lambda claims: 0),
            "`np.exp(1000)` is infinite, and infinity divided by infinity is NaN. Subtract the "
            "same number from every claim.",
        ),
        Mistake(
            "shifted by the mean",
            _shifted_by(np.mean),
            "A claim can lie far above the mean, or the minimum. Subtract the maximum.",
        ),
        Mistake(
            "not divided",
            lambda claims: np.exp(claims - claims.max()),
            "The weights must add up to 1. Divide by their sum.",
        ),
        Mistake(
            "no exponential",
            lambda claims: claims / claims.sum(),
            "Those weights can be negative. Take `np.exp` of the claims first.",
        ),
    ],
)


def _pointed_by(pick: Any = np.argmax, order: float = 2, within: Any = np.less_equal) -> Any:
    def pointing(scores: Floats, centers: Floats, targets: Floats, radius: float) -> float:
        misses = np.linalg.norm(centers[pick(scores, axis=1)] - targets, order, axis=1)
        return float(np.mean(within(misses, radius)))

    return pointing


library_pointing = _pointed_by()


def _games() -> Iterator[Case]:
    centers = np.array([[0.0, 0], [3, 4], [9, 0]])
    yield np.array([[1.0, 3, 2]]), centers, np.array([[0.0, 0]]), 5
    yield np.array([[1.0, 3, 2]]), centers, np.array([[0.0, 0]]), 4
    yield np.array([[0.0, 1, 2], [5, 1, 2], [0, 1, 2]]), centers, centers[[2, 0, 0]], 1


def _any_game(maker: CaseMaker) -> Case:
    n_pictures, n_patches = maker.count(), maker.count(2)
    scores = np.array([maker.unequal(n_patches, low=-4) for _ in range(n_pictures)])
    return scores, maker.numbers(n_patches, 2), maker.numbers(n_pictures, 2), maker.randint(1, 6)


pointing = Exercise(
    "pictures.pointing",
    "the pointing game",
    reference=library_pointing,
    cases=_games,
    generate=_any_game,
    hints=[
        "`scores.argmax(axis=1)` has each picture's highest-scoring patch. Index `centers` with "
        "it.",
        "Subtract `targets`, take the length of each row, and count the share within `radius`.",
    ],
    mistakes=[
        Mistake(
            "coldest patch",
            _pointed_by(pick=np.argmin),
            "That points at the lowest score. The predicted witness has the highest.",
        ),
        Mistake(
            "edge left out",
            _pointed_by(within=np.less),
            "A centre that is exactly `radius` away is a hit.",
        ),
        Mistake(
            "a square, not a circle",
            _pointed_by(order=np.inf),
            "Use the Euclidean distance, not each coordinate by itself.",
        ),
        Mistake(
            "a count",
            lambda scores, *rest: len(scores) * library_pointing(scores, *rest),
            "That is the number of hits. Divide it by the number of pictures.",
        ),
    ],
)
