"""Lesson 10's generated bags."""

from functools import cache

import numpy as np
from sklearn.datasets import load_digits

from milcourse.bags import Bags, Indices

_WITNESS = 3  # the digit
N_PATIENTS, N_SLIDES = 32, 6
_digits = cache(load_digits)


def witness_bags(
    n_witnesses: int, size: int, seed: int, *, n_train: int = 40, n_test: int = 100
) -> tuple[Bags, Indices, Bags, Indices]:
    """Training bags of digit images and their labels, then test bags and theirs.

    Every other bag is positive, and has ``n_witnesses`` 3s among its ``size`` images. Training and
    test bags draw on separate halves of scikit-learn's digits.
    """
    if not 1 <= n_witnesses <= size:
        raise ValueError(f"A positive bag has from 1 to {size} witnesses, not {n_witnesses}.")
    rng, (images, digits) = np.random.RandomState(seed), _digits(return_X_y=True)

    def draw(pool: Indices, n_bags: int) -> tuple[Bags, Indices]:
        y = np.arange(n_bags) % 2
        rows = rng.choice(pool[digits[pool] != _WITNESS], (n_bags, size))
        threes = pool[digits[pool] == _WITNESS]
        rows[y == 1, :n_witnesses] = rng.choice(threes, (y.sum(), n_witnesses))
        return [images[rng.permutation(own)] for own in rows], y

    first, second = np.array_split(rng.permutation(len(digits)), 2)
    return *draw(first, n_train), *draw(second, n_test)


def clinic(seed: int) -> tuple[Bags, Indices, Indices]:
    """Slides, their labels and their patients. Each patient has a tint, and nothing else is there.

    The labels are dealt to the patients at random, so no method can beat chance on new patients.
    """
    rng = np.random.RandomState(seed)
    patients = np.repeat(np.arange(N_PATIENTS), N_SLIDES)
    tints, ill = rng.normal(size=(N_PATIENTS, 10)), rng.permutation(N_PATIENTS) % 2
    return [tints[at] + rng.normal(size=(6, 10)) for at in patients], ill[patients], patients
