"""A file's text, and errors that say which file is at fault."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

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
