"""The best threshold for each row of distances.

A float64 that is not negative sorts like its bits read as an integer, and does not need its sign
bit. So shifting the bits left makes room for the bag's label and loses nothing. One plain sort then
orders the distances and the labels together, far faster than an argsort.
"""

import numpy as np
from numpy.typing import NDArray

from milcourse.kernels.jit import kernel
from milcourse.kernels.tiles import Floats

Keys = NDArray[np.uint64]

_ONE = np.uint64(1)
_CHUNK_VALUES = 32_768  # the keys of this many distances stay in the processor's cache


def best_thresholds(distances: Floats, positive: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """For each row, how many bags the best threshold labels rightly, and that threshold."""
    right, thresholds = np.empty(len(distances)), np.empty(len(distances))
    labels, n_negative = positive.astype(np.uint64), int(np.sum(~positive))
    step = max(1, _CHUNK_VALUES // len(positive))
    for first in range(0, len(distances), step):
        rows = slice(first, first + step)
        keys = np.left_shift(distances[rows].view(np.uint64), _ONE, order="C")
        keys |= labels
        keys.sort(axis=1)
        _scan(keys, n_negative, right[rows], thresholds[rows].view(np.uint64))
    return right, thresholds


@kernel
def _scan(keys: Keys, n_negative: int, most_right: Floats, threshold_bits: Keys) -> None:
    n_bags = keys.shape[1]
    for row in range(len(keys)):
        # Below every distance, all bags are called negative.
        right = n_negative
        best, best_bits = (right if keys[row, 0] >> _ONE else -1), np.uint64(0)
        for at in range(n_bags):
            key = keys[row, at]
            right += 1 if key & _ONE else -1
            # Equal distances cross the threshold together, so only the last of them counts.
            if right > best and (at == n_bags - 1 or keys[row, at + 1] >> _ONE != key >> _ONE):
                best, best_bits = right, key >> _ONE
        most_right[row], threshold_bits[row] = best, best_bits
