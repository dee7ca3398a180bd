"""TIFF pictures: which kinds are read, and whether a file is whole."""

import contextlib
import logging
import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from milcourse.datasets.patch_features import Pixels
from milcourse.datasets.reading.colors import Stored, check_one_page
from milcourse.datasets.reading.files import kept_log, naming_damage

TIFF_SIGNATURES = b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"
# How many bands hold the colour, by tifffile's names. One more may hold the transparency.
_COLOR_BANDS = {"MINISBLACK": 1, "MINISWHITE": 1, "PALETTE": 1, "RGB": 3, "SEPARATED": 4}
_INKS = "MINISWHITE", "SEPARATED"
_PREMULTIPLIED, _TRANSPARENCY = (1,), (2,)  # as the tag ExtraSamples gives them


@contextlib.contextmanager
def opened_tiff(path: Path) -> Iterator[Stored]:
    import tifffile  # here, to keep `import milcourse` quick

    with kept_log("tifffile") as log, path.open("rb") as file:
        with naming_damage(path):
            tiff = tifffile.TiffFile(file)
            page, n_pages = tiff.pages.first, len(tiff.pages)
            # tifffile only logs a tag that it cannot read, and makes a missing strip black.
            if errors := [record for record in log if record.levelno >= logging.ERROR]:
                raise ValueError(errors[0].getMessage())
            _check_whole(page, path.stat().st_size)
        check_one_page(path, n_pages * page.imagedepth)
        _check_kind(page, path, tifffile.TIFF.DECOMPRESSORS)
        n_bytes = page.samplesperpixel * np.dtype(page.dtype).itemsize
        yield Stored(
            page.imagewidth,
            page.imagelength,
            bytes_per_pixel=8 if _colors(page) == "PALETTE" else n_bytes,
            decode=partial(_levels, page),
            is_ink=_colors(page) in _INKS,
            orientation=page.tags.valueof("Orientation", 1),
            profile=page.iccprofile,
        )


def _check_whole(page: Any, file_size: int) -> None:
    parts = zip(page.dataoffsets, page.databytecounts, strict=True)
    n_whole = sum(0 < start < start + size <= file_size for start, size in parts)
    if n_whole < math.prod(page.chunked):
        raise ValueError("a part of its pixels is missing")


def _name(tag_value: Any) -> str:
    return getattr(tag_value, "name", str(tag_value))


def _colors(page: Any) -> str:
    is_jpeg = _name(page.compression) in ("JPEG", "OJPEG") and page.planarconfig == 1
    is_decoded_as_rgb = is_jpeg and _name(page.photometric) == "YCBCR" and not page.extrasamples
    return "RGB" if is_decoded_as_rgb else _name(page.photometric)


def _check_kind(page: Any, path: Path, compressions: Any) -> None:
    if page.compression not in compressions:
        problem = f"is compressed with {_name(page.compression)}"
    elif _colors(page) not in _COLOR_BANDS:
        problem = f"stores its colours as {_colors(page)}"
    elif page.dtype is None or page.dtype.kind not in "biuf":
        problem = "has an unusual kind of number"
    else:
        has_alpha = tuple(page.extrasamples) in (_PREMULTIPLIED, _TRANSPARENCY)
        if page.samplesperpixel == _COLOR_BANDS[_colors(page)] + has_alpha:
            return
        raise ValueError(
            f"{path.name!r} has {page.samplesperpixel} bands, and not all are marked as colour or "
            "as transparency. Save three as an RGB picture, or make the patches' features "
            "yourself, for read_bags."
        )
    raise ValueError(
        f"{path.name!r} {problem}, which is not read. Save it as an RGB TIFF or a PNG."
    )


def _levels(page: Any) -> Pixels:
    planes = page.asarray(squeeze=False)[:, 0]  # its bands are on the first axis, or on the last
    levels = planes[0] if len(planes) == 1 else np.moveaxis(planes[..., 0], 0, 2)
    levels = levels.astype(np.uint8) if levels.dtype == bool else levels
    white = _white(levels, page.bitspersample)
    if _colors(page) == "PALETTE":
        levels, white = _from_palette(levels, white, page.colormap.T)
    if tuple(page.extrasamples) == _PREMULTIPLIED:  # then the colour only lacks the white behind it
        color, alpha = levels[..., :-1], levels[..., -1:]
        levels = color if _colors(page) in _INKS else np.minimum(color, alpha) + (white - alpha)
    return Pixels(levels, white)


def _white(levels: Any, bits: int | tuple[int, ...]) -> int:
    if levels.dtype.kind == "f":
        return 1
    if isinstance(bits, tuple):  # as in 5, 6 and 5, which tifffile scales up
        return np.iinfo(levels.dtype).max
    white = 2 ** (bits - (levels.dtype.kind == "i")) - 1
    if bits < 32:
        return white
    return next(top for top in (2**8 - 1, 2**16 - 1, white) if levels.max() <= top)


def _from_palette(levels: Any, opaque: int, palette: Any) -> tuple[Any, int]:
    # A palette has 16 bits, but many programs put 8 in its high byte, and some in its low one.
    palette = palette if (palette % 256).any() else palette // 256
    white = 255 if palette.max() < 256 else 65535
    alpha = (levels[..., 1:] * (white / opaque)).round().astype(palette.dtype)
    return np.dstack([palette[levels[..., 0]], alpha]), white
