"""A folder of pictures, each cut into a bag of patches."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.utils import gen_batches

from milcourse._checks import check_bytes, check_count
from milcourse._progress import bar_if_slow, progress_bar
from milcourse.bags import Floats, Indices, check_width, checked_table, named
from milcourse.datasets.bag_data import BagData
from milcourse.datasets.patch_features import RING_FEATURES, Pixels, ring_features
from milcourse.datasets.reading.columns import Column, Options
from milcourse.datasets.reading.folder import PICTURE_ENDINGS, list_folder
from milcourse.datasets.reading.pixels import open_picture, picture_bytes, picture_size


def read_image_bags(
    folder: str | os.PathLike[str],
    labels: str | os.PathLike[str] | pd.DataFrame | None = None,
    *,
    patch: int,
    stride: int | None = None,
    features: Callable[[Floats], ArrayLike] | None = None,
    batch_size: int | None = None,
    bag: Column | None = None,
    label: Column | None = None,
    group: Column | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: bool = True,
) -> BagData:
    """Cut each picture in a folder into square patches, which make one bag.

    Pictures are read as they look: turned as their EXIF tag says, on white where they are
    transparent, and as red, green and blue from 0 to 1, whether they are grey or have 16 bits.
    They may differ in size. Patches start at the top left, and only whole ones are kept.

    Parameters
    ----------
    folder : path
        Its PNG, JPEG, TIFF, BMP, GIF and WebP files are read.
    labels : path or DataFrame, optional
        A CSV or Excel sheet with a row for each picture, named with or without its ending. It may
        lie in the folder. Leave it out for new pictures.
    patch : int
        A patch's side, in pixels. Make it about twice as wide as the thing that you look for.
    stride : int, optional
        From one patch to the next, in pixels. By default, a third of ``patch``.
    features : callable, optional
        Takes one patch, of shape (patch, patch, 3), and returns its features. ``np.ravel`` gives
        the pixels. The default has 36 features: the mean, lowest and highest of lightness, two
        colour contrasts and texture, in each of three rings. They are measured from the picture's
        median, and tell things apart by colour and size, not by shape.
    batch_size : int, optional
        Give ``features`` up to this many patches at once, as (n, patch, patch, 3). It then returns
        a row for each. A network is much quicker that way.
    bag, label, group : str or int, optional
        The sheet's columns, by name or by position from 0. By default, those headed ``bag``,
        ``label`` and ``group``. Two columns with other headings are the name and then the label.
    header : bool, optional
        Whether the sheet has a row of column names. Needed only if that is unclear.
    sheet, encoding : str, optional
        Which sheet of a workbook, and the encoding of text that is not UTF-8.
    progress : bool
        Whether to show a progress bar.

    Returns
    -------
    BagData
        Its ``positions`` are the patches' centres as x, y, and its ``files`` the pictures.

    Examples
    --------
    >>> import tempfile
    >>> from PIL import Image
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     Image.new("RGB", (40, 20), "pink").save(f"{folder}/a.png")
    ...     data = read_image_bags(folder, patch=20, stride=10, progress=False)
    >>> data, data.positions[0].tolist()
    (BagData(1 bag, 3 instances, 36 features), [[10.0, 10.0], [20.0, 10.0], [30.0, 10.0]])
    """
    check_count("patch", patch, least=2)
    step = max(patch // 3, 1) if stride is None else check_count("stride", stride)
    if features is not None and not callable(features):
        raise ValueError(f"features must be a function of one patch, not {features!r}.")
    if batch_size is not None:
        check_count("batch_size", batch_size)
    options = Options(bag, label, header=header, sheet=sheet, encoding=encoding, group=group)
    files, bag_ids, y, groups = list_folder(
        Path(folder).expanduser(), PICTURE_ENDINGS, labels, options
    )
    sizes = [_count_patches(path, patch, step) for path in files]
    names = RING_FEATURES
    if features is not None:
        describe = partial(_own_features, features, batch_size, patch)
        width = describe(open_picture(files[0]), np.zeros((1, 2), int), files[0].name).shape[1]
        names = [f"column {at}" for at in range(width)]
    check_bytes("The patches", 8 * sum(sizes) * (len(names) + 6) + max(map(picture_bytes, files)))

    bags, positions = np.split(np.empty((sum(sizes), len(names))), np.cumsum(sizes)[:-1]), []
    for rows, path in zip(bags, progress_bar(files, "Reading", shown=progress), strict=True):
        picture = open_picture(path)
        tops, lefts = (_corners(side, patch, step) for side in picture.levels.shape[:2])
        corners = np.dstack(np.meshgrid(lefts, tops)).reshape(-1, 2)
        if features is None:
            ring_features(picture, tops, lefts, patch, out=rows)
        else:
            for part in bar_if_slow([*gen_batches(len(rows), batch_size or 64)], "Patches"):
                found = describe(picture, corners[part], path.name)
                check_width(found.shape[1], repr(path.name), len(names), repr(files[0].name))
                rows[part] = found
        positions.append(corners + np.float64(patch / 2))
    bags = [named(bag, names if features is None else None, patch) for bag in bags]
    return BagData(bags, y, bag_ids, list(names), groups=groups, positions=positions, files=files)


def _own_features(
    features: Any, batch_size: int | None, patch: int, picture: Pixels, corners: Indices, name: str
) -> Floats:
    patches = [picture.part(y, y + patch, x, x + patch) for x, y in corners]
    found = features(np.array(patches)) if batch_size else map(features, patches)
    rows = [np.ravel(row) for row in found]
    if len(rows) != len(patches):
        raise ValueError(f"features gave {len(rows)} rows for a batch of {len(patches)} patches.")
    return checked_table(rows, f"What features gave for {name!r}")


def _corners(side: int, patch: int, stride: int) -> Indices:
    return np.arange(0, side - patch + 1, stride)


def _count_patches(path: Path, patch: int, stride: int) -> int:
    width, height = picture_size(path)
    if patch > min(width, height):
        raise ValueError(
            f"{path.name!r} is {width} × {height} pixels, so a patch of {patch} does not fit. Use "
            "a smaller patch, or take that picture out."
        )
    return len(_corners(width, patch, stride)) * len(_corners(height, patch, stride))
