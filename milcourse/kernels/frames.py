"""The float32 coordinates in which the screen estimates distances.

A frame centres and scales the instances. It may also project them on a few leading axes, and keep
the length of what is left as one more coordinate. Two remainders are at least as far apart as their
lengths are, so distances in such a frame are lower bounds, whatever the axes.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from milcourse.kernels.jit import inexact_kernel, kernel
from milcourse.kernels.tiles import Floats

Singles = NDArray[np.float32]

LANES = 32
ROWS = 6
_WIDTHS = 48, 32, 22, 16, 12, 8


@dataclass(frozen=True, eq=False)
class Frame:
    """``axes`` has an orthonormal row for each leading axis."""

    center: Floats
    scale: float
    axes: Floats | None = None

    @property
    def width(self) -> int:
        return len(self.center) if self.axes is None else len(self.axes) + 1


class Rounded(NamedTuple):
    """Instances in a frame, as each side of the screen's product needs them; their largest norm.

    ``whole`` has them before they were projected, and is empty if they were not.
    """

    blocks: Singles
    tiles: Singles
    radius: float
    whole: Singles


def whole_frame(instances: Floats) -> Frame:
    """A centre and a scale that bring typical instances near to 0. Any would be correct."""
    sample = _sample(instances, 128)
    center = sample.mean(axis=0)
    # Scaling up by more would magnify float64's own underflow beyond the screen's bound.
    return Frame(center, 1 / max(float(np.abs(sample - center).max()), 1e-100))


def projected_frames(instances: Floats, whole: Frame) -> list[Frame]:
    """Frames on about the leading principal components of a sample, the widest first."""
    widths = [width for width in _WIDTHS if 3 * width <= whole.width + 8]
    sample = (_sample(instances, max(256, len(instances) // 100)) - whole.center) * whole.scale
    axes = sample[:: max(len(sample) // widths[0], 1)][: widths[0] - 1]
    for _ in range(3):  # subspace iteration, without BLAS, whose threads would spin beside ours
        pulled = np.einsum("ik,if->fk", np.einsum("if,kf->ik", sample, axes), sample)
        axes = np.ascontiguousarray(np.linalg.qr(pulled).Q.T)
    return [replace(whole, axes=axes[: width - 1]) for width in widths]


def rounded(instances: Floats, frame: Frame) -> Rounded:
    """All are padded to whole blocks, with zeros. Kernels make them, since NumPy aligns less."""
    if frame.axes is None:
        return Rounded(*_sides(instances, frame.center, frame.scale), np.empty((0, 0), np.float32))
    coordinates, whole = _projected(instances, frame.center, frame.scale, frame.axes)
    return Rounded(*_sides(coordinates, np.zeros(frame.width), 1.0), whole)


def _sample(instances: Floats, n_rows: int) -> Floats:
    return instances[:: 1 + len(instances) // n_rows]


@inexact_kernel
def _projected(
    instances: Floats, center: Floats, scale: float, axes: Floats
) -> tuple[Floats, Singles]:
    whole = np.zeros((len(instances), -(-len(center) // LANES) * LANES), dtype=np.float32)
    coordinates, rest = np.empty((len(instances), len(axes) + 1)), np.empty(len(center))
    for i in range(len(instances)):
        for f in range(len(rest)):
            whole[i, f] = rest[f] = (instances[i, f] - center[f]) * scale
        for k in range(len(axes)):
            along = 0.0
            for f in range(len(rest)):
                along += rest[f] * axes[k, f]
            for f in range(len(rest)):
                rest[f] -= along * axes[k, f]
            coordinates[i, k] = along
        square = 0.0
        for f in range(len(rest)):
            square += rest[f] * rest[f]
        coordinates[i, len(axes)] = np.sqrt(square)
    return coordinates, whole


@kernel
def _sides(instances: Floats, center: Floats, scale: float) -> tuple[Singles, Singles, float]:
    (n, n_features), largest = instances.shape, 0.0
    blocks = np.zeros((-(-n // ROWS), n_features + 2, ROWS), dtype=np.float32)
    tiles = np.zeros((-(-n // LANES), n_features + 2, LANES), dtype=np.float32)
    for i in range(len(instances)):
        block, row, tile, lane, square = i // ROWS, i % ROWS, i // LANES, i % LANES, 0.0
        for f in range(n_features):
            value = np.float32((instances[i, f] - center[f]) * scale)
            blocks[block, f, row], tiles[tile, f, lane] = -2 * value, value
            square += np.float64(value) * np.float64(value)
        blocks[block, n_features, row], tiles[tile, n_features, lane] = square, 1
        blocks[block, n_features + 1, row], tiles[tile, n_features + 1, lane] = 1, square
        largest = max(largest, square)
    return blocks, tiles, np.sqrt(largest)
