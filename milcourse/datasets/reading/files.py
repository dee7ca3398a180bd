"""A file's text, and errors that say which file is at fault."""

import contextlib
import logging
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from milcourse._wording import listed

Content = TypeVar("Content")

ANOTHER_LAYOUT = (
    "For another layout, load the file yourself, and pass its bags straight to fit or compare: a "
    "list with one 2-D array for each bag, and a list of their labels."
)
_MOST_REASONS = 3

# What Excel writes, other than UTF-8.
USUAL_ENCODINGS = {
    "cp1252": "Western languages",
    "cp1250": "Central Europe",
    "cp1251": "Cyrillic",
    "gbk": "Chinese",
    "cp932": "Japanese",
    "utf-16": "Excel's Unicode Text",
}


def decoded(path: Path, encoding: str | None) -> str:
    """A file's text, with line ends of one kind."""
    usual = ", ".join(f"{name!r} for {where}" for name, where in USUAL_ENCODINGS.items())
    refusal = ValueError(
        f"{path.name!r} is not {encoding or 'UTF-8'} text. Save it as 'CSV UTF-8', or pass "
        f"encoding=. The usual values are {usual}."
    )
    try:
        text = path.read_text(encoding or "utf-8").removeprefix("\ufeff")
    except LookupError:
        raise ValueError(f"encoding={encoding!r} is unknown. The usual ones are {usual}.") from None
    except UnicodeError:
        raise refusal from None
    if "\0" in text:
        raise refusal
    if not text:
        raise ValueError(f"{path.name!r} is empty. Save or download it again.")
    return text


@contextlib.contextmanager
def naming(name: str) -> Iterator[None]:
    """Say which file an error is about."""
    try:
        yield
    except ValueError as error:
        if repr(name) in str(error):
            raise
        raise ValueError(f"In {name!r}: {error}") from None


@contextlib.contextmanager
def naming_damage(path: Path) -> Iterator[None]:
    """Other libraries raise errors of every kind on a damaged file. Make them one clear kind."""
    try:
        yield
    except (MemoryError, PermissionError):
        raise
    except Exception as error:
        raise ValueError(
            f"{path.name!r} is cut short, damaged, or not a {path.suffix} file ({error}). "
            "Save or download it again."
        ) from error


def each_file(files: Iterable[Path], read: Callable[[Path], Content]) -> Iterator[Content]:
    """Read every file, so that one error names all that are faulty."""
    faults: dict[str, str] = {}
    for path in files:
        try:
            with naming(path.name):
                content = read(path)
        except ValueError as error:
            faults[repr(path.name)] = str(error)
            continue
        if not faults:
            yield content
        del content  # it may be large, and the next is about to be read
    lines = list(faults.values())[:_MOST_REASONS]
    if len(faults) > 1:
        lines.insert(0, f"{len(faults):,} files cannot be read: {listed(list(faults), 100)}.")
    if lines:
        raise ValueError("\n".join(lines))


@contextlib.contextmanager
def kept_log(library: str) -> Iterator[list[logging.LogRecord]]:
    """What a library logs goes into this list, and not to the screen."""
    records: list[logging.LogRecord] = []

    def keep(record: logging.LogRecord) -> bool:
        records.append(record)
        return False

    logging.getLogger(library).addFilter(keep)
    try:
        yield records
    finally:
        logging.getLogger(library).removeFilter(keep)
