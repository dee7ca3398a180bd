"""A picture's pixels, as it looks. libvips decodes it, since it knows TIFF and 16-bit colour."""

from pathlib import Path
from typing import Any

import numpy as np

from milcourse._checks import check_bytes
from milcourse.datasets.patch_features import Pixels
from milcourse.datasets.reading.files import naming_damage

_STRIP_BYTES = 10**8
_PHOTOMETRIC_TAG, _WHITE_IS_ZERO = 262, 0


def picture_size(path: Path) -> tuple[int, int]:
    """The width and height, from the file's header. A picture that cannot be read is refused."""
    image = _opened(path)
    check_bytes(
        f"{path.name!r}, of {image.width:,} × {image.height:,} pixels,", picture_bytes(path)
    )
    if (n_pages := image.get_n_pages()) > 1:
        raise ValueError(f"{path.name!r} has {n_pages} pages or frames. Save each by itself.")
    if image.bands > (2 if image.interpretation in ("b-w", "grey16") else 4):
        raise ValueError(
            f"{path.name!r} has {image.bands} bands, which are not red, green and blue. Save three "
            "as an RGB picture, or make the patches' features yourself, for read_bags."
        )
    return image.width, image.height


def picture_bytes(path: Path) -> int:
    """The file, three copies of its pixels, one channel as floats for its median, and a strip."""
    image = _opened(path)
    per_pixel = 3 * image.bands * {"uchar": 1, "ushort": 2}.get(image.format, 8) + 8
    n_pixels = image.width * image.height
    return path.stat().st_size + per_pixel * n_pixels + min(600 * n_pixels, _STRIP_BYTES)


def open_picture(path: Path) -> Pixels:
    from PIL import Image  # here, to keep `import milcourse` quick

    image = _opened(path)
    with naming_damage(path):
        levels = image.autorot().numpy()
        is_inverted = False
        if levels.dtype.kind in "fi" and levels.ndim == 2:  # libvips inverts only unsigned numbers
            with Image.open(path) as stored:
                is_inverted = stored.getexif().get(_PHOTOMETRIC_TAG) == _WHITE_IS_ZERO
    white = 1 if levels.dtype.kind == "f" else np.iinfo(levels.dtype).max
    if white > 2**16:  # 32-bit whole numbers mostly hold a picture of 8 or 16 bits
        white = next(top for top in (2**8 - 1, 2**16 - 1, white) if levels.max() <= top)
    if not (levels.min() >= 0 and levels.max() <= white):
        raise ValueError(
            f"{path.name!r} has values from {levels.min():g} to {levels.max():g}, so its black and "
            "white are unclear. Save it with 8 or 16 bits, or with values from 0 to 1."
        )
    return Pixels(np.atleast_3d(white - levels if is_inverted else levels), white)


def _opened(path: Path) -> Any:
    import pyvips
    from PIL import Image, ImageOps

    with naming_damage(path):
        with path.open("rb") as file:
            is_bmp = file.read(2) == b"BM"
        if not is_bmp:
            # From a source, since libvips would cache a file by its name, and read options in it.
            source = pyvips.Source.new_from_memory(path.read_bytes())
            image = pyvips.Image.new_from_source(source, "", fail_on="truncated")
        if is_bmp or image.interpretation == "cmyk":  # libvips lacks one, and tints the other
            with Image.open(path) as stored:
                upright = ImageOps.exif_transpose(stored).convert("RGBA")
            return pyvips.Image.new_from_array(np.asarray(upright), interpretation="srgb")
    return image
