"""The Gaussian kernel between instances, as matrix products in blocks of bounded size."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.svm import SVC
from sklearn.utils import gen_batches

from milcourse._checks import check_positive
from milcourse._progress import bar_if_slow
from milcourse.bags import Floats, PackedBags, mean_row

_BLOCK = 2**20  # numbers
_LEAST_WORK = 1e6


def gamma_for(gamma: Any, bags: PackedBags) -> float:
    return 1 / bags.spread**2 if gamma == "scale" else check_positive("gamma", gamma)


def rbf_blocks(
    rows: Floats, columns: Floats, gamma: float | Floats
) -> Iterator[tuple[slice, Floats]]:
    """exp(−gamma ‖row − column‖²) for a few of the rows at a time, with their positions.

    Each column may have a ``gamma`` of its own.
    """
    # −‖a − b‖² = 2 a·b − ‖b‖² − ‖a‖², which is one matrix product if the squares are two more
    # columns. The rows are centred first, so that a large offset costs no digits.
    center, unit = mean_row(columns), np.sqrt(np.min(gamma))
    right = _with_room(columns, center, unit)
    right[:, -2], right[:, -1] = -_squares(right[:, :-2]), -1
    right[:, :-2] *= 2
    right *= np.reshape(gamma / np.min(gamma), (-1, 1))
    parts = list(gen_batches(len(rows), max(64, _BLOCK // max(columns.shape))))
    for part in bar_if_slow(parts, "Kernel") if len(parts) > 10 else parts:
        left = _with_room(rows[part], center, unit)
        left[:, -2], left[:, -1] = 1, _squares(left[:, :-2])
        block = left @ right.T
        yield part, np.exp(block, out=block)


def _with_room(rows: Floats, center: Floats, unit: float) -> Floats:
    """The rows, centred and scaled, and two spare columns. This is the only copy that is made."""
    wider = np.zeros((len(rows), rows.shape[1] + 2))
    np.subtract(rows, center, out=wider[:, :-2])
    return np.multiply(wider, unit, out=wider)


def _squares(rows: Floats) -> Floats:
    return np.einsum("ij,ij->i", rows, rows)


def rbf_sums(rows: Floats, columns: Floats, weights: Floats, gamma: float) -> Floats:
    """For each row, the weighted sum of its kernel with all the columns."""
    return np.concatenate([block @ weights for _, block in rbf_blocks(rows, columns, gamma)])


def scale_gamma(rows: Floats) -> float:
    """What gamma="scale" means to an SVC that is fitted on these, as scikit-learn documents it."""
    variance = np.ascontiguousarray(rows).var()
    return 1 / (rows.shape[1] * variance) if variance else 0.0


def rough_decisions(svm: Any, rows: Floats, if_scale: float) -> tuple[Floats, float] | None:
    """An RBF SVM's decisions by matrix products, and how far its own can be from them.

    None for any other classifier, and where there is too little work for this to pay.
    ``if_scale`` is the `scale_gamma` of the SVM's fit, or 0 if that is not known.
    """
    if type(svm) is not SVC or svm.kernel != "rbf" or svm.gamma == "auto":
        return None
    support, weights = svm.support_vectors_, svm.dual_coef_[0]
    gamma = if_scale if svm.gamma == "scale" else svm.gamma
    if not gamma or rows.size * len(support) < _LEAST_WORK:
        return None
    # A sum of n terms is off by at most n roundings of their sizes: in an exponent, and in the sum.
    lowest = np.minimum(rows.min(axis=0), support.min(axis=0))
    spans = np.maximum(rows.max(axis=0), support.max(axis=0)) - lowest
    exponent = 8 * gamma * float(spans @ spans) * (rows.shape[1] + 8)
    sizes = np.abs(weights).sum() + abs(svm.intercept_[0])
    error = np.finfo(float).eps * (exponent + 2 * len(support) + 8) * sizes
    if not error < 1e-3:
        return None
    return rbf_sums(rows, support, weights, gamma) + svm.intercept_[0], error
