"""One file of features for each bag. Nothing in one is ever unpickled."""

import contextlib
import math
import zipfile
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from milcourse._checks import check_bytes, check_size
from milcourse._progress import progress_bar
from milcourse._wording import listed
from milcourse.bags import Floats, check_width, checked_table, pack_bags
from milcourse.datasets.bag_data import BagData
from milcourse.datasets.projection import Projection
from milcourse.datasets.reading.columns import Columns, Options
from milcourse.datasets.reading.files import ANOTHER_LAYOUT, each_file, naming_damage
from milcourse.datasets.reading.folder import list_folder
from milcourse.datasets.reading.grouping import bag_data, given_names
from milcourse.datasets.reading.header import Kind
from milcourse.datasets.reading.leaks import check_features, check_no_label_column, outline
from milcourse.datasets.reading.numbers import feature_matrix
from milcourse.datasets.reading.sheet import Sheet
from milcourse.datasets.reading.tables import checked_ending, read_table

_ENDINGS = ".npy", ".npz", ".h5", ".hdf5", ".csv"
_SIDES = "patch_size_level0", "patch_size", "tile_size_um"  # of TRIDENT, CLAM and STAMP
_SAMPLE_FILES, _SAMPLE_ROWS = 50, 20_000


class _Stored(NamedTuple):
    """An array that has not been loaded."""

    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    load: Callable[[], Any]
    attributes: Mapping[str, Any] = {}


class _Bag(NamedTuple):
    instances: Floats
    columns: list[Any]
    positions: Floats | None = None


def read_folder(
    folder: Path, labels: Any, options: Options, project: int | Projection | None, progress: bool
) -> BagData:
    files, bag_ids, sheet = list_folder(folder, _ENDINGS, labels, options)
    read_each = partial(_read_each, options=options, sheet=sheet, progress=progress)
    n_rows = _count_rows(files, len(project.names) if isinstance(project, Projection) else project)
    if isinstance(project, int):
        project = _learned(read_each, files, project)
    bags, positions, outlines, room = [], [], [], None
    for bag in read_each(files, "Reading"):
        outlines.append(outline(bag.columns, bag.instances, [len(bag.instances)]))
        rows = project.apply(bag.instances, given_names(bag.columns)) if project else bag.instances
        if room is None:  # the bags lie end to end in one array, which later steps need not copy
            check_size("The bags", n_rows, rows.shape[1], copies=1)
            room = np.empty((n_rows, rows.shape[1]))
        own, room = np.split(room, [len(rows)])
        own[:] = rows
        bags.append(own)
        positions.append(bag.positions)
    check_features(bag.columns, outlines, sheet.labels.y)
    check_no_label_column(bag.columns)
    columns: list[Any] = project.names if project else bag.columns
    places = None if positions[0] is None else positions
    more = {"groups": sheet.groups, "positions": places, "files": files, "projection": project}
    return bag_data(bags, sheet.labels, bag_ids, columns, **more)


