"""The best threshold for each row of distances.

NumPy sorts the distances to the positive bags and to the negative bags apart. Two short sorts of
plain numbers are far quicker than one argsort. A single pass over the positives does the rest.
"""

import numpy as np
from numpy.typing import NDArray

from milcourse.kernels.jit import kernel
from milcourse.kernels.threads import Stop, run_tasks
from milcourse.kernels.tiles import Floats, Indices

_CHUNK_VALUES = 32_768  # this many distances stay in the processor's cache
_STEPS_PER_VALUE = 20


def best_thresholds(
    distances: Floats, positive: NDArray[np.bool_], n_jobs: int | None
) -> tuple[Floats, Floats]:
    """For each row, how many bags the best threshold labels rightly, and that threshold."""
    right, thresholds = np.empty(len(distances)), np.empty(len(distances))
    classes = np.flatnonzero(positive), np.flatnonzero(~positive)
    step = max(1, _CHUNK_VALUES // len(positive))

    def work_on(first: int, _: Stop) -> None:
        rows = slice(first, first + step)
        chunk = np.require(distances[rows], requirements=["C", "A", "W"])  # one compiled form
        to_positive, to_negative = (_take(chunk, columns) for columns in classes)
        to_positive.sort(axis=1)
        to_negative.sort(axis=1)
        _scan(to_positive, to_negative, right[rows], thresholds[rows])

    chunks = range(0, len(distances), step)
    run_tasks(work_on, chunks, work=_STEPS_PER_VALUE * distances.size, n_jobs=n_jobs)
    return right, thresholds


@kernel
def _take(table: Floats, columns: Indices) -> Floats:
    taken = np.empty((len(table), len(columns)))
    for row in range(len(table)):
        for at in range(len(columns)):
            # An unsigned index spares Numba its check for a negative one.
            taken[row, at] = table[row, np.uintp(columns[at])]
    return taken


@kernel
def _scan(to_positive: Floats, to_negative: Floats, most_right: Floats, best: Floats) -> None:
    """A threshold's *lead* is the number of positive bags within it, less that of negative ones."""
    n_negative = to_negative.shape[1]
    for row in range(len(to_positive)):
        lead, threshold = 0, 0.0
        while -lead < n_negative and to_negative[row, -lead] == 0:
            lead -= 1
        for at in range(to_positive.shape[1]):
            # One more positive bag can raise the best lead only by one. It does so if it brings in
            # no more than this many negative bags, those at an equal distance included.
            allowed = at - lead
            if allowed >= n_negative or to_negative[row, allowed] > to_positive[row, at]:
                lead, threshold = lead + 1, to_positive[row, at]
        most_right[row], best[row] = n_negative + lead, abs(threshold)  # never -0.0
