"""MILD's model (Li & Yeung 2010): a bump of probability around a true positive instance t."""

import math

import numpy as np
from numpy.typing import ArrayLike

from milcourse.bags import BagsLike, Floats, pack_named
from milcourse.distances import instance_bag_distances

# The bump is at half its height this many σ from its centre.
_HALF_HEIGHT = math.sqrt(math.log(2))


def instance_probability(t: ArrayLike, instances: ArrayLike, sigma: float) -> Floats:
    """exp(−‖t − x‖² / σ²) for each row x of ``instances``. With σ = 0, only t itself is positive.

    Examples
    --------
    >>> instance_probability([0], [[0], [2]], sigma=2).round(3)
    array([1.   , 0.368])
    """
    rows = pack_named([instances], ["instances"]).instances
    return bump(instance_bag_distances(rows, [[t]])[:, 0], sigma)


def bag_probability(t: ArrayLike, bags: BagsLike, sigma: float) -> Floats:
    """exp(−d(t, B)² / σ²) for each bag: it is as likely to be positive as its likeliest instance.

    Examples
    --------
    >>> bag_probability([0], [[[9], [2]], [[4]]], sigma=2).round(3)
    array([0.368, 0.018])
    """
    return bump(instance_bag_distances(np.asarray(t)[None], bags)[0], sigma)


def threshold_from_sigma(sigma: ArrayLike) -> Floats:
    """θ = σ √(ln 2), the distance within which a bag is likelier positive than not (Theorem 1).

    Examples
    --------
    >>> bag_probability([0], [[[threshold_from_sigma(3)]]], sigma=3).round(9)
    array([0.5])
    """
    return _as_lengths("sigma", sigma) * _HALF_HEIGHT


def sigma_from_threshold(threshold: ArrayLike) -> Floats:
    """σ = θ / √(ln 2), the width that a learned threshold stands for.

    Examples
    --------
    >>> sigma_from_threshold([0, 1]).round(3)
    array([0.   , 1.201])
    """
    return _as_lengths("threshold", threshold) / _HALF_HEIGHT


def bump(distances: Floats, sigma: float) -> Floats:
    """exp(−d² / σ²), and its limit where σ is 0."""
    if _as_lengths("sigma", sigma).ndim:
        raise ValueError("sigma must be one number.")
    if sigma == 0:
        return (distances == 0).astype(float)
    with np.errstate(over="ignore"):  # an infinite ratio rightly gives 0
        return np.exp(-np.square(distances / sigma))


def _as_lengths(name: str, values: ArrayLike) -> Floats:
    lengths = np.asarray(values)
    if lengths.dtype.kind not in "iuf" or not np.all(np.isfinite(lengths) & (lengths >= 0)):
        raise ValueError(f"{name} must be finite and not negative, but is {values!r}.")
    return lengths.astype(float)
