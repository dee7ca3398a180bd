"""The float32 coordinates in which the screen estimates distances.

A frame centres and scales the instances. It may also project them on a few leading axes, and keep
the length of what is left as one more coordinate. Two remainders are at least as far apart as their
lengths are, so distances in such a frame are lower bounds, whatever the axes.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from milcourse.kernels.jit import inexact_kernel, kernel
from milcourse.kernels.tiles import Floats, Indices

Singles = NDArray[np.float32]

LANES = 16
_WIDTHS = 32, 22, 16, 12, 8


@dataclass(frozen=True, eq=False)
class Frame:
    """``axes`` has an orthonormal row for each leading axis."""

    center: Floats
    scale: float
    axes: Floats | None = None

    @property
    def width(self) -> int:
        return len(self.center) if self.axes is None else len(self.axes) + 1


class Tiles(NamedTuple):
    """Rows (−2y, ‖y‖²) as (tile, coordinate, lane). ``order`` says which row each lane has."""

    order: Indices
    whole: Singles
    projected: Singles


@dataclass(eq=False)
class Rounded:
    """Rows (x, ‖x‖²), before and after the projection. Without one, ``projected`` is empty."""

    whole: Singles
    projected: Singles

    @cached_property
    def radius(self) -> float:
        return float(self.whole[:, -1].max()) ** 0.5

    @cached_property
    def tiles(self) -> Tiles:
        order = np.arange(len(self.whole))
        if len(self.projected):
            # Similar rows share a tile, since they have the same few candidates for their nearest.
            order = cKDTree(self.projected[:, :7], LANES).tree.indices
        return Tiles(order, _tiles(self.whole, order), _tiles(self.projected, order))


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
    sample = sample.clip(-10, 10)  # or an outlier could overflow below
    axes = sample[:: max(len(sample) // widths[0], 1)][: widths[0] - 1]
    for _ in range(3):  # subspace iteration, without BLAS, whose threads would spin beside ours
        pulled = np.einsum("ik,if->fk", np.einsum("if,kf->ik", sample, axes), sample)
        axes = np.ascontiguousarray(np.linalg.qr(pulled).Q.T)
    return [replace(whole, axes=axes[: width - 1]) for width in widths]


def rounded(instances: Floats, frame: Frame) -> Rounded:
    axes = np.empty((0, len(frame.center))) if frame.axes is None else frame.axes
    return Rounded(*_rows(instances, frame.center, frame.scale, axes))


def _sample(instances: Floats, n_rows: int) -> Floats:
    return instances[:: 1 + len(instances) // n_rows]


@inexact_kernel
def _rows(instances: Floats, center: Floats, scale: float, axes: Floats) -> tuple[Singles, Singles]:
    whole = np.empty((len(instances), len(center) + 1), dtype=np.float32)
    projected = np.empty((len(instances) if len(axes) else 0, len(axes) + 2), dtype=np.float32)
    x, along = np.empty(len(center)), np.empty(len(axes) + 1)
    for i in range(len(instances)):
        for f in range(len(x)):
            x[f] = (instances[i, f] - center[f]) * scale
        _round(x, whole, i)
        if len(axes):
            remainder = _dot(x, x)
            for k in range(len(axes)):
                along[k] = _dot(x, axes[k])
                remainder -= along[k] ** 2
            along[-1] = np.sqrt(max(remainder, 0.0))
            _round(along, projected, i)
    return whole, projected


@inexact_kernel
def _dot(x: Floats, y: Floats) -> float:
    total = 0.0
    for f in range(len(x)):
        total += x[f] * y[f]
    return total


@inexact_kernel
def _round(x: Floats, rows: Singles, i: int) -> None:
    square = 0.0
    for f in range(len(x)):
        rows[i, f] = value = np.float32(x[f])
        square += np.float64(value) * np.float64(value)
    rows[i, -1] = square


@kernel
def _tiles(rows: Singles, order: Indices) -> Singles:
    """The lanes that are left over hold zeros. A kernel makes this, since NumPy aligns less."""
    tiles = np.zeros((-(-len(rows) // LANES), rows.shape[1], LANES), dtype=np.float32)
    for at in range(len(rows)):
        i, tile, lane = order[at], at // LANES, at % LANES
        for f in range(rows.shape[1] - 1):
            tiles[tile, f, lane] = -2 * rows[i, f]
        tiles[tile, -1, lane] = rows[i, -1]
    return tiles
