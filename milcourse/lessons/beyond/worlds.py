"""Lesson 12's data."""

from functools import cache
from pathlib import Path

import numpy as np
from sklearn.datasets import load_digits

from milcourse._files import DATA, temporary_folder
from milcourse.bags import Bags, Indices
from milcourse.datasets import make_digit_bags

OWLS, NEXT_WEEK = DATA / "owls.csv", DATA / "owls_next_week.csv"
_N_BAGS, _SIZE = 120, 10


def three_data_sets() -> dict[str, tuple[Bags, Indices]]:
    """Each was made to suit one method: MILD, the forest and pooling."""
    rng, y = np.random.RandomState(0), np.arange(_N_BAGS) % 2
    threes = make_digit_bags(_N_BAGS, _SIZE, digit=3, random_state=0)

    spread = rng.uniform(size=(_N_BAGS, _SIZE, 20))
    shape = np.where(y, 0.35, 1.5)[:, None]  # both means are 0.5
    spread[:, :, 0] = rng.beta(shape, shape, (_N_BAGS, _SIZE))

    # Each bag has a level of its own, which hides the small shift in any one feature.
    faint = rng.normal(size=(_N_BAGS, _SIZE, 40)) + rng.normal(0, 1.5, (_N_BAGS, 1, 1))
    faint += 0.17 * y[:, None, None] * np.resize([1, -1], 40)
    return {
        "Data A": (threes.bags, np.asarray(threes.y)),
        "Data B": (list(spread), y),
        "Data C": (list(faint), y),
    }


def digit_bags(n_bags: int, *, new: bool = False) -> tuple[Bags, Indices]:
    """Bags of 3 to 8 real digits, and a table of how often each bag holds each digit.

    The ``new`` bags are drawn from the other half of the images.
    """
    digits, rng = load_digits(), np.random.RandomState(int(new))
    pool = np.random.RandomState(0).permutation(len(digits.target))[int(new) :: 2]
    chosen = [rng.choice(pool, rng.randint(3, 9), replace=False) for _ in range(n_bags)]
    counts = [np.bincount(digits.target[rows], minlength=10) for rows in chosen]
    return [digits.data[rows] / 16 for rows in chosen], np.array(counts)


@cache
def scratch_folder() -> Path:
    """An empty folder, which is removed when Python stops."""
    return temporary_folder()
