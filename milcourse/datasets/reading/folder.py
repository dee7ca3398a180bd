"""A folder with a file for each bag: which files there are, and which label goes with which."""

import os
import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from numpy.typing import NDArray

from milcourse._wording import counted, listed
from milcourse.datasets.reading.cells import looks_numeric
from milcourse.datasets.reading.columns import Options, Table
from milcourse.datasets.reading.files import naming
from milcourse.datasets.reading.grouping import read_groups, read_ids, read_labels
from milcourse.datasets.reading.tables import read_table

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".jfif", ".tif", ".tiff", ".bmp", ".gif", ".webp")
# A sheet may name the picture or the slide that a file of features was made from.
_SOURCE_ENDINGS = (*PICTURE_ENDINGS, ".svs", ".ndpi", ".mrxs")
_NEVER_BAGS = (".md", ".ini", ".db", ".log", ".py", ".ipynb")


class Listing(NamedTuple):
    files: list[Path]
    bag_ids: list[str]
    y: NDArray[Any] | None = None
    groups: NDArray[Any] | None = None


def list_folder(folder: Path, endings: Collection[str], labels: Any, options: Options) -> Listing:
    """The bags, in the order of the sheet ``labels``, or else of their names."""
    if not folder.is_dir():
        raise ValueError(f"{str(folder)!r} is not a folder. Check the path.")
    sheet = _find_sheet(labels, folder)
    entries = [
        path
        for path in sorted(folder.iterdir(), key=lambda path: path.name)
        if path.suffix.lower() not in _NEVER_BAGS
        and not path.name.startswith((".", "~$", "__MACOSX"))  # what macOS and Office leave behind
        and not (isinstance(sheet, Path) and path.exists() and path.samefile(sheet))
    ]
    files = [path for path in entries if path.suffix.lower() in endings and not path.is_dir()]
    # Beside other kinds of file, a CSV file that has no label is a sheet or a log.
    needed = [path for path in files if path.suffix.lower() != ".csv"] or files
    if any(path.suffix.lower() in (".pt", ".pth") for path in entries) and [
        path.suffix for path in files
    ] in ([], [".csv"]):
        raise ValueError(
            "PyTorch's .pt files are pickles, which are never opened. CLAM keeps the same features "
            "as .h5 files, in its folder h5_files. Read those, or save each tensor with np.save."
        )
    if not files:
        raise ValueError(f"No file in {folder.name!r} is a bag. {_passed_over(entries, endings)}")
    if sheet is not None:
        if needed[0].suffix.lower() == ".csv":
            options = replace(options, header=None)  # it is meant for the bags' own files
        with naming(sheet.name if isinstance(sheet, Path) else "labels"):
            names, y, groups = _read_sheet(sheet, options, index := _Index(files))
        others = sorted(set(entries) - set(files))
        note = _passed_over(others, endings) if others else ""
        listing = Listing(_match(names, index, needed, note), names, y, groups)
    elif (options.bag, options.label, options.group) != (None, None, None):
        raise ValueError("bag=, label= and group= choose columns of a sheet. Pass labels= too.")
    else:
        is_clear = len({path.stem for path in needed}) == len(needed)
        listing = Listing(needed, [path.stem if is_clear else path.name for path in needed])
    unread = sorted(set(entries) - set(listing.files))
    tables = [path for path in unread if path.suffix.lower() in (".csv", ".xlsx")]
    if isinstance(sheet, pd.DataFrame) and len(tables) == 1:
        unread.remove(tables[0])  # the sheet was read from it
    if unread:
        warnings.warn(_passed_over(unread, endings), stacklevel=4)
    return listing


def _passed_over(paths: list[Path], endings: Collection[str]) -> str:
    return (
        f"Not read as a bag: {listed([repr(path.name) for path in paths], 8) or 'nothing'}. A "
        f"bag's file ends in {', '.join(endings)}, and folders are not searched. A sheet goes in "
        "labels=. Pictures are for read_image_bags, and features for read_bags."
    )


