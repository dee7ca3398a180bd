"""Tables in Excel workbooks."""

import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd

from milcourse._checks import check_bytes
from milcourse.datasets.reading.cells import as_text, check_cells, listed, naming_damage
from milcourse.datasets.reading.header import HEAD_ROWS, NO_TABLE, find_header, looks_like_data
from milcourse.datasets.reading.request import Request, Rows

# The cells of each row that is not empty, by its number.
Sheet = dict[int, list[Any]]


def read_excel(path: Path, request: Request) -> Rows:
    """The sheet that the user named, or else the only one that holds a table."""
    sheet = _table_sheet(path, request)
    names, start = find_header(_head(sheet), list(sheet), request)
    numbers = list(sheet)[start:]
    width = max([len(names), *(len(sheet[number]) for number in numbers)])
    check_cells(len(numbers) * width)
    cells = [sheet[number] + [None] * (width - len(sheet[number])) for number in numbers]
    table = pd.DataFrame(cells, columns=range(width), dtype=object)
    return request.rows(table, names + [""] * (width - len(names)), numbers)


def preview_excel(path: Path, request: Request) -> list[list[str]]:
    """The cells of the first rows that are not empty."""
    return _head(_table_sheet(path, request))


def _table_sheet(path: Path, request: Request) -> Sheet:
    with naming_damage(path), zipfile.ZipFile(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
    check_bytes(f"Unpacking {path.name!r}", unpacked)
    sheets = _read_sheets(path, request.sheet)
    tables = [name for name, sheet in sheets.items() if any(map(looks_like_data, _head(sheet)))]
    if not tables:
        raise ValueError(NO_TABLE)
    if len(tables) > 1:
        raise ValueError(
            f"Several sheets hold a table: {listed([repr(name) for name in tables])}. "
            "Choose one with sheet=."
        )
    return sheets[tables[0]]


def _read_sheets(path: Path, wanted: str | None) -> dict[str, Sheet]:
    sheets: dict[str, Sheet] = {}
    n_cells = 0
    with path.open("rb") as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and other things that are not data
        for title, number, row in _stored_rows(file, path, wanted):
            n_cells += len(row) + 1
            check_cells(n_cells)
            sheet = sheets.setdefault(title, {})
            if cells := _filled(row):
                sheet[number] = cells
    if wanted is not None and wanted not in sheets:
        raise ValueError(f"The sheet {wanted!r} is missing or empty. Give its name as on its tab.")
    return sheets


def _stored_rows(file: BinaryIO, path: Path, wanted: str | None) -> Iterator[tuple[str, int, Any]]:
    # Not pandas.read_excel, which fills in every cell up to the farthest before it can be stopped.
    from openpyxl import load_workbook

    with naming_damage(path):
        for page in load_workbook(file, read_only=True, data_only=True).worksheets:
            if wanted in (None, page.title):
                page.reset_dimensions()  # some programs write a wrong size
                for number, row in enumerate(page.iter_rows(values_only=True), 1):
                    yield page.title, number, row


def _filled(row: tuple[Any, ...]) -> list[Any]:
    """A row less the empty cells at its end. A comment, such as "# by hand", is empty."""
    cells = list(row)
    while cells and (cells[-1] is None or not as_text(cells[-1])):
        cells.pop()
    return [] if len(cells) == 1 and as_text(cells[0]).startswith("#") else cells


def _head(sheet: Sheet) -> list[list[str]]:
    return [[as_text(cell) for cell in row] for row in list(sheet.values())[:HEAD_ROWS]]
