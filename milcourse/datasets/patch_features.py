"""The default features of a patch: colour and texture, in rings from its centre outwards.

A small thing has a centre unlike its surroundings, and the edge of a large thing does not. Rings
keep that, and ignore which way the thing is turned, so that few bags are enough to learn from.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import gen_batches

from milcourse._progress import bar_if_slow
from milcourse.bags import Floats, Indices

_CELLS = 12  # a patch is first shrunk to this many cells a side
_STRIP_PIXELS, _STRIP_PATCHES = 2**18, 2000
_CHANNELS = "lightness", "red-green", "yellow-blue", "texture"
_RINGS = "centre", "middle", "rim"
_SUMMARIES: dict[str, Any] = {"mean": np.mean, "lowest": np.min, "highest": np.max}

RING_FEATURES = [f"{c} {r} {s}" for r in _RINGS for s in _SUMMARIES for c in _CHANNELS]


class Pixels(NamedTuple):
    """A picture in its file's own numbers, as (height, width, bands), which take little room."""

    levels: NDArray[Any]
    white: float

    def part(self, top: int = 0, bottom: Any = None, left: int = 0, right: Any = None) -> Floats:
        """Red, green and blue from 0 to 1, on white where the picture is transparent."""
        values = self.levels[top:bottom, left:right].astype(float) / self.white
        if values.shape[2] in (2, 4):
            values = 1 - (1 - values[..., :-1]) * values[..., -1:]
        return values.repeat(3, axis=2) if values.shape[2] == 1 else values


def ring_features(picture: Pixels, tops: Indices, lefts: Indices, patch: int, out: Floats) -> None:
    """Fill a row for each patch, in reading order. It works on one strip at a time."""
    medians = [_median(picture, channel) for channel in _CHANNELS]  # lamps and stains differ
    features = out.reshape(len(tops), len(lefts), len(RING_FEATURES))
    stride = np.ptp(tops[:2]) or 1
    n_rows = min(_STRIP_PATCHES // len(lefts), _STRIP_PIXELS // (stride * picture.levels.shape[1]))
    for rows in bar_if_slow([*gen_batches(len(tops), int(max(n_rows, 1)))], "Strips"):
        top, bottom = tops[rows][0], tops[rows][-1] + patch
        channels = np.dstack([_channel(picture, name, top, bottom) for name in _CHANNELS])
        cells = _shrunk(channels - medians, tops[rows] - top, lefts, patch)
        features[rows] = _by_ring(cells).reshape(-1, *features.shape[1:])


def _by_ring(cells: Floats) -> Floats:
    offsets = np.abs(np.arange(_CELLS) - (_CELLS - 1) / 2)
    reach = np.hypot(*np.ix_(offsets, offsets))
    rings = np.minimum(reach * 2 * len(_RINGS) // _CELLS, len(_RINGS) - 1)
    by_ring = (cells[:, rings == ring] for ring in range(len(_RINGS)))
    return np.hstack([summary(own, axis=1) for own in by_ring for summary in _SUMMARIES.values()])


def _channel(picture: Pixels, name: str, top: int, bottom: int) -> Floats:
    above = min(top, 1)  # texture needs a row on either side
    red, green, blue = np.moveaxis(picture.part(top - above, bottom + 1), 2, 0)
    if name == "red-green":
        values = red - green
    elif name == "yellow-blue":
        values = (red + green) / 2 - blue
    else:
        lightness = (red + green + blue) / 3
        values = lightness if name == "lightness" else np.hypot(*np.gradient(lightness))
    return values[above : above + bottom - top]


def _median(picture: Pixels, channel: str) -> float:
    values = np.empty_like(picture.levels[..., 0], float, order="C")
    for rows in gen_batches(len(values), 1 + _STRIP_PIXELS // values.shape[1]):
        values[rows] = _channel(picture, channel, rows.start, rows.stop)
    return float(np.median(values, overwrite_input=True))


def _shrunk(channels: Floats, tops: Indices, lefts: Indices, patch: int) -> Floats:
    """The mean of each cell, as (patch, row, column, channel), from running sums."""
    firsts = np.arange(_CELLS) * patch // _CELLS
    ends = np.maximum(np.arange(1, _CELLS + 1) * patch // _CELLS, firsts + 1)
    for corners in tops, lefts:
        sums = np.cumsum(np.insert(channels, 0, 0, axis=0), axis=0)
        cells = (
            sums[np.add.outer(corners, ends).ravel()] - sums[np.add.outer(corners, firsts).ravel()]
        )
        channels = (cells / np.tile(ends - firsts, len(corners))[:, None, None]).swapaxes(0, 1)
    by_patch = channels.reshape(len(tops), _CELLS, len(lefts), _CELLS, -1).swapaxes(1, 2)
    return by_patch.reshape(len(tops) * len(lefts), _CELLS, _CELLS, -1)
