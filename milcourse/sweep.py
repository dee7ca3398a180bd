"""Empirical precision: how well "positive if d(t, B) ≤ θ" labels the training bags.

The score is Li and Yeung's (2010). Despite its name, it is the rule's accuracy.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from milcourse._docs import documented
from milcourse.bags import Floats, Mask, as_distances, as_matrix, check_distances
from milcourse.kernels.sweep import best_thresholds


class Sweep(NamedTuple):
    """Empirical precisions, and the thresholds that give them."""

    precision: Floats
    threshold: Floats


@documented
def threshold_sweep(
    distances: ArrayLike, positive: ArrayLike, *, n_jobs: int | None = None
) -> Sweep:
    """For each instance t, P*(t): the best empirical precision over all thresholds θ ≥ 0.

    It is the top step of `precision_staircase`, which is the plain version, for one instance.

    Parameters
    ----------
    distances : array-like of shape (n_instances, n_bags)
        d(t, B), as from `instance_bag_distances`.
    positive : array-like of shape (n_bags,)
        True or 1 for each positive bag.
    $n_jobs

    Returns
    -------
    precision, threshold : ndarray of shape (n_instances,)
        The threshold is the smallest best one: 0, or the distance to a positive bag.

    Examples
    --------
    >>> precision, threshold = threshold_sweep([[1, 2, 3, 4], [4, 3, 2, 1]], [1, 1, 0, 0])
    >>> precision, threshold
    (array([1. , 0.5]), array([2., 0.]))
    """
    matrix = as_matrix(distances, "distances must be 2-D, with one row per instance.")
    right, thresholds = best_thresholds(matrix, as_positive(positive, matrix.shape[1]), n_jobs)
    if np.isnan(right).any():
        check_distances(matrix)  # names the value at fault
    return Sweep(right / matrix.shape[1], thresholds)


def precision_staircase(distances: ArrayLike, positive: ArrayLike) -> Sweep:
    """One instance's empirical precision at every θ, as the steps of a staircase.

    Parameters
    ----------
    distances, positive : array-like of shape (n_bags,)

    Returns
    -------
    precision, threshold : ndarray of shape (n_steps,)
        The thresholds rise from 0. Each precision holds from its threshold up to the next.

    Examples
    --------
    >>> precision_staircase([1, 2, 2, 4], [1, 1, 0, 0])
    Sweep(precision=array([0.5 , 0.75, 0.75, 0.5 ]), threshold=array([0., 1., 2., 4.]))
    """
    row = as_distances([distances], "distances must be 1-D, with one distance per bag.")[0]
    is_positive = as_positive(positive, len(row))
    thresholds = np.union1d(0.0, row)
    positives_within, negatives_within = (
        np.searchsorted(np.sort(row[chosen]), thresholds, side="right")
        for chosen in (is_positive, ~is_positive)
    )
    right = positives_within + np.sum(~is_positive) - negatives_within
    return Sweep(right / len(row), thresholds)


def as_positive(positive: Any, n_bags: int) -> Mask:
    """Which bags are positive, from True and False or from 1 and 0."""
    flags = np.asarray(positive)
    if flags.shape != (n_bags,):
        raise ValueError(f"positive has shape {flags.shape}, but there are {n_bags} bags.")
    if not np.all((flags == 0) | (flags == 1)):
        raise ValueError("positive must hold True and False, or 1 and 0. Pass y == positive_label.")
    return flags.astype(bool)
