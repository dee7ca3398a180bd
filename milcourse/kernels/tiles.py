"""Exact squared distances from instances to bags, a small tile at a time.

Every squared distance is the float64 sum of squared differences in feature order. Such a sum cannot
be split over a processor's vector lanes without changing its rounding. So the lanes run *across
instances*: one side is stored features-major, and each lane carries the whole sum of one pair.
"""

import numpy as np
from numpy.typing import NDArray

from milcourse.kernels.jit import kernel
from milcourse.kernels.threads import Stop

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

LANES = 64
ROWS = 4


@kernel
def as_tiles(instances: Floats) -> Floats:
    """Rearrange to (tile, feature, lane), with zeros in the lanes that are left over."""
    n, n_features = instances.shape
    tiles = np.zeros(((n + LANES - 1) // LANES, n_features, LANES))
    for i in range(n):
        for feature in range(n_features):
            tiles[i // LANES, feature, i % LANES] = instances[i, feature]
    return tiles


@kernel
def _fill_squares(rows: Floats, first: int, tile: Floats, squares: Floats) -> None:
    """Squared distances from four rows to one tile, laid end to end in ``squares``.

    Four rows and two features at a time keep the processor adding instead of loading and storing.
    Past the last row, the last row is repeated.
    """
    last, n_features = len(rows) - 1, rows.shape[1]
    a, b, c, d = first, min(first + 1, last), min(first + 2, last), min(first + 3, last)
    for at in range(ROWS * LANES):
        squares[at] = 0.0
    for f in range(0, n_features - 1, 2):
        a0, b0, c0, d0 = rows[a, f], rows[b, f], rows[c, f], rows[d, f]
        a1, b1, c1, d1 = rows[a, f + 1], rows[b, f + 1], rows[c, f + 1], rows[d, f + 1]
        xs, ys = tile[f], tile[f + 1]
        for lane in range(len(xs)):
            x, y = xs[lane], ys[lane]
            at_b, at_c, at_d = lane + LANES, lane + 2 * LANES, lane + 3 * LANES
            squares[lane] = squares[lane] + (a0 - x) * (a0 - x) + (a1 - y) * (a1 - y)
            squares[at_b] = squares[at_b] + (b0 - x) * (b0 - x) + (b1 - y) * (b1 - y)
            squares[at_c] = squares[at_c] + (c0 - x) * (c0 - x) + (c1 - y) * (c1 - y)
            squares[at_d] = squares[at_d] + (d0 - x) * (d0 - x) + (d1 - y) * (d1 - y)
    if n_features % 2:
        xs = tile[n_features - 1]
        for r in range(ROWS):
            value = rows[min(first + r, last), n_features - 1]
            for lane in range(len(xs)):
                squares[r * LANES + lane] += (value - xs[lane]) * (value - xs[lane])


@kernel
def nearest_squares(
    rows: Floats,
    row_bags: Indices,
    tiles: Floats,
    lane_bags: Indices,
    both_ways: bool,
    stop: Stop,
) -> tuple[Floats, Floats]:
    """Squared instance-to-bag distances between two groups of bags, each numbered from 0.

    Returns (bags of ``rows``, instances of ``tiles``) and, with ``both_ways``, also
    (bags of ``tiles``, instances of ``rows``).
    """
    from_lanes = np.full((row_bags[-1] + 1, len(lane_bags)), np.inf)
    from_rows = np.full((lane_bags[-1] + 1 if both_ways else 0, len(rows)), np.inf)
    squares = np.empty(ROWS * LANES)
    for t in range(len(tiles)):
        if stop[0]:
            break
        bags = lane_bags[t * LANES : (t + 1) * LANES]
        for first in range(0, len(rows), ROWS):
            _fill_squares(rows, first, tiles[t], squares)
            for row in range(first, min(first + ROWS, len(rows))):
                found = squares[(row - first) * LANES :]
                nearest = from_lanes[row_bags[row], t * LANES :]
                for lane in range(len(bags)):
                    nearest[lane] = min(nearest[lane], found[lane])
                if both_ways:
                    for lane in range(len(bags)):
                        from_rows[bags[lane], row] = min(from_rows[bags[lane], row], found[lane])
    return from_lanes, from_rows
