"""One file of features for each bag. Nothing in one is ever unpickled."""

import contextlib
import math
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
import pandas as pd

from milcourse._checks import check_bytes
from milcourse._progress import progress_bar
from milcourse.bags import Floats, check_width, named, pack_named
from milcourse.datasets.bag_data import BagData
from milcourse.datasets.reading.cells import decoded, listed, looks_numeric, naming_damage
from milcourse.datasets.reading.features import feature_matrix
from milcourse.datasets.reading.folder import list_folder, naming
from milcourse.datasets.reading.header import unclear
from milcourse.datasets.reading.plain_table import as_table, find_separator, read_cells
from milcourse.datasets.reading.request import Request, Rows

_ENDINGS = ".npy", ".npz", ".h5", ".hdf5", ".csv"
_COMMENT = re.compile(r"#(?![A-Z/0]+[!?]$|N/A$|#+$)")  # but not a spreadsheet's error
_NO_NAMES = {"nan", "na", "n/a", "inf", "-inf"}  # a row of these is damaged data


class _Stored(NamedTuple):
    """An array that has not been loaded."""

    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    load: Callable[[], Any]


class _Bag(NamedTuple):
    instances: Floats
    positions: Floats | None = None
    columns: list[Any] | None = None


def read_folder(folder: Path, labels: Any, request: Request, progress: bool) -> BagData:
    files, bag_ids, y, groups = list_folder(folder, _ENDINGS, labels, request)
    count = 0
    for n_files, path in enumerate(files, 1):
        with naming(path.name):
            count += _count_numbers(path, request)
        check_bytes(f"The bags of the first {n_files:,} of {len(files):,} files", 8 * count)
    found: list[_Bag] = []
    for path in progress_bar(files, "Reading", shown=progress):
        with naming(path.name):
            found.append((_read_csv if _is_text(path) else _read_arrays)(path, request))
        _check_alike(found[-1], repr(path.name), found[0], repr(files[0].name))
    columns = found[0].columns or range(found[0].instances.shape[1])
    names = [name if isinstance(name, str) else f"column {name}" for name in columns]
    bags, places = (
        [bag.instances for bag in found],
        [b.positions for b in found if b.positions is not None],
    )
    return BagData(
        [named(bag, names) for bag in bags] if names == columns else bags,
        y,
        bag_ids,
        names,
        groups=groups,
        positions=places or None,
        files=files,
    )


def _check_alike(bag: _Bag, name: str, first: _Bag, first_name: str) -> None:
    check_width(bag.instances.shape[1], name, first.instances.shape[1], first_name)
    for ours, theirs in zip(bag.columns or (), first.columns or (), strict=False):
        if ours != theirs:
            raise ValueError(
                f"{name} has the column {ours!r} where {first_name} has {theirs!r}. Give every "
                "file the same header."
            )
    if (bag.positions is None) != (first.positions is None):
        raise ValueError(
            f"Only one of {first_name} and {name} has coords. Give them to all or none."
        )


def _is_text(path: Path) -> bool:
    return path.suffix.lower() == ".csv"


def _count_numbers(path: Path, request: Request) -> int:
    if _is_text(path):
        check_bytes(f"The file {path.name!r}", path.stat().st_size)
        text = decoded(path, request.encoding)
        return text.count(find_separator(text, request)) + text.count("\n")
    with _opened(path) as arrays:
        return sum(math.prod(array.shape) for array in _features_and_coords(arrays))


def _read_arrays(path: Path, request: Request) -> _Bag:
    with _opened(path) as arrays:
        chosen = _features_and_coords(arrays)
        with naming_damage(path):
            loaded = [array.load() for array in chosen]
    instances, *positions = (
        pack_named([array], [name]).instances
        for array, name in zip(loaded, ["the bag", "coords"], strict=False)
    )
    places = positions[0] if positions else None
    if not request.drop:
        return _Bag(instances, places)
    kept = request.kept([""] * instances.shape[1])
    return _Bag(instances[:, kept], places, kept)


