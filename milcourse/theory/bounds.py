"""The error of the nearest-neighbour rule in the limit of endless data."""

import math

from milcourse._checks import check_count, check_probability


def cover_hart_bounds(bayes_error: float, n_classes: int = 2) -> tuple[float, float]:
    """Bounds on the error of 1-NN as the training set grows without limit.

    With c classes and Bayes error ε*, the limiting error ε obeys
    ε* ≤ ε ≤ ε* (2 - c ε* / (c - 1)). The bounds hold in the limit only: with a finite
    training set, the error can lie above the upper one.

    Parameters
    ----------
    bayes_error : float
        The least error that any classifier can reach, from 0 to ``1 - 1 / n_classes``.
    n_classes : int, default=2

    Returns
    -------
    lower, upper : float

    References
    ----------
    Cover and Hart (1967). Nearest neighbor pattern classification.
    *IEEE Transactions on Information Theory* 13(1):21-27.

    Examples
    --------
    >>> import milcourse as mc
    >>> mc.theory.cover_hart_bounds(0.25)
    (0.25, 0.375)
    """
    error = check_probability("bayes_error", bayes_error)
    n_classes = check_count("n_classes", n_classes, least=2)
    guessing = (n_classes - 1) / n_classes
    # 1 - 1/c and (c - 1)/c can differ in the last bit, and both are fair ways to ask for the end.
    if error > guessing and not math.isclose(error, guessing, rel_tol=1e-12):
        raise ValueError(
            f"bayes_error cannot be above {guessing:.4g} with {n_classes} classes, because even a "
            f"blind guess errs no more often than that; got {error:g}. Give an error, not an "
            "accuracy, and check n_classes."
        )
    return error, max(error, error * (2 - error / guessing))
