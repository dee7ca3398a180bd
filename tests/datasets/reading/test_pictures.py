"""Pictures are read as they look, and cut where their positions say."""

import io
import subprocess
import sys
import tracemalloc

import imagecodecs
import numpy as np
import pytest
import tifffile
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image, ImageCms, ImageFile, ImageOps, PngImagePlugin
from sklearn.pipeline import make_pipeline

import milcourse as mc
from milcourse.datasets import patch_features
from milcourse.datasets.reading.pixels import open_picture

RNG = np.random.RandomState(0)
RGB = RNG.randint(256, size=(12, 20, 3)).astype(np.uint8)
GRAY = RGB[..., 0]


def read(folder, labels=None, **options):
    return mc.datasets.read_image_bags(
        folder, labels, **{"patch": 12, "progress": False, **options}
    )


def pixels(folder):
    """Those of the one picture in the folder, from 0 to 255, if it is the size of ``RGB``."""
    data = read(folder, patch=4, stride=4, features=np.ravel)
    return 255 * data.bags[0].reshape(3, 5, 4, 4, 3).swapaxes(1, 2).reshape(12, 20, 3)


@pytest.mark.parametrize(
    ("name", "image"),
    [
        ("a.png", Image.fromarray(GRAY)),
        ("a.PNG", Image.fromarray(GRAY.astype(np.uint16) * 257)),
        ("a.tif", Image.fromarray((GRAY.astype(np.uint16) * 257).astype(">u2"))),
        ("a.tiff", Image.fromarray(GRAY.astype(np.float32) / 255)),
        ("a.bmp", Image.fromarray(GRAY)),
        ("a.tif", Image.fromarray(GRAY.astype(np.int32))),
        ("a.gif", Image.fromarray(GRAY)),
        ("a.tif", Image.fromarray(GRAY).convert("CMYK")),
    ],
)
def test_every_depth_of_gray_reads_alike(tmp_path, name, image):
    image.save(tmp_path / name)
    assert_allclose(pixels(tmp_path), np.dstack([GRAY] * 3), atol=1e-4)


@pytest.mark.parametrize(
    "white", [np.uint8(255), np.uint16(65535), np.uint32(2**32 - 1), np.float32(1)]
)
@pytest.mark.parametrize("kind", ["minisblack", "miniswhite", "rgb"])
def test_a_tiff_reads_as_it_looks(tmp_path, kind, white):
    looks = RGB if kind == "rgb" else GRAY
    stored = (255 - looks if kind == "miniswhite" else looks) / 255 * float(white)
    turned = np.rot90(stored).astype(white.dtype)
    tifffile.imwrite(tmp_path / "a.tif", turned, photometric=kind, extratags=[(274, 3, 1, 6)])
    assert_allclose(pixels(tmp_path), np.broadcast_to(np.atleast_3d(looks), RGB.shape), atol=1.01)


@pytest.mark.parametrize("name", ["a.tif", "a.png"])
def test_faint_16_bit_colour_keeps_its_levels(tmp_path, name):
    (levels := np.full(RGB.shape, 20, np.uint16))[3, 4] = 240
    imagecodecs.imwrite(tmp_path / name, levels)
    assert_allclose(257 * pixels(tmp_path), levels)


def test_a_transparent_level_of_16_bits_is_white(tmp_path):
    Image.fromarray((GRAY > 128).astype(np.uint16) * 257).save(tmp_path / "a.png", transparency=0)
    assert_allclose(pixels(tmp_path)[..., 0], np.where(GRAY > 128, 1, 255))


@pytest.mark.parametrize(
    ("levels", "options", "message"),
    [
        (np.ones((2, 12, 20), np.uint8), {}, "has 2 pages"),
        (np.ones((12, 20, 5), np.uint8), {"planarconfig": "contig"}, "has 5 bands"),
        (np.dstack([RGB, GRAY]), {"photometric": "rgb", "extrasamples": [0]}, "has 4 bands"),
        (RGB, {"photometric": "cielab"}, "stores its colours as CIELAB"),
        (np.full((12, 20), 300, np.float32), {}, "black and white are unclear"),
    ],
)
def test_a_tiff_that_is_not_one_picture_is_refused_for_that(tmp_path, levels, options, message):
    tifffile.imwrite(tmp_path / "a.tif", levels, **{"photometric": "minisblack", **options})
    with pytest.raises(ValueError, match=message):
        read(tmp_path)


def test_a_tiff_may_be_one_strip_of_any_size(tmp_path):
    levels = np.zeros((2700, 2500), np.float64)  # 54 MB
    levels[-1, -1] = 1
    tifffile.imwrite(tmp_path / "a.tif", levels, compression="zstd", rowsperstrip=len(levels))
    assert_array_equal(open_picture(tmp_path / "a.tif").levels[..., 0], levels)


