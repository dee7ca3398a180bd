"""A folder of pictures, each cut into a bag of patches."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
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
from milcourse.datasets.reading.columns import Column, Options, as_columns, one_or_several
from milcourse.datasets.reading.files import each_file
from milcourse.datasets.reading.folder import PICTURE_ENDINGS, list_folder
from milcourse.datasets.reading.pixels import Size, open_picture, picture_size


def read_image_bags(
    folder: str | os.PathLike[str],
    labels: str | os.PathLike[str] | pd.DataFrame | None = None,
    *,
    patch: int,
    stride: int | None = None,
    features: Callable[[Floats], ArrayLike] | None = None,
    batch_size: int | None = None,
    bag: Column | None = None,
    label: Column | Iterable[Column] | None = None,
    group: Column | None = None,
    drop: str | Iterable[str] = (),
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: bool = True,
) -> BagData:
    """Cut each picture in a folder into square patches, which make one bag.

    Pictures are read as they look: turned as their EXIF tag says, on white where they are
    transparent, and as sRGB from 0 to 1, whatever their depth and their colour profile.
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
        ``label`` may be a list of columns.
    drop : list of str
        Columns of the sheet, such as ``patient``, that should not be asked about as groups.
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
    options = Options(
        bag, one_or_several(label), group, as_columns(drop), None, header, None, sheet, encoding
    )
    files, bag_ids, rows_of_sheet = list_folder(
        Path(folder).expanduser(), PICTURE_ENDINGS, labels, options
    )
    if unknown := [column for column in options.drop if not rows_of_sheet.columns.has(column)]:
        raise ValueError(f"{unknown[0]!r}, given for drop=, is not the name of a sheet's column.")
    sizes = list(each_file(files, partial(_checked_size, patch=patch)))
    counts = [len(_corners(w, patch, step)) * len(_corners(h, patch, step)) for w, h, _ in sizes]
    pictures = each_file(progress_bar(files, "Reading", shown=progress), open_picture)
    names = RING_FEATURES
    if features is not None:
        describe = partial(_own_features, features, batch_size, patch)
        first = next(pictures)
        width = describe(first, np.zeros((1, 2), int), files[0].name).shape[1]
        names, pictures = [f"column {at}" for at in range(width)], chain([first], pictures)
    check_bytes("The patches", 8 * sum(counts) * (len(names) + 6) + max(s.peak for s in sizes))

    bags, positions = np.split(np.empty((sum(counts), len(names))), np.cumsum(counts)[:-1]), []
    for picture, rows, path in zip(pictures, bags, files, strict=True):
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
    return BagData(
        bags,
        rows_of_sheet.labels.y,
        bag_ids,
        list(names),
        label_names=rows_of_sheet.labels.names,
        groups=rows_of_sheet.groups,
        positions=positions,
        files=files,
    )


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


def _checked_size(path: Path, patch: int) -> Size:
    width, height, _ = size = picture_size(path)
    if patch > min(width, height):
        raise ValueError(
            f"{path.name!r} is {width} × {height} pixels, so a patch of {patch} does not fit. Use "
            "a smaller patch, or take that picture out."
        )
    return size
