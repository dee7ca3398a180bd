"""A picture's pixels, as it looks. tifffile decodes TIFF, libpng PNG, and Pillow the others."""

import contextlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from milcourse._checks import check_bytes
from milcourse.datasets.patch_features import Pixels
from milcourse.datasets.reading.colors import Stored, as_it_looks, check_one_page
from milcourse.datasets.reading.files import kept_log, naming_damage
from milcourse.datasets.reading.tiff import TIFF_SIGNATURES, opened_tiff

_STRIP_BYTES = 10**8
_ORIENTATION_TAG = 274


class Size(NamedTuple):
    """``peak`` is the most bytes that reading the picture and describing its patches can take."""

    width: int
    height: int
    peak: int


def picture_size(path: Path) -> Size:
    """From the file's header alone. A kind of picture that cannot be read is refused here."""
    with _opened(path) as stored:
        return _size(path, stored)


def open_picture(path: Path) -> Pixels:
    with _opened(path) as stored:
        _size(path, stored)
        with naming_damage(path):
            levels = stored.decode()
    return as_it_looks(levels, stored, path)


def _size(path: Path, stored: Stored) -> Size:
    n_pixels = stored.width * stored.height
    per_pixel = 3 * stored.bytes_per_pixel + 8  # three copies, and one channel as floats
    peak = path.stat().st_size + per_pixel * n_pixels + min(600 * n_pixels, _STRIP_BYTES)
    check_bytes(f"{path.name!r}, of {stored.width:,} × {stored.height:,} pixels,", peak)
    return Size(stored.width, stored.height, peak)


def _opened(path: Path) -> contextlib.AbstractContextManager[Stored]:
    with path.open("rb") as file:
        is_tiff = file.read(4) in TIFF_SIGNATURES
    return opened_tiff(path) if is_tiff else _opened_by_pillow(path)


@contextlib.contextmanager
def _opened_by_pillow(path: Path) -> Iterator[Stored]:
    from PIL import Image  # here, to keep `import milcourse` quick

    with _strict_pillow(), path.open("rb") as file:
        with naming_damage(path):
            image = Image.open(file, formats=["PNG", "JPEG", "BMP", "GIF", "WEBP"])
            # The further frames of a camera's JPEG are its preview and its map of depth or gain.
            n_frames = 1 if image.format == "MPO" else getattr(image, "n_frames", 1)
            tags = Image.Image.getexif(image)  # a PNG's own method would decode the pixels
        check_one_page(path, n_frames)
        is_png = image.format == "PNG"
        yield Stored(
            *image.size,
            bytes_per_pixel=8 if is_png else 4,
            decode=partial(_png_levels, path) if is_png else partial(_levels, image),
            is_ink=image.mode == "CMYK",
            orientation=tags.get(_ORIENTATION_TAG, 1),
            profile=image.info.get("icc_profile"),
        )


@contextlib.contextmanager
def _strict_pillow() -> Iterator[None]:
    """A program may have told Pillow to fill in a cut file. And our own limit on size applies."""
    from PIL import Image, ImageFile

    before = ImageFile.LOAD_TRUNCATED_IMAGES, Image.MAX_IMAGE_PIXELS
    ImageFile.LOAD_TRUNCATED_IMAGES, Image.MAX_IMAGE_PIXELS = False, None
    try:
        yield
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES, Image.MAX_IMAGE_PIXELS = before


def _levels(image: Any) -> Pixels:
    if image.has_transparency_data:
        image = image.convert("RGBA")
    elif image.mode not in ("L", "RGB", "CMYK"):
        image = image.convert("RGB")
    return Pixels(np.atleast_3d(image), 255)


def _png_levels(path: Path) -> Pixels:
    """Pillow would keep only 8 bits of 16-bit colour."""
    from imagecodecs import png_decode

    with kept_log(
        "imagecodecs"
    ):  # libpng's warnings are of harmless things, and damage is an error
        levels = png_decode(path.read_bytes())
    return Pixels(np.atleast_3d(levels), np.iinfo(levels.dtype).max)
