"""Lesson 11's pictures, which are composed from scikit-learn's digits."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from sklearn.datasets import load_digits

from milcourse.bags import Floats, Indices

HEIGHT, WIDTH = 20, 32
SIDE, STRIDE = 8, 2
TARGET = 0
N_DIGITS = 4
RADIUS = 3  # a patch whose centre is this near to the 0 is on it
# What a shortcut adds: a box drawn in a pen that is darker than any digit.
BOX = np.pad(np.zeros((SIDE - 2, SIDE - 2)), 1, constant_values=1.5)


class Scenes(NamedTuple):
    """``targets`` has the centre of each picture's 0 as x, y; NaN if it has none."""

    pictures: Floats
    y: Indices
    targets: Floats


@cache
def digits() -> tuple[Floats, Indices]:
    data = load_digits()
    return data.images / 16, data.target


def compose(things: Iterable[tuple[Floats, tuple[float, float]]], ground: Floats) -> Floats:
    """Each image, centred at its x and y. Where inks overlap, the darker shows."""
    picture = ground.copy()
    for image, (x, y) in things:
        top, left = int(y) - len(image) // 2, int(x) - len(image) // 2
        place = picture[top : top + len(image), left : left + len(image)]
        np.maximum(place, image, out=place)
    return picture


def scenes(n_pictures: int, seed: int, *, new: bool = False) -> Scenes:
    """Pictures of four digits among specks. Every other one is positive, and one digit is a 0.

    ``new`` pictures, for testing, use the half of the digit images that the others never do.
    """
    rng, (images, classes) = np.random.RandomState([seed, new]), digits()
    pool = np.arange(int(new), len(classes), 2)
    zeros, others = pool[classes[pool] == TARGET], pool[classes[pool] != TARGET]
    y, pictures, targets = np.arange(n_pictures) % 2, [], []
    for label in y:
        places = _apart(rng)
        chosen = [rng.choice(zeros if label else others), *rng.choice(others, N_DIGITS - 1)]
        specks = rng.uniform(0.2, 0.7, (HEIGHT, WIDTH)) * (rng.uniform(size=(HEIGHT, WIDTH)) < 0.04)
        pictures.append(compose(zip(images[chosen], places, strict=True), specks))
        targets.append(places[0] if label else (np.nan, np.nan))
    return Scenes(np.array(pictures), y, np.array(targets, dtype=float))


def boxed(data: Scenes, offset: tuple[float, float], shares: tuple[float, float]) -> Floats:
    """The pictures, with a box in these shares of the negative and of the positive ones.

    It lies at ``offset`` from the 0, as far as the picture allows, or anywhere if there is no 0.
    """
    rng, pictures = np.random.RandomState(0), data.pictures.copy()
    places = np.where(np.isnan(data.targets), _anywhere(rng, len(data.y)), data.targets + offset)
    places = np.clip(places, SIDE // 2, np.array([WIDTH, HEIGHT]) - SIDE // 2)
    for label, share in enumerate(shares):
        own = np.flatnonzero(data.y == label)
        for at in own[: round(share * len(own))]:
            pictures[at] = compose([(BOX, places[at])], pictures[at])
    return pictures


def _anywhere(rng: np.random.RandomState, *shape: int) -> Indices:
    return rng.randint(SIDE // 2, np.array([WIDTH, HEIGHT]) - SIDE // 2 + 1, (*shape, 2))


def _apart(rng: np.random.RandomState) -> list[tuple[float, float]]:
    """Centres at any whole pixel, for digits that hardly touch."""
    while True:
        places = _anywhere(rng, 50, N_DIGITS)
        gaps = np.abs(places[:, :, None] - places[:, None])
        n_touching = (gaps < (6, 8)).all(axis=3).sum(axis=(1, 2))
        if len(good := np.flatnonzero(n_touching == N_DIGITS)):  # each touches only itself
            return [(x, y) for x, y in places[good[0]].tolist()]


def cut(picture: Floats, side: int, stride: int) -> tuple[Floats, Floats]:
    """A row for each patch, in reading order, and the patches' centres as x, y."""
    windows = sliding_window_view(picture, (side, side))[::stride, ::stride]
    down, across = np.indices(windows.shape[:2]).reshape(2, -1)
    corners = np.column_stack([across, down]).astype(float) * stride
    return windows.reshape(-1, side * side), corners + side / 2


CENTERS = cut(np.zeros((HEIGHT, WIDTH)), SIDE, STRIDE)[1]


def as_bags(pictures: Iterable[Floats]) -> list[Floats]:
    return [cut(picture, SIDE, STRIDE)[0] for picture in pictures]
