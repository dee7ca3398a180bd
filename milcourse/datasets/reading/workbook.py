"""Tables in Excel workbooks."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from milcourse._checks import check_bytes
from milcourse._wording import listed
from milcourse.datasets.reading.cells import COMMENT, NO_TABLE, Row, as_row, check_cells
from milcourse.datasets.reading.columns import Options, Table
from milcourse.datasets.reading.files import naming_damage
from milcourse.datasets.reading.header import HEAD_ROWS, Kind, find_header

# The values of each row that is not empty, by its number.
Sheet = dict[int, list[Any]]

# Stands for a formula with no stored value, so that its row still looks like data.
_UNCOMPUTED = float("0")


def read_workbook(path: Path, options: Options, kind: Kind) -> Table:
    sheet = table_sheet(path, options, kind)
    columns, start = find_header(sheet_head(sheet), options, kind)
    rows = {number: row for number, row in sheet.items() if number >= start}
    width = max([len(columns.names), *map(len, rows.values())])
    dropped = columns.dropped(columns.own_part(options))
    check_cells(len(rows) * width)
    for number, row in rows.items():
        if any(cell is _UNCOMPUTED and at not in dropped for at, cell in enumerate(row)):
            raise ValueError(
                f"Row {number} has a formula whose value is not stored in the file. Open the "
                "workbook in a spreadsheet program, and save it again."
            )
        row += [None] * (width - len(row))
    return Table(**vars(columns), cells=pd.DataFrame(rows.values(), list(rows), dtype=object))


def sheet_head(sheet: Sheet) -> dict[int, Row]:
    return {number: as_row(row) for number, row in islice(sheet.items(), HEAD_ROWS)}


def table_sheet(path: Path, options: Options, kind: Kind) -> Sheet:
    """The sheet that the user named, or else the only one that holds a table."""
    with naming_damage(path), zipfile.ZipFile(path) as archive:
        sizes = {member.filename: member.file_size for member in archive.infolist()}
        links = archive.open("_rels/.rels").read(9999) if "_rels/.rels" in sizes else b""
    check_bytes(f"Unpacking {path.name!r}", sum(sizes.values()))
    if b"purl.oclc.org/ooxml" in links:
        raise ValueError("Strict Open XML workbooks are not read. Save it as 'Excel Workbook'.")
    sheets: dict[str, Sheet] = {}
    n_cells = 0
    with warnings.catch_warnings(action="ignore"):  # about styles and other things, not data
        for title, number, row in _stored_rows(path, options.sheet):
            check_cells(n_cells := n_cells + len(row) + 1)
            if (texts := as_row(row)) and (len(texts) > 1 or not COMMENT.match(texts[0])):
                sheets.setdefault(title, {})[number] = row[: len(texts)]
    if options.sheet is not None and options.sheet not in sheets:
        raise ValueError(f"The sheet {options.sheet!r} is missing or empty. Check its name.")
    tables = [n for n in sheets if any(map(kind.is_data, sheet_head(sheets[n]).values()))]
    if len(tables) > 1:
        found = listed([repr(name) for name in tables])
        raise ValueError(f"Several sheets hold a table: {found}. Choose one with sheet=.")
    if not tables:
        raise ValueError(NO_TABLE)
    return sheets[tables[0]]


def _stored_rows(path: Path, wanted: str | None) -> Iterator[tuple[str, int, list[Any]]]:
    # Not pandas.read_excel, which fills in every cell up to the farthest before it can be stopped.
    from openpyxl import load_workbook

    with path.open("rb") as file, naming_damage(path):
        books = [load_workbook(file, read_only=True, data_only=only) for only in (True, False)]
        for values, formulas in zip(*(book.worksheets for book in books), strict=True):
            if wanted in (None, values.title):
                values.reset_dimensions()  # some programs write a wrong size
                formulas.reset_dimensions()
                for number, rows in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
                    yield values.title, number, list(map(_value, *rows))


def _value(cell: Any, formula: Any) -> Any:
    if cell.value is None and formula.data_type == "f" and cell.data_type != "str":
        return _UNCOMPUTED
    is_padded = type(cell.value) is int and re.fullmatch("00+", cell.number_format)
    return str(cell.value).zfill(len(cell.number_format)) if is_padded else cell.value  # as 007
