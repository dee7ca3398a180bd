"""From squared instance-to-bag distances to one number per pair of bags, in one direction.

Each kernel takes ``squares`` of shape (target bags, instances) and the ``starts`` that cut those
instances into bags. It returns (target bags, those bags).
"""

import numpy as np

from milcourse.kernels.jit import kernel
from milcourse.kernels.tiles import Floats, Indices


@kernel
def ranked_distances(squares: Floats, starts: Indices, rank: int) -> Floats:
    """The ``rank``-th smallest distance from each bag; the largest, if it has fewer rows."""
    result = np.empty((len(squares), len(starts) - 1))
    scratch = np.empty(squares.shape[1])
    for target in range(len(squares)):
        for bag in range(len(starts) - 1):
            values = squares[target, starts[bag] : starts[bag + 1]]
            chosen = values[0]
            if rank >= len(values):
                for value in values:
                    chosen = max(chosen, value)
            elif rank == 1:
                for value in values:
                    chosen = min(chosen, value)
            else:
                chosen = _select(values, rank, scratch)
            result[target, bag] = np.sqrt(chosen)
    return result


@kernel
def _select(values: Floats, rank: int, smallest: Floats) -> float:
    """The ``rank``-th smallest value, found by keeping that many in order in ``smallest``."""
    for at in range(rank):
        smallest[at] = np.inf
    for value in values:
        at = rank - 1
        if value < smallest[at]:
            while at > 0 and smallest[at - 1] > value:
                smallest[at] = smallest[at - 1]
                at -= 1
            smallest[at] = value
    return smallest[rank - 1]


@kernel
def summed_distances(squares: Floats, starts: Indices) -> Floats:
    """The sum of the distances from each bag, in row order."""
    result = np.empty((len(squares), len(starts) - 1))
    for target in range(len(squares)):
        for bag in range(len(starts) - 1):
            total = 0.0
            for value in squares[target, starts[bag] : starts[bag + 1]]:
                total += np.sqrt(value)
            result[target, bag] = total
    return result
