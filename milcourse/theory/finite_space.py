"""The exact average accuracy of k-NN for any concept on a finite space."""

import numpy as np
from numpy.typing import ArrayLike

from milcourse._checks import check_probability
from milcourse.bags import Floats
from milcourse.theory._shells import (
    MAX_STEPS,
    View,
    average_accuracy,
    check_sizes,
    check_work,
    flipped,
)


def finite_space_accuracy(
    n_train: ArrayLike,
    *,
    k: ArrayLike,
    distances: ArrayLike,
    concept: ArrayLike,
    weights: ArrayLike | None = None,
    class_noise: float = 0,
    train_concept: ArrayLike | None = None,
    train_weights: ArrayLike | None = None,
    max_steps: float = MAX_STEPS,
) -> float | Floats:
    """The accuracy of k-NN on a finite space with two classes, averaged over all training sets.

    Training examples are drawn independently from the points of the space, so a point can be drawn
    twice. Ties in distance and in the vote are broken at random. Nothing is sampled: the result is
    exact, up to rounding.

    This is a reconstruction. Okamoto and Yugami (2000) took average-case analysis beyond one family
    of concepts; the derivation here is ours.

    Parameters
    ----------
    n_train, k : int or array-like of int
        As for `expected_accuracy`.
    distances : array-like of shape (n_points, n_points)
        Row i holds the distances from point i, as a test example, to every point. Only their order
        matters. They tie only if exactly equal, so round any that should. Infinity is allowed: on
        the diagonal, it makes a point its own neighbour only as a last resort.
    concept : array-like of shape (n_points,)
        1 or True for each positive point and 0 or False for each negative one, or else the chance
        that an example at that point is positive.
    weights : array-like of shape (n_points,), optional
        How often each point occurs, on any scale. All are equally likely by default.
    class_noise : float, default=0
        The chance that a training example's label is flipped.
    train_concept, train_weights : array-like of shape (n_points,), optional
        ``concept`` and ``weights`` for the training examples, if those differ from the test
        examples, as they do under attribute noise.
    max_steps : float, default=1e10
        As for `expected_accuracy`.

    Returns
    -------
    float, or ndarray with the broadcast shape of ``n_train`` and ``k``

    Examples
    --------
    Exclusive or, on the corners of a square. Two examples are no better than a coin.

    >>> import milcourse as mc
    >>> hamming = [[0, 1, 1, 2], [1, 0, 2, 1], [1, 2, 0, 1], [2, 1, 1, 0]]
    >>> xor = [0, 1, 1, 0]
    >>> mc.theory.finite_space_accuracy([2, 20], k=1, distances=hamming, concept=xor).round(3)
    array([0.5  , 0.997])
    """
    sizes, ks = check_sizes(n_train, k)
    truth = _chances("concept", concept, None)
    n = len(truth)
    # Even one shell for each point may be too much, and that is known before anything is sorted.
    check_work(sizes, ks, n, 100 * n * n, max_steps)
    weight = _distribution("weights", weights, n)
    drawn = weight if train_weights is None else _distribution("train_weights", train_weights, n)
    label = truth if train_concept is None else _chances("train_concept", train_concept, n)
    label = flipped(label, check_probability("class_noise", class_noise))

    table = _distances(distances, n)
    # One row's number of different distances is a quick lower limit on the width of the table.
    check_work(sizes, ks, n * len(np.unique(table[0])), 100 * n * n, max_steps)
    shell_of = [np.unique(row, return_inverse=True)[1] for row in table]
    width = max(int(row.max()) for row in shell_of) + 1
    check_work(sizes, ks, n * width, 100 * n * n, max_steps)
    at, positive_at = (
        np.array([np.bincount(row, chance, width) for row in shell_of], dtype=float)
        for chance in (drawn, drawn * label)
    )
    return average_accuracy(View(weight, truth, at, positive_at), sizes, ks)


def _numbers(name: str, value: ArrayLike) -> Floats:
    try:
        return np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be a rectangular array of numbers.") from None


def _one_per_point(name: str, value: ArrayLike, n: int | None) -> Floats:
    numbers = _numbers(name, value)
    if numbers.ndim != 1 or numbers.size == 0 or n not in (None, len(numbers)):
        points = "each point" if n is None else f"each of the {n} points of concept"
        raise ValueError(f"{name} needs one number for {points}, but has shape {numbers.shape}.")
    return numbers


def _chances(name: str, value: ArrayLike, n: int | None) -> Floats:
    chances = _one_per_point(name, value, n)
    if (bad := np.flatnonzero(~((chances >= 0) & (chances <= 1)))).size:
        raise ValueError(
            f"{name} must lie between 0 and 1, but point {bad[0]} has {chances[bad[0]]:g}. "
            "For labels of another kind, pass y == positive_label."
        )
    return chances


def _distribution(name: str, value: ArrayLike | None, n: int) -> Floats:
    weights = np.ones(n) if value is None else _one_per_point(name, value, n)
    if not (np.isfinite(weights).all() and weights.min() >= 0 and weights.max() > 0):
        raise ValueError(f"{name} must be finite and not negative, with at least one above 0.")
    weights = weights / weights.max()  # so that the sum cannot overflow
    return weights / weights.sum()


def _distances(value: ArrayLike, n: int) -> Floats:
    distances = _numbers("distances", value)
    if distances.shape != (n, n):
        raise ValueError(
            f"distances has shape {distances.shape}, but concept has {n} points, so it must be "
            f"({n}, {n}). scipy.spatial.distance.cdist(points, points) gives such a table."
        )
    if not distances.min() >= 0:
        row, column = np.argwhere(~(distances >= 0))[0]
        raise ValueError(
            f"distances[{row}, {column}] is {distances[row, column]:g}. Every distance must be 0 "
            "or more."
        )
    return distances
