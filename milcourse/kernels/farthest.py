"""Maximal distances, skipping each instance as soon as it cannot be the farthest.

An instance with any neighbour within the largest distance so far cannot raise it. The neighbour
that excused one instance usually excuses the next, so most instances cost one comparison.

Those comparisons use a sum of squares in whatever order is quickest. Its n terms are not negative,
so it and the exact sum are both within a factor 1 ± (n + 2) 2⁻⁵³ of the true value. A margin of
(n + 2) 2⁻⁵¹ covers the gap between them twice over, and a small constant covers underflow. Every
value that reaches the result is summed exactly.
"""

import numpy as np

from milcourse.kernels.jit import inexact_kernel, kernel
from milcourse.kernels.threads import Stop
from milcourse.kernels.tiles import Floats, Indices

_UNDERFLOW = 1e-300
# One comparison takes as long as this many pairs do in the exact tiles.
COMPARISON_COST = 2


@kernel
def maximal_squares(
    a: Floats,
    a_starts: Indices,
    b: Floats,
    b_starts: Indices,
    same: bool,
    squares: Floats,
    stop: Stop,
) -> bool:
    """Fill in ``squares`` for two groups of bags. False if the exact tiles would be quicker."""
    allowance = len(a) * len(b) // COMPARISON_COST
    quick = np.empty(max(len(a), len(b)))
    # The row of each bag that was farthest last time is the best first guess.
    a_guesses, b_guesses = np.zeros(len(a_starts), np.intp), np.zeros(len(b_starts), np.intp)
    for i in range(len(a_starts) - 1):
        for j in range(i + 1 if same else 0, len(b_starts) - 1):
            one, other = a[a_starts[i] : a_starts[i + 1]], b[b_starts[j] : b_starts[j + 1]]
            largest: float = np.float64(0)  # a literal 0.0 would compile `_raise` twice
            for most_rows in (1, len(quick)):  # both guesses first, to start from a high value
                for rows, bag, guess in (one, other, a_guesses[i:]), (other, one, b_guesses[j:]):
                    largest, allowance = _raise(
                        largest, rows, bag, guess, most_rows, quick, allowance, stop
                    )
            if allowance < 0:
                return False
            squares[i, j] = largest
            if same:
                squares[j, i] = largest
    return True


@kernel
def _raise(
    largest: float,
    rows: Floats,
    bag: Floats,
    guess: Indices,
    most_rows: int,
    quick: Floats,
    allowance: int,
    stop: Stop,
) -> tuple[float, int]:
    """Raise ``largest`` to the squared distance to ``bag`` of any row that is farther than that."""
    margin = 1 + (rows.shape[1] + 2) * 2.0**-51
    row, at = guess[0], 0
    for _ in range(min(most_rows, len(rows))):
        if allowance < 0 or stop[0]:
            break
        lowest = np.inf
        for _ in range(len(bag)):
            allowance -= 1
            quick[at] = _quick_square(rows, row, bag, at)
            if quick[at] * margin + _UNDERFLOW <= largest:
                break
            lowest = min(lowest, quick[at])
            at = at + 1 if at + 1 < len(bag) else 0
        else:
            nearest = np.inf
            for other in range(len(bag)):
                if quick[other] <= lowest * margin**2 + 2 * _UNDERFLOW:
                    allowance -= 4  # an exact sum is about that much slower
                    square = _exact_square(rows, row, bag, other)
                    if square < nearest:
                        nearest, at = square, other
            if nearest > largest:
                largest, guess[0] = nearest, row
        row = row + 1 if row + 1 < len(rows) else 0
    return largest, allowance


@inexact_kernel
def _quick_square(a: Floats, i: int, b: Floats, j: int) -> float:
    total = 0.0
    for f in range(a.shape[1]):
        total += (a[i, f] - b[j, f]) ** 2
    return total


@kernel
def _exact_square(a: Floats, i: int, b: Floats, j: int) -> float:
    total = 0.0
    for f in range(a.shape[1]):
        total += (a[i, f] - b[j, f]) ** 2
    return total