def _features_and_coords(arrays: dict[str, _Stored]) -> list[_Stored]:
    tables = [name for name, array in arrays.items() if name != "coords" and len(array.shape) == 2]
    names = ["features"] if "features" in arrays else tables or list(arrays)
    if len(names) != 1:
        raise ValueError(
            f"It is unclear which array holds the features, among [{listed(list(arrays))}]. "
            "Name that one 'features'."
        )
    chosen = [arrays[name] for name in dict.fromkeys([*names, "coords"]) if name in arrays]
    if any(array.dtype.kind not in "biuf" for array in chosen):
        raise ValueError(
            "The array holds text or Python objects, which are never unpickled. Save plain "
            "numbers, as np.asarray(features, dtype=float) gives."
        )
    if len(shape := chosen[0].shape) != 2:
        raise ValueError(f"The shape is {shape}, but a bag is (instances, features). Reshape it.")
    if len(chosen) > 1 and chosen[1].shape != (shape[0], 2):
        raise ValueError(
            f"coords has shape {chosen[1].shape}, but needs an x and a y for each of the "
            f"{shape[0]:,} instances."
        )
    return chosen


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[dict[str, _Stored]]:
    if path.suffix.lower() in (".h5", ".hdf5") and not find_spec("h5py"):
        raise ValueError(
            "HDF5 files need the package h5py. Install it, or use Python 3.14 or older."
        )
    with contextlib.ExitStack() as stack:
        with naming_damage(path):
            if path.suffix.lower() == ".npy":
                arrays = {"features": _stored(stack.enter_context(path.open("rb")))}
            elif path.suffix.lower() == ".npz":
                archive = stack.enter_context(zipfile.ZipFile(path))
                members = [name for name in archive.namelist() if name.endswith(".npy")]
                arrays = {m[:-4]: _stored(stack.enter_context(archive.open(m))) for m in members}
            else:
                import h5py  # here, to keep `import milcourse` quick

                arrays = {
                    name: _Stored(found.shape or (), found.dtype, partial(found.__getitem__, ()))
                    for name, found in stack.enter_context(h5py.File(path, "r")).items()
                    if isinstance(found, h5py.Dataset)
                }
        yield arrays


def _stored(file: IO[bytes]) -> _Stored:
    npy = np.lib.format
    is_first_version = npy.read_magic(file) == (1, 0)
    read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
    shape, _, dtype = read_header(file)
    file.seek(0)
    return _Stored(shape, dtype, partial(npy.read_array, file, allow_pickle=False))


def _read_csv(path: Path, request: Request) -> _Bag:
    cells, separator = read_cells(path, request)
    rows = {n: row for n, row in cells.items() if not _COMMENT.match(row[0])}
    first = next(iter(rows), 0)
    names = rows.pop(first) if rows and _is_header(rows[first], first, request) else []
    if not rows:
        raise ValueError("There are no rows of numbers. A bag needs at least one instance.")
    width = len(names or rows[first])
    for number, row in rows.items():
        if len(row) > width:
            raise ValueError(f"Row {number} has {len(row)} cells, but row {first} has {width}.")
    features = request.features(as_table(rows.values(), width), names or [""] * width)
    matrix = feature_matrix(
        Rows(pd.Series(), pd.Series(), features, list(rows), separator == ";"), request.decimal
    )
    return _Bag(pack_named([matrix], ["the bag"]).instances, None, features.columns.tolist())


def _is_header(row: list[str], number: int, request: Request) -> bool:
    if request.header is not None:
        return request.header
    counting = [str(at) for at in range(len(row))]
    if len(row) > 1 and row == counting:
        raise unclear(number)
    is_pandas = row == ["", *counting[:-1]]  # an index, and columns that have only numbers
    return is_pandas or not any(looks_numeric(cell) or cell.casefold() in _NO_NAMES for cell in row)
