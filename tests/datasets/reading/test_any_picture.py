"""Random pictures in each format, depth and compression: the same pixels, or a refusal."""

import io
from itertools import product

import imagecodecs
import numpy as np
import pytest
import tifffile
from PIL import Image

from milcourse.datasets.reading.pixels import open_picture

LOSSLESS = [None, "lzw", "deflate", "adobe_deflate", "packbits", "zstd", "lzma", "lerc"]
DEPTHS = {"u1": 255, "u2": 65535, "i2": 32767, "u4": 2**32 - 1, "f2": 1, "f4": 1, "f8": 1}
LOSSY = 0.06


def smooth(rng, n_bands):
    """From 0 to 1. Lossy formats keep such a picture nearly as it is."""
    rows, columns = np.mgrid[: rng.randint(17, 40), : rng.randint(17, 40)]
    waves = rng.uniform(-0.04, 0.04, (2, n_bands))
    angles = rows[..., None] * waves[0] + columns[..., None] * waves[1] + rng.rand(n_bands) * 6
    return 0.5 + 0.45 * np.sin(angles)


def on_white(values, kind):
    if kind in ("LA", "RGBA"):
        return values[..., :-1] * values[..., -1:] + 1 - values[..., -1:]
    if kind == "CMYK":
        return (1 - values[..., :3]) * (1 - values[..., 3:])
    return 1 - values if kind == "ink" else values


def as_levels(values, depth, white=None):
    scaled = values * (white or DEPTHS[depth])
    return (scaled if depth[0] == "f" else scaled.round()).astype(depth)


def tiff(levels, **options):
    if levels.shape[2] == 1:
        levels, options["planarconfig"] = levels[..., 0], None
    elif options.get("planarconfig") == "separate":
        levels = np.moveaxis(levels, 2, 0)
    tifffile.imwrite(file := io.BytesIO(), levels, **options)
    return file.getvalue()


def by_tifffile(rng):
    kinds = {"L": (1, "minisblack"), "ink": (1, "miniswhite"), "LA": (2, "minisblack")}
    kinds |= {"RGB": (3, "rgb"), "RGBA": (4, "rgb"), "CMYK": (4, "separated")}
    for compression, depth, kind in product(LOSSLESS, DEPTHS, kinds):
        if compression == "lerc" and depth == "f2":
            continue  # it cannot be written
        values = smooth(rng, kinds[kind][0])
        options = {
            "planarconfig": rng.choice(["contig", "separate"]),
            "byteorder": "<" if compression == "lerc" else rng.choice(["<", ">"]),
            "bigtiff": rng.rand() < 0.3,
            "predictor": compression in ("lzw", "deflate", "zstd") and rng.rand() < 0.5,
            **[{}, {"rowsperstrip": 5}, {"tile": (16, 16)}][rng.randint(3)],
        }
        looks = on_white(values, kind)
        if kind.endswith("A"):
            options["extrasamples"] = [rng.choice(["assocalpha", "unassalpha"])]
            values[..., :-1] *= values[..., -1:] if "assocalpha" in options["extrasamples"] else 1
        options |= {"photometric": kinds[kind][1], "compression": compression}
        tolerance = {"u1": 0.006, "f2": 0.002}.get(depth, 1e-4)
        yield tiff(as_levels(values, depth), **options), looks, tolerance
    for compression in "jpeg", "webp", "png", "jpeg2000", "jpegxl", "jpegxr":
        values = smooth(rng, 3)
        yield (
            tiff(as_levels(values, "u1"), photometric="rgb", compression=compression),
            values,
            LOSSY,
        )
    values = smooth(rng, 1)
    yield tiff(values > 0.5, photometric="miniswhite"), values <= 0.5, 0
    palette, levels = rng.randint(2**16, size=(3, 256)).astype("u2"), as_levels(values, "u1")
    yield tiff(levels, colormap=palette), palette.T[levels[..., 0]] / 65535, 1e-9


def by_libpng(rng):
    for depth, kind in product(["u1", "u2"], ["L", "LA", "RGB", "RGBA"]):
        levels = as_levels(smooth(rng, len(kind)), depth)
        yield imagecodecs.png_encode(levels), on_white(levels / DEPTHS[depth], kind), 1e-9


def by_pillow(rng):
    modes = ["1", "L", "LA", "P", "RGB", "RGBA"]
    compressions = ["raw", "tiff_lzw", "tiff_adobe_deflate", "packbits"]
    forms = [
        *(("TIFF", m, {"compression": c}) for m, c in product([*modes, "CMYK"], compressions)),
        *(("TIFF", "1", {"compression": c}) for c in ("group3", "group4", "tiff_ccitt")),
        *(("TIFF", mode, {"compression": "jpeg"}) for mode in ("L", "RGB", "YCbCr", "CMYK")),
        *(("PNG", mode, {}) for mode in modes),
        ("PNG", "P", {"transparency": 3}),
        *(("BMP", mode, {}) for mode in ("1", "L", "P", "RGB")),
        *(("GIF", mode, {"interlace": i}) for mode, i in product("LP", (False, True))),
        *(("JPEG", m, {"progressive": p}) for m, p in product(["L", "RGB", "CMYK"], (False, True))),
        *(("WEBP", m, {"lossless": b}) for m, b in product(["RGB", "RGBA"], (False, True))),
    ]
    for form, mode, options in forms:
        image = Image.fromarray(as_levels(smooth(rng, 4), "u1"))
        image = (image if "A" in mode else image.convert("RGB")).convert(mode)
        image.save(file := io.BytesIO(), form, **options)
        image.info |= {"transparency": 3} if "transparency" in options else {}
        is_lossy = form == "JPEG" or "jpeg" in options.values() or options.get("lossless") is False
        looks = on_white(np.asarray(image.convert("RGBA")) / 255, "RGBA")
        yield file.getvalue(), looks, LOSSY if is_lossy else 1e-9


@pytest.mark.parametrize("pictures", [by_tifffile, by_libpng, by_pillow])
def test_whole_and_cut(tmp_path, pictures):
    rng, path = np.random.RandomState(0), tmp_path / "a.tif"

    def read(content):
        path.write_bytes(content)
        return open_picture(path).part()

    for number, (content, looks, tolerance) in enumerate(pictures(rng)):
        assert np.abs((whole := read(content)) - looks).max() <= tolerance, number
        n_refused = 0
        for end in len(content) // 2, len(content) - 1, *rng.randint(len(content), size=3):
            try:
                cut = read(content[:end])
            except ValueError as error:
                assert "'a.tif' is cut short" in str(error)
                n_refused += 1
            else:
                assert np.array_equal(cut, whole), (number, end)
        assert n_refused
