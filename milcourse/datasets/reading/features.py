"""Turning the features' cells into numbers, or saying which cell is in the way."""

import re
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from milcourse._checks import check_size
from milcourse.bags import Floats
from milcourse.datasets.reading.cells import as_number, as_text, looks_numeric
from milcourse.datasets.reading.request import Rows
from milcourse.kernels.threads import Stop, run_tasks

# Its mark could be a decimal mark, or could separate thousands.
_EITHER_WAY = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
_PIECE_ROWS = 2000


def feature_matrix(rows: Rows, decimal: str | None) -> Floats:
    """Finite numbers, with one row per instance."""
    table = rows.features
    if table.shape[1] == 0:
        raise ValueError("No column is left for the features. At least one is needed.")
    check_size("The features", *table.shape)
    if all(dtype.kind in "biuf" for dtype in table.dtypes):
        matrix = _by_rows(table)
    else:
        cells = table.to_numpy(object)
        mark = decimal or _find_decimal_mark(cells, rows)
        matrix = np.fromiter((_number(cell, mark) for cell in cells.flat), float, cells.size)
        matrix = matrix.reshape(cells.shape)
    if not np.isfinite(matrix).all():
        raise ValueError(_complaint(rows, ~np.isfinite(matrix)))
    return matrix


def describe_column(column: str | int) -> str:
    """A column, by its name if it has one."""
    return f"column {column!r}" if isinstance(column, str) else f"column {column} (counting from 0)"


def _by_rows(table: pd.DataFrame) -> Floats:
    """pandas keeps columns together, and bags keep rows. A piece at a time stays in the cache."""
    matrix = np.empty(table.shape)
    columns = [
        column.to_numpy()
        if isinstance(column.dtype, np.dtype)
        else column.to_numpy(float, na_value=np.nan)
        for _, column in table.items()
    ]

    def copy_piece(start: int, _: Stop) -> None:
        piece = slice(start, start + _PIECE_ROWS)
        cells = np.concatenate([column[piece] for column in columns])
        matrix[piece] = cells.reshape(len(columns), -1).T

    # Most of the time goes on touching new memory, which counts as several steps per cell.
    run_tasks(copy_piece, range(0, len(table), _PIECE_ROWS), work=4 * matrix.size, n_jobs=None)
    return matrix


def _number(cell: Any, decimal: str) -> float:
    if isinstance(cell, str):
        return as_number(cell, decimal)
    return as_number(str(cell + 0), ".") if isinstance(cell, Real | np.bool_) else np.nan


def _find_decimal_mark(cells: Any, rows: Rows) -> str:
    """The mark of the first number that can be read in one way only."""
    unclear = None
    for at, cell in enumerate(cells.flat):
        if isinstance(cell, str) and ("," in cell or "." in cell) and looks_numeric(cell.strip()):
            if not _EITHER_WAY.fullmatch(cell.strip()):
                return "," if "," in cell else "."
            if unclear is None and ("," in cell or rows.doubt_points):
                unclear = divmod(at, cells.shape[1])
    if unclear is None:
        return "."
    cell = cells[unclear].strip()
    raise ValueError(
        f"{rows.place(unclear[0])} has {cell!r} in "
        f"{describe_column(rows.features.columns.tolist()[unclear[1]])}. If {cell[-4]!r} is the "
        f"decimal mark, pass decimal={cell[-4]!r}. If it separates thousands, save the numbers "
        "without it."
    )


def _complaint(rows: Rows, bad: Any) -> str:
    row, at = divmod(int(bad.argmax()), bad.shape[1])
    column, cell = rows.features.columns.tolist()[at], as_text(rows.features.iloc[row, at])
    problem = f"has {cell[:40]!r}, which is not a finite number," if cell else "is empty"
    if re.fullmatch(r"[-+−]?\d[\d.,'\s]*", cell):
        remedy = "Use one decimal mark throughout, and nothing between the thousands"
    else:
        remedy = "Put a number there, or remove the row"
    others = f" {bad.sum():,} cells need mending in all." if bad.sum() > 1 else ""
    return (
        f"{rows.place(row)} {problem} in {describe_column(column)}. {remedy}. If that column is "
        f"not a feature, add {column!r} to drop=[...].{others}"
    )
