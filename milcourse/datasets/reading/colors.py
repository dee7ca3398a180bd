"""From the numbers in a picture's file to the picture as it looks: upright, and in sRGB."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.utils import gen_batches

from milcourse.bags import BLOCK, Floats
from milcourse.datasets.patch_features import Pixels
from milcourse.datasets.reading.files import naming_damage

# For each value of EXIF's tag: quarter turns anticlockwise, and whether left and right then swap.
_TURNS = {2: (0, True), 3: (2, False), 4: (2, True), 5: (3, True), 6: (3, False), 7: (1, True)}
_TURNS[8] = 1, False
_SPACES = {1: "gray", 3: "rgb", 4: "cmyk"}  # by their number of bands


class Stored(NamedTuple):
    """A picture that has not been decoded. With ``is_ink``, a larger number is darker."""

    width: int
    height: int
    bytes_per_pixel: int
    decode: Callable[[], Pixels]
    is_ink: bool
    orientation: int
    profile: bytes | None


def check_one_page(path: Path, n_pages: int) -> None:
    if n_pages > 1:
        raise ValueError(f"{path.name!r} has {n_pages} pages or frames. Save each by itself.")


def as_it_looks(decoded: Pixels, stored: Stored, path: Path) -> Pixels:
    levels, white = decoded
    if not (levels.min() >= 0 and levels.max() <= white):
        raise ValueError(
            f"{path.name!r} has values from {levels.min():g} to {levels.max():g}, so its black and "
            "white are unclear. Save it with 8 or 16 bits, or with values from 0 to 1."
        )
    if stored.is_ink or stored.profile:
        with naming_damage(path):
            levels = _recolored(decoded, stored)
    turns, is_mirrored = _TURNS.get(stored.orientation, (0, False))
    levels = np.rot90(levels, turns)
    return Pixels(levels[:, ::-1] if is_mirrored else levels, white)


def _recolored(decoded: Pixels, stored: Stored) -> Any:
    """Grey, or red, green and blue, and then any transparency, in the file's own type of number."""
    levels, white = decoded
    n_colors = 1 if levels.shape[2] < 3 else 4 if stored.is_ink else 3
    result = np.empty((*levels.shape[:2], levels.shape[2] - (n_colors == 4)), levels.dtype)
    for rows in gen_batches(len(levels), 1 + BLOCK // levels[0].size):
        colors = white * _in_srgb(levels[rows, :, :n_colors] / float(white), stored)
        colors = colors if levels.dtype.kind == "f" else colors.round()
        result[rows] = np.dstack([colors, levels[rows, :, n_colors:]])
    return result


def _in_srgb(colors: Floats, stored: Stored) -> Floats:
    from imagecodecs import CMS, cms_profile, cms_transform

    space = _SPACES[colors.shape[2]]
    if space == "gray" and stored.is_ink:
        colors = 1 - colors
    # As a browser does, pass over a profile that is for another kind of colour.
    if not stored.profile or stored.profile[16:20].lower().strip() != space.encode():
        return (1 - colors[..., :3]) * (1 - colors[..., 3:]) if space == "cmyk" else colors
    levels = (65535 * colors).round().astype(np.uint16, order="C")
    rgb = cms_transform(
        levels[..., 0] if space == "gray" else levels,
        stored.profile,
        cms_profile("srgb"),
        colorspace=space,
        outcolorspace="rgb",
        intent=CMS.INTENT.RELATIVE_COLORIMETRIC,
        flags=CMS.FLAGS.NOOPTIMIZE,  # its shortcut loses the faint levels of 16 bits
    )
    return (rgb[..., 1:2] if space == "gray" else rgb) / 65535
