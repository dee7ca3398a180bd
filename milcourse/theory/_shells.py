"""The average accuracy of k-NN, from what each test point sees at each distance.

A *shell* is everything at one distance from one test point. The k-th nearest training example lies
in exactly one of a test point's shells, so the chance of a prediction is a sum over them.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betainc, betaincc
from scipy.stats import binom

from milcourse._checks import check_bytes, check_positive
from milcourse.bags import Floats, Indices

MAX_STEPS = 1e10
_MOST_EXAMPLES = 10**12
# A term that adds less than this to the accuracy is far below the rounding of the sum.
_NEGLIGIBLE = 1e-22
# SciPy's binomial distribution overflows on chances near the smallest float.
_TINY = 1e-200
_BYTES_PER_SHELL = 120
_BLOCK_NUMBERS = 50_000


@dataclass(frozen=True)
class View:
    """One row for each kind of test point, and one column for each distance, nearest first."""

    weight: Floats  # the chance of meeting this test point
    truth: Floats  # the chance that it is positive
    at: Floats  # the chance that one training example lies in this shell
    positive_at: Floats  # the chance that it lies there and has a positive label


class _Shells(NamedTuple):
    """Flat arrays, with one entry for each shell."""

    nearer: Floats  # L, the chance that one training example lies inside the shell
    here: Floats  # E / (E + G): the chance that it lies in the shell, if it is not inside
    positive_nearer: Floats  # qL
    positive_here: Floats  # qE

    def take(self, rows: Indices) -> "_Shells":
        return _Shells(*(values[rows] for values in self))


def check_sizes(n_train: ArrayLike, k: ArrayLike) -> tuple[Indices, Indices]:
    """``n_train`` and ``k`` as whole numbers of one shape."""
    sizes, ks = _whole_numbers("n_train", n_train), _whole_numbers("k", k)
    try:
        sizes, ks = np.broadcast_arrays(sizes, ks)
    except ValueError:
        raise ValueError(
            f"n_train has shape {sizes.shape} and k has shape {ks.shape}, which do not broadcast. "
            "For every pairing, give n_train as a column: np.reshape(n_train, (-1, 1))."
        ) from None
    return sizes, ks


def _whole_numbers(name: str, value: ArrayLike) -> Indices:
    numbers = np.asarray(value)
    if (
        numbers.dtype.kind not in "iu"
        or numbers.size == 0
        or not 1 <= int(numbers.min()) <= int(numbers.max()) <= _MOST_EXAMPLES
    ):
        raise ValueError(
            f"{name} must be a whole number from 1 to 10**12, or an array of them, not {value!r}."
        )
    return numbers.astype(np.int64)


def check_work(sizes: Indices, ks: Indices, n_shells: int, setup: int, max_steps: float) -> None:
    """Refuse an impossible or oversized question, before any of the work is done."""
    limit = check_positive("max_steps", max_steps)
    check_bytes(f"A table of {n_shells:,} distances", _BYTES_PER_SHELL * n_shells)
    check_bytes(f"A table of {ks.size:,} accuracies", _BYTES_PER_SHELL * ks.size)
    if (too_many := ks > sizes).any():
        raise ValueError(
            f"k = {ks[too_many][0]} neighbours cannot be found among n_train = "
            f"{sizes[too_many][0]} examples. Lower k, or raise n_train."
        )
    # One value of a binomial distribution costs about as much as 200 multiplications.
    steps = setup + n_shells * float(np.sum(ks * (ks + 200.0) + 1000))
    if steps > limit:
        raise ValueError(
            f"This could take {steps:.2g} steps of arithmetic, over the limit of {limit:.2g}. Use "
            "a smaller k, a smaller space or fewer values of n_train, or raise max_steps."
        )


def average_accuracy(view: View, sizes: Indices, ks: Indices) -> float | Floats:
    """The accuracy for each training size, with its k."""
    shells, test_point = _occupied_shells(view)
    weight = view.weight[test_point]
    # Always answering "positive" earns the chance of a positive. Each "negative" changes that.
    always_positive = np.sum(view.weight * view.truth)
    gain = weight * (1 - 2 * view.truth[test_point])

    accuracy = np.empty(sizes.shape)
    for k in np.unique(ks).tolist():
        chosen = ks == k
        accuracy[chosen] = always_positive + _gains(shells, weight, gain, sizes[chosen], k)
    accuracy = np.clip(accuracy, 0, 1)
    return accuracy if accuracy.ndim else float(accuracy)


def _occupied_shells(view: View) -> tuple[_Shells, Indices]:
    """The shells that can hold a training example, and the test point of each."""
    occupied = view.at > _TINY

    def share(part: Floats, whole: Floats) -> Floats:
        return np.minimum(part[occupied] / np.maximum(whole[occupied], _TINY), 1)

    def inside(chances: Floats) -> Floats:
        return np.cumsum(np.pad(np.where(occupied, chances, 0), ((0, 0), (1, 0)))[:, :-1], axis=1)

    nearer = inside(view.at)
    # Summed from the far end, because 1 - L would lose the digits of a small remainder.
    not_nearer = np.cumsum(view.at[:, ::-1], axis=1)[:, ::-1]
    shells = _Shells(
        np.minimum(nearer[occupied], 1),
        share(view.at, not_nearer),
        share(inside(view.positive_at), nearer),
        share(view.positive_at, view.at),
    )
    return shells, np.nonzero(occupied)[0]


def _gains(shells: _Shells, weight: Floats, gain: Floats, sizes: Indices, k: int) -> Floats:
    """For each size, the sum over shells of ``gain`` times the chance of a negative vote there."""
    totals = np.zeros(len(sizes))
    n_pairs, block = len(sizes) * len(weight), max(1, _BLOCK_NUMBERS // k)
    for start in range(0, n_pairs, block):
        size, shell = np.divmod(np.arange(start, min(start + block, n_pairs)), len(weight))
        matters = weight[shell] * _at_most(shells.take(shell), sizes[size], k) > _NEGLIGIBLE
        size, shell = size[matters], shell[matters]
        if len(shell):
            np.add.at(totals, size, gain[shell] * _negative(shells.take(shell), sizes[size], k))
    return totals


def _at_most(shells: _Shells, n: Indices, k: int) -> Floats:
    """An upper limit on the chance that the k-th nearest of n examples lies in each shell."""
    within = np.minimum(shells.nearer + shells.here * (1 - shells.nearer), 1)
    return np.minimum(betainc(k, n - k + 1, within), betaincc(k, n - k + 1, shells.nearer))


def _negative(shells: _Shells, n: Indices, k: int) -> Floats:
    """The chance that the k-th nearest example lies in each shell, and the vote is negative."""
    a = np.arange(k)[:, None]
    # Exactly a examples lie inside the shell, and at least k - a of the others lie in it.
    w = binom.pmf(a, n, shells.nearer) * betainc(k - a, n - k + 1, shells.here)

    # The distribution of the positive votes, by Horner's rule: after step a, each of the terms so
    # far has a + 1 voters. Nothing is subtracted, so nothing cancels. Over k / 2 votes is a win.
    from_inside, votes = np.zeros((2, k // 2 + 1, len(n)))
    from_inside[0] = 1
    for chance in w:
        votes = _with_one_more_voter(votes + chance * from_inside, shells.positive_here)
        from_inside = _with_one_more_voter(from_inside, shells.positive_nearer)
    if k % 2 == 0:
        votes[-1] /= 2
    return votes.sum(axis=0)


def _with_one_more_voter(votes: Floats, positive: Floats) -> Floats:
    result = votes * (1 - positive)
    result[1:] += votes[:-1] * positive
    return result


def flipped(chance: ArrayLike, noise: float) -> Floats:
    """The chance of a 1, after a flip that happens with probability ``noise``."""
    before = np.asarray(chance, dtype=float)
    return before * (1 - noise) + (1 - before) * noise