@pytest.mark.parametrize("name", ["a.png", "a.tif", "a.webp"])
def test_a_colour_profile_is_applied(tmp_path, name):
    red_green_blue = [0.68, 0.32, 1, 0.265, 0.69, 1, 0.15, 0.06, 1]  # those of Display P3
    wide = imagecodecs.cms_profile(
        "rgb", whitepoint=[0.3127, 0.329, 1], primaries=red_green_blue, gamma=2.2
    )
    looks = Image.new("RGB", (20, 12), (200, 60, 120))
    stored = ImageCms.profileToProfile(looks, ImageCms.createProfile("sRGB"), io.BytesIO(wide))
    assert np.abs(np.subtract(stored, looks, dtype=int)).max() > 10
    stored.save(tmp_path / name, icc_profile=wide, lossless=True)
    assert_allclose(pixels(tmp_path), looks, atol=1.01)


def test_a_cameras_second_frame_is_no_page(tmp_path):
    first, second = (Image.new("RGB", (20, 12), color) for color in ("white", "black"))
    first.save(tmp_path / "a.jpg", "MPO", save_all=True, append_images=[second])
    assert_allclose(pixels(tmp_path), 255)


@pytest.mark.parametrize("features", [None, np.ravel])
def test_each_file_is_decoded_once(tmp_path, monkeypatch, features):
    for name in "ab":
        Image.fromarray(RGB).save(tmp_path / f"{name}.png")
    decode, calls = imagecodecs.png_decode, []
    monkeypatch.setattr(imagecodecs, "png_decode", lambda data: calls.append(1) or decode(data))
    monkeypatch.setattr(PngImagePlugin.PngImageFile, "load", lambda _: calls.append(1))
    read(tmp_path, features=features)
    assert len(calls) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
def test_a_forked_process_reads_after_its_parent_has(tmp_path):
    for name in "a.png", "b.jpg", "c.tif":
        Image.fromarray(RGB).save(tmp_path / name)
    code = (
        "import multiprocessing, sys, milcourse as mc\n"
        "def count(): return len(mc.datasets.read_image_bags(sys.argv[1], patch=12).bags)\n"
        "print(count(), multiprocessing.get_context('fork').Pool(1).apply(count))"
    )
    done = subprocess.run([sys.executable, "-c", code, tmp_path], capture_output=True, timeout=120)
    assert done.stdout.split() == [b"3", b"3"]


def test_other_pictures_are_read_or_named(tmp_path):
    for name in "a.png", "b.jfif", "c.ppm":
        Image.fromarray(RGB).save(tmp_path / name)
    with pytest.warns(UserWarning, match="Not read as a bag: 'c.ppm'"):
        assert read(tmp_path).bag_ids == ["a", "b"]


def test_strips_change_no_feature_and_bound_the_memory(tmp_path, monkeypatch):
    Image.fromarray(RNG.randint(256, size=(200, 150, 3)).astype(np.uint8)).save(tmp_path / "a.png")
    found, peaks = [], []
    for n_patches in 10**6, 100:
        monkeypatch.setattr(patch_features, "_STRIP_PATCHES", n_patches)
        monkeypatch.setattr(patch_features, "_STRIP_PIXELS", 20 * n_patches)
        tracemalloc.start()
        found.append(read(tmp_path, patch=8).bags[0])
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert_allclose(*found, atol=1e-12)
    assert peaks[1] < 4 * found[1].nbytes < peaks[0] / 5


def test_what_is_transparent_is_white(tmp_path):
    opaque = GRAY > 128
    Image.fromarray(np.dstack([RGB, 255 * opaque]).astype(np.uint8)).save(tmp_path / "a.png")
    assert_allclose(pixels(tmp_path), np.where(opaque[..., None], RGB, 255))


