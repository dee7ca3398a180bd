"""The 1-norm SVM of MILES, as a linear programme that is solved on a small part of itself."""

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from milcourse.bags import Floats, Mask
from milcourse.multi.working_set import first_examples, most_needed

_NEW_PER_STEP = 50
_TOLERANCE = 1e-7  # the solver's own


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
        np.repeat([alpha, 0, 0.5], [2 * width, 1, n]),  # minimise α‖w‖₁ + ½ Σξ
        A_ub=-sparse.hstack([margins, sparse.eye_array(n)]),
        b_ub=-np.ones(n),
        bounds=[(0, None)] * (2 * width) + [(None, None)] + [(0, None)] * n,
    )
    if not result.success:
        raise ValueError(f"The SVM could not be solved; try a larger alpha. {result.message}")
    plus, minus, rest = np.split(result.x, [width, 2 * width])
    return plus - minus, float(rest[0]), -result.ineqlin.marginals
