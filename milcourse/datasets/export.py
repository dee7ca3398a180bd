"""Writing a table that a spreadsheet will show as it is."""

import io
import math
import os
import re
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import pandas as pd

from milcourse._files import replace_file

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MOST_ROWS, _MOST_COLUMNS, _MOST_CHARACTERS = 1_048_576, 16_384, 32_767


def save_table(table: pd.DataFrame, path: str | os.PathLike[str]) -> None:
    """Write a table to an ``.xlsx`` file in which text stays text.

    A spreadsheet that opens a CSV file turns the id ``007`` into 7, and runs ``=1+1`` as a formula.
    ``DataFrame.to_excel`` writes that as a formula too. Here, both stay as they are. Control
    characters, which a workbook cannot hold, are written as escapes such as ``\\x1b``. A time
    with a zone, which it cannot hold either, is written as ISO text. If saving fails, any earlier
    file of that name is left as it was.

    The index comes first, unless it just numbers the rows. A table that a sheet cannot hold whole
    is refused.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save_table(pd.DataFrame({"bag": ["007", "=1+1"]}), f"{folder}/bags.xlsx")
    ...     pd.read_excel(f"{folder}/bags.xlsx", dtype=str)["bag"].tolist()
    ['007', '=1+1']
    """
    from openpyxl import Workbook  # here, to keep `import milcourse` quick
    from openpyxl.cell.cell import Cell

    if Path(path).suffix.lower() != ".xlsx":
        raise ValueError(
            f"{Path(path).name!r} must end in .xlsx, since CSV cannot mark an id as text. For a "
            "file that only programs will read, use table.to_csv(path, index=False)."
        )

    heads = [
        " ".join(map(str, head)).strip() if isinstance(head, tuple) else head for head in table
    ]
    if any(table.index.names) or not pd.api.types.is_integer_dtype(table.index):
        heads = [*table.index.names, *heads]
        table = table.reset_index(allow_duplicates=True)
    if len(table) >= _MOST_ROWS or len(heads) > _MOST_COLUMNS:
        raise ValueError(
            f"The table has {len(table):,} rows and {len(heads):,} columns, but a sheet holds "
            f"{_MOST_ROWS - 1:,} and {_MOST_COLUMNS:,}. Save a part of it, or use table.to_csv."
        )

    def as_cell(value: Any) -> Any:
        if getattr(value, "tzinfo", None):
            value = value.isoformat()
        if pd.isna(value) is True:
            return None
        if not isinstance(value, str) and _fits_a_cell(value):
            return value
        text = _NOT_IN_XML.sub(lambda found: ascii(found[0])[1:-1], str(value))
        if len(text.encode("utf-16-le")) > 2 * _MOST_CHARACTERS:
            raise ValueError(
                f"The text that starts {text[:20]!r} has {len(text):,} characters, but a cell "
                f"holds {_MOST_CHARACTERS:,}. Shorten it, or use table.to_csv."
            )
        cell = Cell(sheet, value=text)
        cell.data_type, cell.number_format = "s", "@"  # the format keeps it text after an edit
        return cell

    workbook = Workbook()
    sheet = workbook.active
    sheet.title = "table"
    for row in [heads, *table.itertuples(index=False, name=None)]:
        sheet.append([as_cell(value) for value in row])
    workbook.save(content := io.BytesIO())
    replace_file(Path(path).expanduser(), content.getvalue())


def _fits_a_cell(value: Any) -> bool:
    """A cell's number has 15 digits, and cannot be infinite."""
    if isinstance(value, Integral):
        return abs(int(value)) < 10**15
    return math.isfinite(value) if isinstance(value, Real) else pd.api.types.is_scalar(value)
