"""The best threshold for each row of distances.

The distances to the positive bags and to the negative bags are sorted apart, and a single pass over
the positives does the rest. The sort is a network: its comparisons do not depend on the values, so
a tile of rows goes through it together, one row to each of the processor's vector lanes.
"""

import numpy as np
from numpy.typing import NDArray

from milcourse.kernels.jit import kernel
from milcourse.kernels.threads import Stop, run_tasks
from milcourse.kernels.tiles import Floats, Indices

_LANES = 64
_TASK_VALUES = 100_000
_STEPS_PER_VALUE = 20


def best_thresholds(
    distances: Floats, positive: NDArray[np.bool_], n_jobs: int | None
) -> tuple[Floats, Floats]:
    """For each row, how many bags the best threshold labels rightly, and that threshold.

    The counts include a NaN if any value is negative or not finite. Checking here, while the rows
    are in the processor's cache, spares the caller two passes over the matrix.
    """
    right, thresholds = np.full(len(distances), np.nan), np.zeros(len(distances))
    classes = np.flatnonzero(positive), np.flatnonzero(~positive)
    step = _LANES * (1 + _TASK_VALUES // (_LANES * len(positive)))

    def work_on(first: int, _: Stop) -> None:
        rows = slice(first, first + step)
        chunk = np.require(distances[rows], requirements=["C", "A", "W"])  # one compiled form
        _sweep(chunk, *classes, right[rows], thresholds[rows])

    chunks = range(0, len(distances), step)
    run_tasks(work_on, chunks, work=_STEPS_PER_VALUE * distances.size, n_jobs=n_jobs)
    return right, thresholds


@kernel
def _sweep(
    distances: Floats, positives: Indices, negatives: Indices, most_right: Floats, best: Floats
) -> None:
    n_lanes = min(_LANES, len(distances))
    tile = _aligned_table(distances.shape[1] + 1, n_lanes)  # the last row stays infinite
    to_positive, to_negative = tile[: len(positives)], tile[len(positives) :]
    for first in range(0, len(distances), n_lanes):
        rows = slice(first, first + n_lanes)
        if not _are_distances(distances[rows].ravel()):
            return
        _take(to_positive, distances[rows], positives)
        _take(to_negative, distances[rows], negatives)
        _sort(to_positive)
        _sort(to_negative[:-1])
        _scan(to_positive, to_negative, most_right[rows], best[rows])


@kernel
def _aligned_table(n_rows: int, n_columns: int) -> Floats:
    """Infinities, starting on a cache line: vectors that straddle two lines are far slower."""
    spare = np.full(n_rows * n_columns + 8, np.inf)
    start = -np.intp(spare.ctypes.data) % 64 // 8
    return spare[start : start + n_rows * n_columns].reshape((n_rows, n_columns))


@kernel
def _are_distances(values: Floats) -> bool:
    n_valid = 0
    for at in range(len(values)):
        n_valid += (values[at] >= 0) & (values[at] < np.inf)
    return n_valid == len(values)


@kernel
def _take(tile: Floats, rows: Floats, columns: Indices) -> None:
    for lane in range(len(rows)):
        for at in range(len(columns)):
            # An unsigned index spares Numba its check for a negative one.
            tile[at, lane] = rows[lane, np.uintp(columns[at])]


@kernel
def _sort(tile: Floats) -> None:
    """Batcher's merge exchange, in every lane. It takes any length (Knuth, Algorithm 5.2.2M)."""
    top = 1
    while 2 * top < len(tile):
        top *= 2
    bit = top
    while bit:
        _exchange(tile, bit, 0, bit)
        span = top
        while span > bit:
            _exchange(tile, bit, bit, span - bit)
            span //= 2
        bit //= 2


@kernel
def _exchange(tile: Floats, bit: int, first: int, gap: int) -> None:
    """Put in order the values ``gap`` apart, from each place whose ``bit`` is as in ``first``."""
    at = first
    while at + gap < len(tile):
        low, high = np.uintp(at), np.uintp(at + gap)
        for lane in range(tile.shape[1]):
            a, b = tile[low, lane], tile[high, lane]
            tile[low, lane], tile[high, lane] = a if a < b else b, a if a > b else b
        at += 1
        if at & bit != first:
            at += bit


@kernel
def _scan(to_positive: Floats, to_negative: Floats, most_right: Floats, best: Floats) -> None:
    """A threshold's *lead* is the number of positive bags within it, less that of negative ones."""
    n_negative = len(to_negative) - 1
    leads = np.zeros(len(best), dtype=np.intp)
    for at in range(n_negative):
        for lane in range(len(best)):
            leads[lane] -= to_negative[at, lane] == 0
    for at in range(len(to_positive)):
        for lane in range(len(best)):
            # One more positive bag can raise the best lead only by one. It does so if it brings in
            # no more than this many negative bags, those at an equal distance included.
            allowed, distance = np.uintp(at - leads[lane]), to_positive[at, lane]
            raises = to_negative[allowed, lane] > distance
            leads[lane] += raises
            best[lane] = max(best[lane], raises * distance)  # no branch for the processor to miss
    for lane in range(len(best)):
        most_right[lane] = n_negative + leads[lane]
