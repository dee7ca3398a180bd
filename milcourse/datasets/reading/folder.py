"""A folder with a file for each bag: which files there are, and which label goes with which."""

import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from milcourse._wording import listed
from milcourse.datasets.reading.columns import Options
from milcourse.datasets.reading.files import ANOTHER_LAYOUT
from milcourse.datasets.reading.sheet import Sheet, check_fit, find_sheet, read_sheet

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".jfif", ".tif", ".tiff", ".bmp", ".gif", ".webp")
# A sheet may name the picture or the slide that a file of features was made from.
_SOURCE_ENDINGS = (*PICTURE_ENDINGS, ".svs", ".ndpi", ".mrxs")
_NEVER_BAGS = (".md", ".ini", ".db", ".log", ".py", ".ipynb")
_POSITIONS = ".index.npz"  # Slideflow's file beside each tensor
_TABLES = ".csv", ".tsv", ".xlsx"


class Listing(NamedTuple):
    files: list[Path]
    bag_ids: list[str]
    sheet: Sheet = Sheet()


def list_folder(folder: Path, endings: Collection[str], labels: Any, options: Options) -> Listing:
    """The bags, in the order of the sheet ``labels``, or else of their names."""
    if not folder.is_dir():
        raise ValueError(f"{str(folder)!r} is not a folder. Check the path.")
    sheet = find_sheet(labels, folder)
    entries = [
        path
        for path in sorted(folder.iterdir(), key=lambda path: path.name)
        if path.suffix.lower() not in _NEVER_BAGS
        and not path.name.startswith((".", "~$", "__MACOSX"))  # what macOS and Office leave behind
        and not (isinstance(sheet, Path) and path.exists() and path.samefile(sheet))
    ]
    files = [path for path in entries if path.suffix.lower() in endings and not path.is_dir()]
    files = [path for path in files if not path.name.lower().endswith(_POSITIONS)]
    # Beside other kinds of file, a CSV file that has no label is a sheet or a log.
    not_tables = [path for path in files if path.suffix.lower() != ".csv"]
    needed = not_tables or files
    has_tensors = any(path.suffix.lower() in (".pt", ".pth") for path in entries)
    if has_tensors and not not_tables and len(files) < 2:  # a lone CSV file is their sheet
        raise ValueError(
            "PyTorch's .pt files are pickles, which are never opened. CLAM keeps the same features "
            "as .h5 files, in its folder h5_files. Read those, or save each tensor with np.save. "
            f"{ANOTHER_LAYOUT}"
        )
    if not files:
        raise ValueError(f"No file in {folder.name!r} is a bag. {_passed_over(entries, endings)}")
    if sheet is not None:
        index = _Index(files)
        rows = read_sheet(sheet, options, index.matches, has_own_header=bool(not_tables))
        others = sorted(set(entries) - set(files))
        note = _passed_over(others, endings) if others else ""
        listing = Listing(_match(rows.bag_ids, index, needed, note), rows.bag_ids, rows)
    elif (options.bag, options.label, options.group) != (None, None, None):
        raise ValueError("bag=, label= and group= choose columns of a sheet. Pass labels= too.")
    else:
        is_clear = len({path.stem for path in needed}) == len(needed)
        listing = Listing(needed, [path.stem if is_clear else path.name for path in needed])
    unread = sorted(set(entries) - set(listing.files))
    if isinstance(sheet, pd.DataFrame):  # it may have been made from any of the tables here
        unread = [path for path in unread if path.suffix.lower() not in _TABLES]
    if unread:
        warnings.warn(_passed_over(unread, endings), stacklevel=4)
    return listing


def _passed_over(paths: list[Path], endings: Collection[str]) -> str:
    return (
        f"Not read as a bag: {listed([repr(path.name) for path in paths], 8) or 'nothing'}. A "
        f"bag's file ends in {', '.join(endings)}, and folders are not searched. A sheet goes in "
        "labels=. Pictures are for read_image_bags, and features for read_bags."
    )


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
    check_fit(lost, [path.name for path in needed if path not in matched], "file", note)
    return list(matched)
