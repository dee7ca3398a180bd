"""The one route from any table to a grid of cells."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from milcourse._checks import check_bytes
from milcourse.datasets.reading.arff import read_arff
from milcourse.datasets.reading.cells import NO_TABLE, as_text
from milcourse.datasets.reading.columns import Options, Table
from milcourse.datasets.reading.files import ANOTHER_LAYOUT
from milcourse.datasets.reading.header import Kind
from milcourse.datasets.reading.matlab import read_matlab
from milcourse.datasets.reading.text_table import read_text
from milcourse.datasets.reading.workbook import read_workbook

_READERS = {
    **dict.fromkeys([".csv", ".tsv", ".tab", ".txt", ".data", ".dat"], read_text),
    ".xlsx": read_workbook,
    ".arff": read_arff,
    ".mat": read_matlab,
}


def read_table(source: Path | pd.DataFrame, options: Options, kind: Kind) -> Table:
    if isinstance(source, pd.DataFrame):
        table = Table(names=[str(n).strip() for n in source], cells=source.reset_index(drop=True))
    else:
        table = _READERS[checked_ending(source)](source, options, kind)
        table = replace(table, cells=_less_empty_rows(table.cells))
    if table.cells.empty:
        raise ValueError(NO_TABLE)
    return table


def checked_ending(path: Path) -> str:
    check_bytes(f"The file {path.name!r}", 4 * path.stat().st_size)  # bytes, text and copies
    if not path.is_file() or path.suffix.lower() not in _READERS:
        raise ValueError(
            f"{path.name!r} is not a file that ends in {', '.join(_READERS)}. "
            f"Unpack it, or save it in one of these forms. {ANOTHER_LAYOUT}"
        )
    return path.suffix.lower()


def _less_empty_rows(cells: pd.DataFrame) -> pd.DataFrame:
    is_empty = np.ones(len(cells), dtype=bool)
    # A column of numbers clears most rows at once, so those go first.
    for at in np.argsort([dtype.kind == "O" for dtype in cells.dtypes]):
        column = cells.iloc[:, at].to_numpy()[is_empty]
        is_empty[is_empty] = (
            [not as_text(c) for c in column] if column.dtype == object else pd.isna(column)
        )
        if not is_empty.any():
            return cells
    return cells[~is_empty]
