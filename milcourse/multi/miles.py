"""MILES: describe a bag by its likeness to every training instance, and let an SVM keep a few."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import linprog
from sklearn.utils import gen_batches

from milcourse._checks import check_positive
from milcourse._docs import documented
from milcourse.bags import Floats, Mask, PackedBags, pack_bags
from milcourse.distances import distances_from_rows
from milcourse.multi.bump import bump
from milcourse.multi.threshold import ThresholdClassifier
from milcourse.multi.working_set import first_examples, most_needed

_NEW_PER_STEP = 50
_TOLERANCE = 1e-7  # the solver's own


@documented
class MILES(ThresholdClassifier):
    """Multiple-instance learning via embedded instance selection (Chen, Bi & Wang 2006).

    A bag B becomes exp(−d(x, B)² / σ²) for every training instance x. A 1-norm SVM then minimises
    α‖w‖₁ + ½ Σξ, where ξ are the hinge losses. Its few non-zero weights select instances.

    An instance scores as it would if it were a bag by itself. Training holds a matrix of
    (training instances) × (training bags).

    Parameters
    ----------
    alpha : float
        The paper's λ. Larger values select fewer instances. We chose the default after seeing the
        Musk results, so tune it inside the folds.
    sigma : float, optional
        How fast the similarity falls with distance. By default, σ² is the sum of the features'
        variances.
    $threshold
    $pos_label
    $n_jobs

    Attributes
    ----------
    selected_ : ndarray of shape (n_selected, n_features)
    selected_bags_, selected_rows_, weights_ : ndarray of shape (n_selected,)
        Where each selected instance is in the training bags, and its weight. A positive weight is
        evidence for the positive class.
    intercept_, sigma_ : float

    Examples
    --------
    >>> bags = [[[0], [5]], [[9], [5]], [[0]], [[9]], [[0], [9]]]
    >>> MILES().fit(bags, [1, 1, 0, 0, 0]).selected_
    array([[5.]])
    """

    def __init__(
        self,
        alpha: float = 0.05,
        sigma: float | None = None,
        pos_label: Any = None,
        n_jobs: int | None = None,
        *,
        threshold: Any = "auto",
    ) -> None:
        self.alpha = alpha
        self.sigma = sigma
        self.pos_label = pos_label
        self.n_jobs = n_jobs
        self.threshold = threshold

    def _fit(self, bags: PackedBags, positive: Mask) -> None:
        alpha = check_positive("alpha", self.alpha)
        self.sigma_ = bags.spread if self.sigma is None else check_positive("sigma", self.sigma)
        likeness = self._likeness(bags, bags)
        weights, self.intercept_ = one_norm_svm(likeness, positive, alpha)
        kept = np.flatnonzero(weights)
        self.selected_, self.weights_ = bags.instances[kept], weights[kept]
        self.selected_bags_, self.selected_rows_ = bags.owners[kept], bags.rows[kept]

    def _instance_scores(self, bags: PackedBags) -> Floats:
        return self._positive_score(bags.singly())

    def _likeness(self, rows: PackedBags, bags: PackedBags) -> Floats:
        distances = distances_from_rows(rows, bags, self.n_jobs)
        for part in gen_batches(len(distances), 1 + 2**16 // len(bags)):  # in place, to save memory
            distances[part] = bump(distances[part], self.sigma_)
        return distances

    def _positive_score(self, bags: PackedBags) -> Floats:
        scores = np.full(len(bags), self.intercept_ - self.threshold_)
        if len(self.selected_):
            # One term at a time, so that rounding cannot depend on the other bags in the batch.
            likeness = self._likeness(pack_bags([self.selected_]), bags)
            for weight, row in zip(self.weights_, likeness, strict=True):
                scores += weight * row
        return scores


def one_norm_svm(features: Floats, positive: Mask, alpha: float) -> tuple[Floats, float]:
    """Weights and intercept, for ``features`` of shape (n_features, n_examples).

    Nearly all weights end at 0, and most examples lie beyond the margin. So the linear programme
    starts with no features and a few examples. It takes in the features that its dual values say
    would pay for their penalty, and the examples that are inside the margin. When there are none,
    the solution is optimal for the whole programme too. This is column and row generation.
    """
    signs = np.where(positive, 1.0, -1.0)
    examples = first_examples(positive, 2 * _NEW_PER_STEP)
    active, was_dropped = np.zeros((2, len(features)), dtype=bool)
    while True:
        weights, duals = np.zeros(len(features)), np.zeros(len(signs))
        some = features[active]
        weights[active], intercept, duals[examples] = _solve(
            some[:, examples].T, signs[examples], alpha
        )
        gains = np.abs(features @ (duals * signs)) - alpha
        depths = 1 - signs * (weights[active] @ some + intercept)
        new_features = most_needed(gains - _TOLERANCE, active, _NEW_PER_STEP)
        new_examples = most_needed(depths - _TOLERANCE, examples, _NEW_PER_STEP)
        if not len(new_features) and not len(new_examples):
            return weights, intercept
        # Idle features slow the solver. Each is dropped only once, so that this loop must end.
        idle = active & ~was_dropped & (weights == 0) & (gains < -1e3 * _TOLERANCE)
        active[idle], was_dropped[idle] = False, True
        active[new_features], examples[new_examples] = True, True


def _solve(X: Floats, signs: Floats, alpha: float) -> tuple[Floats, float, Floats]:
    """The variables are w⁺, w⁻, b and ξ, with w = w⁺ − w⁻ and y (w·x + b) + ξ ≥ 1."""
    n, width = X.shape
    margins = sparse.csc_array(signs[:, None] * np.column_stack([X, -X, np.ones(n)]))
    result = linprog(
        np.repeat([alpha, 0, 0.5], [2 * width, 1, n]),
        A_ub=-sparse.hstack([margins, sparse.eye_array(n)]),
        b_ub=-np.ones(n),
        bounds=[(0, None)] * (2 * width) + [(None, None)] + [(0, None)] * n,
    )
    if not result.success:
        raise ValueError(f"The SVM could not be solved; try a larger alpha. {result.message}")
    plus, minus, rest = np.split(result.x, [width, 2 * width])
    return plus - minus, float(rest[0]), -result.ineqlin.marginals