def _learned(read_each: Callable[..., Iterator[_Bag]], files: list[Path], size: int) -> Projection:
    chosen, parts = files[:: 1 + len(files) // _SAMPLE_FILES], []
    try:
        for rows, columns, _ in read_each(chosen, "Sampling"):
            parts.append(rows[:: 1 + len(rows) * len(chosen) // _SAMPLE_ROWS].copy())
            names = given_names(columns)
    except ValueError:
        deque(read_each(files, "Checking"), maxlen=0)  # its error also names the files not sampled
        raise
    return Projection.learned(pack_bags(parts).instances, size, names)


def _read_each(
    files: list[Path], title: str, *, options: Options, sheet: Sheet, progress: bool
) -> Iterator[_Bag]:
    first: tuple[_Bag, str] | None = None

    def read(path: Path) -> _Bag:
        nonlocal first
        bag = (_read_csv if _is_text(path) else _read_arrays)(path, options, sheet)
        first = first or (bag, repr(path.name))
        _check_alike(bag, repr(path.name), *first)
        return bag

    return each_file(progress_bar(files, title, shown=progress), read)


def _check_alike(bag: _Bag, name: str, first: _Bag, first_name: str) -> None:
    check_width(bag.instances.shape[1], name, first.instances.shape[1], first_name)
    for ours, theirs in zip(bag.columns, first.columns, strict=True):
        if ours != theirs and str in (type(ours), type(theirs)):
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


def _count_rows(files: list[Path], n_kept: int | None) -> int:
    """The most rows that there can be. Too much data is refused here, before any is loaded."""
    total = kept = largest = 0
    for n_files, (n_rows, width) in enumerate(each_file(files, _shape), 1):
        total += n_rows
        kept += n_rows * ((n_kept or width) + 2)
        largest = max(largest, width * max(n_rows, _SAMPLE_ROWS if n_kept else 0))
        remedy = f"Keep fewer features, with project={n_kept // 2 if n_kept else 64}"
        check_bytes(
            f"The first {n_files:,} of {len(files):,} files", 8 * (kept + 3 * largest), remedy
        )
    return total


def _shape(path: Path) -> tuple[int, ...]:
    """Without loading the file's numbers. For text, these are its lines and one column."""
    if _is_text(path):
        checked_ending(path)
        return len(path.read_bytes().splitlines()), 1
    with _opened(path) as arrays:
        return _features_and_coords(arrays)[0].shape[-2:]


def _read_csv(path: Path, options: Options, sheet: Sheet) -> _Bag:
    options = replace(options, bag=None, label=None, group=None)  # those are the sheet's
    table = read_table(path, options, Kind(roles=()))
    columns = table.others(table.dropped(sheet.leaves(options, table)))
    matrix = feature_matrix(table, columns, options.decimal)
    return _Bag(checked_table(matrix, "the bag"), list(columns.values()))


def _read_arrays(path: Path, options: Options, sheet: Sheet) -> _Bag:
    with _opened(path) as arrays:
        chosen = _features_and_coords(arrays)
        with naming_damage(path):
            loaded = [array.load().reshape(array.shape[-2:]) for array in chosen]
    instances, *coords = map(checked_table, loaded, ["the bag", "coords"])
    columns = Columns(names=[""] * instances.shape[1], n_features=instances.shape[1])
    dropped = columns.dropped(sheet.leaves(options, columns))
    kept = [at for at in range(instances.shape[1]) if at not in dropped]
    positions = None
    if coords:
        positions = coords[0].astype(float) + _patch_side(coords[0], chosen[1].attributes) / 2
    return _Bag(instances[:, kept] if dropped else instances, kept, positions)


def _patch_side(corners: Floats, attributes: Mapping[str, Any]) -> float:
    """A file that gives its patches' size has their top-left corners. For any other, this is 0."""
    side = next((float(attributes[name]) for name in _SIDES if name in attributes), 0.0)
    steps = np.concatenate([np.diff(np.unique(values)) for values in corners.T])
    if attributes.get("patch_level") and "patch_size_level0" not in attributes and len(steps):
        return max(side, float(np.median(steps)))  # the file does not say how far a level shrinks
    return side


def _features_and_coords(arrays: dict[str, _Stored]) -> list[_Stored]:
    others = [name for name in arrays if not name.startswith("coords")]
    tables = [name for name in others if len(arrays[name].shape) >= 2]
    names = ["features"] if "features" in arrays else tables or others
    if not names:
        raise ValueError(
            f"There are no features, only [{listed(list(arrays))}]. CLAM's folder patches is like "
            "that: read its folder h5_files."
        )
    if len(names) != 1:
        raise ValueError(
            f"It is unclear which array holds the features, among [{listed(list(arrays))}]. "
            f"Name that one 'features'. {ANOTHER_LAYOUT}"
        )
    chosen = [arrays[name] for name in dict.fromkeys([*names, "coords"]) if name in arrays]
    if any(array.dtype.kind not in "biuf" for array in chosen):
        raise ValueError(
            "The array holds text or Python objects, which are never unpickled. Save plain "
            "numbers, as np.asarray(features, dtype=float) gives."
        )
    shape = chosen[0].shape
    if len(shape) < 2 or math.prod(shape[:-2]) != 1:  # a batch of one bag is that bag
        raise ValueError(f"The shape is {shape}, but a bag is (instances, features). Reshape it.")
    if len(chosen) > 1 and chosen[1].shape not in [(shape[-2], 2), (1, shape[-2], 2)]:
        raise ValueError(
            f"coords has shape {chosen[1].shape}, but needs an x and a y for each of the "
            f"{shape[-2]:,} instances."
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

                file = stack.enter_context(h5py.File(path, "r"))
                tables = {n: a for n, a in file.items() if isinstance(a, h5py.Dataset)}
                arrays = {
                    name: _Stored(a.shape or (), a.dtype, a.__array__, {**file.attrs, **a.attrs})
                    for name, a in tables.items()
                }
        yield arrays


def _stored(file: IO[bytes]) -> _Stored:
    npy = np.lib.format
    is_first_version = npy.read_magic(file) == (1, 0)
    read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
    shape, _, dtype = read_header(file)
    file.seek(0)
    return _Stored(shape, dtype, partial(npy.read_array, file, allow_pickle=False))
