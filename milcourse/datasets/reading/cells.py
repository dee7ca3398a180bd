"""Text and numbers from single cells."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

import pandas as pd

from milcourse._checks import check_bytes

# A row's cells as text, less any empty ones at its end.
Row = list[str]

NO_TABLE = "No rows of data were found. Each needs its values in separate cells."
SPREADSHEET_ERROR = r"#(?:[A-Z/0]+[!?]|N/A)"  # such as #DIV/0!
COMMENT = re.compile(rf"(?!{SPREADSHEET_ERROR})[#%](?![,;]).*")  # nor a cell that is only the sign
MISSING_NUMBERS = {"na", "n/a", "#n/a", "nan", "null", "none", "-"}
# Its mark could be a decimal mark, or could separate thousands.
EITHER_WAY = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
_NUMBER = re.compile(r"[-+−]?(\d+(\.\d*|,\d+)?|[.,]\d+)([eE][-+]?\d+)?")
# About what Python needs for a short string, the references to it, and its number.
_BYTES_PER_CELL = 128


def check_cells(count: int) -> None:
    """Refuse to hold this many separate pieces of text if they are over the size limit."""
    check_bytes(f"Reading {count:,} cells or more as text", count * _BYTES_PER_CELL)


def as_text(cell: Any) -> str:
    """A cell as a spreadsheet would show it, less the spaces around it. Missing is empty."""
    if isinstance(cell, str):
        return unicodedata.normalize("NFC", cell.strip())
    return "" if pd.isna(cell) is True else str(cell).removesuffix(".0")


def as_row(cells: Iterable[Any]) -> Row:
    row = list(map(as_text, cells))
    while row and not row[-1]:
        row.pop()
    return row


def looks_numeric(cell: str) -> bool:
    """Whether the text is a number, with either decimal mark."""
    return _NUMBER.fullmatch(cell) is not None


def clear_mark(cells: Iterable[Any]) -> str | None:
    """The decimal mark of the first number that can be read in one way only."""
    marked = (c.strip() for c in cells if isinstance(c, str) and ("," in c or "." in c))
    clear = (cell for cell in marked if looks_numeric(cell) and not EITHER_WAY.fullmatch(cell))
    return next(("," if "," in cell else "." for cell in clear), None)