def _read_sheet(sheet: Path | pd.DataFrame, options: Options, index: "_Index") -> tuple[Any, ...]:
    """The bags' names, labels and groups."""
    options = replace(
        options, drop=(), least_cells=2, is_value=lambda c: looks_numeric(c) or index.matches(c)
    )
    table = read_table(sheet, options)
    roles = _guess_roles(table, options).roles(options)
    owners, names = read_ids(table, roles["bag"])
    if len(names) < len(owners):
        again = int(pd.Series(owners).duplicated().argmax())
        raise ValueError(
            f"{table.place(again)} names {names[owners[again]]!r} again. Keep one row."
        )
    groups = read_groups(table, roles.get("group"), owners, names)
    return names, read_labels(table, roles["label"]), groups


def _guess_roles(table: Table, options: Options) -> Table:
    """If just two columns are left over, they are the name and then the label."""
    found = options.roles(table.names)
    rest, wanted = table.features(options, found), [r for r in ("bag", "label") if r not in found]
    if len(rest) != len(wanted):
        return table
    return table._replace(marked=dict(zip(rest, wanted, strict=True)))


def _find_sheet(labels: Any, folder: Path) -> Path | pd.DataFrame | None:
    if labels is None or isinstance(labels, pd.DataFrame):
        return labels
    if not isinstance(labels, str | os.PathLike):
        raise ValueError(f"labels must be a path or a DataFrame, not {type(labels).__name__}.")
    places = Path(labels).expanduser(), folder / labels
    found = sorted({path.resolve() for path in places if path.is_file()})
    if not found:
        raise FileNotFoundError(f"{str(labels)!r} is neither here nor in {folder.name!r}.")
    if len(found) > 1:
        raise ValueError(
            f"{str(labels)!r} is both here and in {folder.name!r}. Give its full path."
        )
    return found[0]


class _Index:
    """Finds files by name, with or without their ending."""

    def __init__(self, files: list[Path]) -> None:
        self._files: dict[tuple[int, str], list[Path]] = defaultdict(list)
        for path in files:
            name, stem = (unicodedata.normalize("NFC", text) for text in (path.name, path.stem))
            for key in enumerate([name, stem, name.casefold(), stem.casefold()]):
                self._files[key].append(path)

    def matches(self, written: str) -> list[Path]:
        """Those that fit best. The sheet may give a whole path, or use another letter case."""
        name = written.replace("\\", "/").rpartition("/")[2]
        keys = list(enumerate([name, name, name.casefold(), name.casefold()]))
        if name.casefold().endswith(_SOURCE_ENDINGS):
            keys.append((3, name.casefold().rpartition(".")[0]))
        return next((self._files[key] for key in keys if key in self._files), [])


def _match(names: list[str], index: _Index, needed: list[Path], note: str) -> list[Path]:
    matched: dict[Path, str] = {}
    lost = []
    for name in names:
        match index.matches(name):
            case []:
                lost.append(name)
            case [path] if matched.setdefault(path, name) != name:
                raise ValueError(
                    f"{matched[path]!r} and {name!r} both name {path.name!r}. Keep one."
                )
            case [first, second, *_]:
                raise ValueError(
                    f"{name!r} could be {first.name!r} or {second.name!r}. Write the whole name in "
                    "the sheet, and keep one file for each bag."
                )
    spare = [path.name for path in needed if path not in matched]
    problems = [
        f"{counted(len(found), noun)} with no {other}: {listed([repr(n) for n in found], 8)}."
        for found, noun, other in [(lost, "label", "file"), (spare, "file", "label")]
        if found
    ]
    if problems:
        raise ValueError(
            f"The sheet does not fit the folder. {' '.join(problems)} Mend the names, or take "
            f"those rows and files out. {note}".strip()
        )
    return list(matched)
