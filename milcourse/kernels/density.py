"""The logarithm of the diverse density, its slopes, and the climb to a peak."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from milcourse.kernels.jit import kernel
from milcourse.kernels.threads import Stop
from milcourse.kernels.tiles import Floats, Indices

# Keeps p below 1, so that a point on top of a negative instance has a finite logarithm.
_LEAST_SQUARE = 1e-10
# Beyond this, log(1 − exp(−x)) and its inverse equal their first-order forms in float64.
_FAR = 37.0

# The climb has the usual settings of L-BFGS.
_MEMORY, _MOST_TRIES = 10, 20
_ENOUGH_FALL, _ENOUGH_FLATTENING = 1e-3, 0.9
_FLAT, _NO_PROGRESS = 1e-5, 2.2e-9


class Problem(NamedTuple):
    """The instances lie both ways round, so that no sum has to cross the vector lanes."""

    rows: Floats
    columns: Floats
    starts: Indices
    positive: NDArray[np.bool_]


class Place(NamedTuple):
    """``parameters`` has a point t, and then its scales s. The loss is minus log DD."""

    parameters: Floats
    loss: float
    gradient: Floats


@kernel
def log_density(
    squares: Floats, starts: Indices, positive: NDArray[np.bool_]
) -> tuple[float, Floats]:
    """log DD, and its slope in each instance's squared distance q, where p = exp(−q).

    A bag is negative with the probability Π(1 − p) = exp(−U), where U = Σ −log(1 − p).
    """
    value, slopes = 0.0, np.empty(len(squares))
    for bag in range(len(positive)):
        rows = range(starts[bag], starts[bag + 1])
        # Far from a positive bag every p would underflow, so all are multiplied by exp(shift).
        nearest = squares[starts[bag] : starts[bag + 1]].min()
        shift = nearest if positive[bag] and nearest > _FAR else 0.0
        total = 0.0  # U, times the same
        for row in rows:
            q = squares[row] + _LEAST_SQUARE
            p = math.exp(shift - q)
            if q > _FAR:
                total, slopes[row] = total + p, p
            elif q < 1:
                total, slopes[row] = total - math.log(-math.expm1(-q)), p / -math.expm1(-q)
            else:
                total, slopes[row] = total - math.log1p(-p), p / (1 - p)
        # The slopes are now p / (1 − p), as for a negative bag. In a positive bag they are
        # negated, and multiplied by its odds of being negative.
        if not positive[bag]:
            value -= total
            continue
        chance = total if shift else -math.expm1(-total)
        value += math.log(chance) - shift
        odds = (1.0 if shift else math.exp(-total)) / chance
        for row in rows:
            slopes[row] *= -odds
    return value, slopes


@kernel
def place_at(parameters: Floats, problem: Problem) -> Place:
    n_rows, width = problem.rows.shape
    squares = np.zeros(n_rows)
    for f in range(width):
        t, s, column = parameters[f], parameters[width + f], problem.columns[f]
        for row in range(n_rows):
            squares[row] += (s * (column[row] - t)) ** 2
    value, slopes = log_density(squares, problem.starts, problem.positive)

    gradient = np.zeros(2 * width)
    by_t, by_s = gradient[:width], gradient[width:]
    for row in range(n_rows):
        slope, x = slopes[row], problem.rows[row]
        for f in range(width):
            gap = x[f] - parameters[f]
            by_t[f] += slope * gap
            by_s[f] += slope * gap * gap
    for f in range(width):
        s = parameters[width + f]
        by_t[f] *= 2 * s * s
        by_s[f] *= -2 * s
    return Place(parameters, -value, gradient)


@kernel
def climb(start: Floats, problem: Problem, max_iter: int, stop: Stop) -> Place:
    """L-BFGS (Nocedal & Wright 2006, section 7.2).

    SciPy's spends longer between steps than on the loss, and holds the GIL while it does.
    """
    here = place_at(start, problem)
    # The last few moves, what each did to the gradient, and the product of the two.
    history = [(start, start, 0.0)][:0]  # Numba needs an example to know the type
    for _ in range(max_iter):
        if stop[0] or _dot(here.gradient, here.gradient) <= _FLAT**2:
            break
        before, here = here, _step(here, _downhill(here.gradient, history), problem)
        if before.loss - here.loss <= _NO_PROGRESS * max(before.loss, 1.0):
            break
        move = _plus(here.parameters, -1.0, before.parameters)
        change = _plus(here.gradient, -1.0, before.gradient)
        if _dot(move, change) > 0:  # or the next direction might lead uphill
            history = history[1 - _MEMORY :]
            history.append((move, change, _dot(move, change)))
    return here


@kernel
def _downhill(gradient: Floats, history: list[tuple[Floats, Floats, float]]) -> Floats:
    """Newton's step, by the curvature that the moves have shown. The first has a length of 1."""
    origin = np.zeros(len(gradient))
    if not history:
        return _plus(origin, -1 / math.sqrt(_dot(gradient, gradient)), gradient)
    step, shares = gradient, np.zeros(len(history))
    for at in range(len(history) - 1, -1, -1):
        move, change, curvature = history[at]
        shares[at] = _dot(move, step) / curvature
        step = _plus(step, -shares[at], change)
    _, change, curvature = history[-1]
    step = _plus(origin, -curvature / _dot(change, change), step)
    for at, (move, change, curvature) in enumerate(history):
        step = _plus(step, -shares[at] - _dot(change, step) / curvature, move)
    return step


@kernel
def _step(here: Place, direction: Floats, problem: Problem) -> Place:
    """Go to where the loss has fallen enough, and falls less steeply: Wolfe's two conditions."""
    slope, best = _dot(here.gradient, direction), here
    too_short, length, too_long = 0.0, 1.0, np.inf
    for _ in range(_MOST_TRIES):
        there = place_at(_plus(here.parameters, length, direction), problem)
        if not there.loss <= here.loss + _ENOUGH_FALL * length * slope:
            too_long = length
        elif _dot(there.gradient, direction) < _ENOUGH_FLATTENING * slope:
            too_short, best = length, there
        else:
            return there
        length = min(4 * length, (too_short + too_long) / 2)
    return best


@kernel
def _dot(a: Floats, b: Floats) -> float:
    total = 0.0
    for at in range(len(a)):
        total += a[at] * b[at]
    return total


@kernel
def _plus(a: Floats, factor: float, b: Floats) -> Floats:
    """a + factor b. Numba takes far longer to compile expressions of whole arrays."""
    total = np.zeros(len(a))
    for at in range(len(a)):
        total[at] = a[at] + factor * b[at]
    return total