@pytest.mark.parametrize("name", ["a.png", "a.tif", "a.webp"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_turned_as_its_tag_says(tmp_path, name, orientation):
    (stored := Image.fromarray(RGB)).getexif()[0x0112] = orientation
    stored.save(tmp_path / name, exif=stored.getexif(), lossless=True)
    assert_array_equal(open_picture(tmp_path / name).levels, ImageOps.exif_transpose(stored))


def test_positions_are_centres_and_a_function_cannot_spoil_the_next_patch(tmp_path):
    def corner(patch):
        value, patch[:] = patch[0, 0, 0], 0
        return value

    Image.fromarray(RGB).save(tmp_path / "a.png")
    data = read(tmp_path, patch=8, stride=3, features=corner)
    assert data.positions[0].tolist() == [[x + 4, y + 4] for y in (0, 3) for x in range(0, 13, 3)]
    assert_allclose(255 * data.bags[0].ravel(), GRAY[0:4:3, 0:13:3].ravel())


def test_features_in_batches_are_those_of_single_patches(tmp_path):
    Image.fromarray(RGB).save(tmp_path / "a.png")
    sizes = []

    def means(patches):
        sizes.append(len(patches))
        return patches.mean(axis=(1, 2))

    data = read(tmp_path, patch=8, stride=3, features=means, batch_size=4)
    singly = read(tmp_path, patch=8, stride=3, features=lambda patch: patch.mean(axis=(0, 1)))
    assert_allclose(data.bags[0], singly.bags[0])
    assert sizes == [1, 4, 4, 2]
    with pytest.raises(ValueError, match="gave 1 rows for a batch of 4"):
        read(tmp_path, patch=8, features=lambda patches: patches[:1], batch_size=4)


@pytest.mark.parametrize("patch", [5, 12, 36])
def test_the_default_features_find_a_spot_at_the_centre_under_any_lamp(tmp_path, patch):
    for name, lamp in ("dim", 100), ("bright", 200):
        picture = np.full((3 * patch, 4 * patch), lamp, dtype=np.uint8)
        picture[patch + patch // 2, 2 * patch + patch // 2] -= 90
        Image.fromarray(picture).save(tmp_path / f"{name}.png")
    data = read(tmp_path, patch=patch, stride=patch)
    assert_allclose(*data.bags, atol=1e-12)
    darkest = data.bags[0][:, data.feature_names.index("lightness centre lowest")]
    assert darkest.nonzero()[0].tolist() == [6]
    assert darkest[6] == pytest.approx(-90 / 255 / max(patch // 12, 1) ** 2)
    colors = [at for at, name in enumerate(data.feature_names) if "-" in name]
    assert not data.bags[0][:, colors].any()  # not even rounding, which a scaler would magnify


def test_the_default_features_ignore_a_quarter_turn(tmp_path):
    for turns in range(2):
        Image.fromarray(np.rot90(RGB[:, :12], turns)).save(tmp_path / f"{turns}.png")
    assert_allclose(*read(tmp_path).bags, atol=1e-12)


def test_picture_labels_alone_teach_where_the_spot_is(tmp_path):
    rng, places, rows = np.random.RandomState(0), {}, []
    for at in range(30):
        picture = rng.randint(180, 220, size=(48, 60, 3)).astype(np.uint8)
        if at % 2:
            places[at] = x, y = rng.randint(8, [52, 40])
            picture[y - 2 : y + 2, x - 2 : x + 2] = 120, 60, 160
        Image.fromarray(picture).save(tmp_path / f"{at}.png")
        rows.append(f"{at},{at % 2}\n")
    (tmp_path / "labels.csv").write_text("".join(rows))
    data = read(tmp_path, "labels.csv")
    model = make_pipeline(mc.BagScaler(), mc.AttentionMIL(n_steps=200, random_state=0))
    table = data.witness_table(model.fit(data.bags[:20], data.y[:20]))[20:]
    assert_array_equal(table["predicted"], table["label"])
    misses = table[["x", "y"]].to_numpy()[1::2] - [places[at] for at in range(21, 30, 2)]
    assert np.abs(misses).max() <= 8


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"patch": 13}, "'a.png' is 20 × 12 pixels, so a patch of 13 does not fit"),
        ({"stride": 0}, "stride must be"),
        ({"features": "pixels"}, "must be a function"),
        ({"features": lambda patch: [np.nan]}, "'a.png' has nan at row 0"),
        ({"features": lambda patch: patch[patch > 0.5]}, "'a.png' has rows of unequal length"),
    ],
)
def test_bad_options_are_named(tmp_path, options, message):
    Image.fromarray(RGB).save(tmp_path / "a.png")
    with pytest.raises(ValueError, match=message):
        read(tmp_path, **options)


@pytest.mark.parametrize("length", [0, 30, 300])
def test_every_damaged_picture_is_named(tmp_path, monkeypatch, length):
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", True)  # as many programs set it
    for name in "a.bmp", "b.png":
        Image.fromarray(RGB).save(path := tmp_path / name)
        path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(ValueError, match=r"'a\.bmp' is cut short.*\n'b\.png' is cut short"):
        read(tmp_path)


def test_too_many_patches_are_refused_before_any_picture_is_decoded(tmp_path, monkeypatch):
    Image.new("L", (500, 500)).save(path := tmp_path / "a.png")
    path.write_bytes(path.read_bytes()[:100])
    monkeypatch.setenv("MILCOURSE_MAX_GB", "0.15")
    with pytest.raises(ValueError, match=r"The patches would take"):
        read(tmp_path, stride=1)
