"""Tables of numbers, categories and missing values, as the float64 rows that kernels take."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils import check_array

from milcourse.bags import Floats, Mask

Table: TypeAlias = "pd.DataFrame | NDArray[Any]"

_LARGEST = 1e150  # a sum of squared differences of larger values could overflow
_UNSEEN = -1


def as_table(X: Any) -> Table:
    """A DataFrame or a 2-D array, with at least one row and one column."""
    if sparse.issparse(X):
        raise ValueError("X is sparse, and only dense data is supported. Pass X.toarray().")
    if isinstance(X, pd.DataFrame) and X.size:
        return X
    if np.ma.isMaskedArray(X):
        X = np.where(np.ma.getmaskarray(X), np.array(None), X.data)
    elif isinstance(X, list | tuple) and np.asarray(X).dtype.kind in "US":
        X = np.array(X, dtype=object)  # or numbers and NaN would become text too
    return check_array(X, dtype=None, ensure_all_finite=False, input_name="X")


@dataclass(frozen=True)
class Encoding:
    """For each categorical column, by position, the number that stands for each category."""

    codes: dict[int, dict[Any, int]]

    @classmethod
    def of(cls, table: Table, categorical: Any) -> "Encoding":
        """Decide which columns are categorical. No category is known yet."""
        if categorical is None:
            return cls({at: {} for at in range(table.shape[1]) if _holds_categories(table, at)})
        return cls({at: {} for at in _positions(table, categorical)})

    def mask(self, n_columns: int) -> Mask:
        return np.isin(np.arange(n_columns), list(self.codes))

    def extended(self, table: Table) -> "Encoding":
        """An encoding that also knows the categories in ``table``."""
        codes = {at: dict(known) for at, known in self.codes.items()}
        for at, known in codes.items():
            for category in _factorize(table, at)[1]:
                known.setdefault(category, len(known))
        return Encoding(codes)

    def encode(self, table: Table) -> Floats:
        """A new array, with NaN where a value is missing. An unknown category matches no other."""
        rows = np.empty(table.shape)
        for at in range(table.shape[1]):
            if at in self.codes:
                which, categories = _factorize(table, at)
                codes = [self.codes[at].get(category, _UNSEEN) for category in categories]
                rows[:, at] = np.array([*codes, np.nan])[which]  # a missing value is number -1
            else:
                rows[:, at] = _numbers(table, at)
        too_large = (rows > _LARGEST) | (rows < -_LARGEST)
        if too_large.any():
            row, at = np.argwhere(too_large)[0].tolist()
            raise ValueError(
                f"Row {row} of {_name(table, at)} is {rows[row, at]:g}, too large for a distance. "
                "Rescale the column, or write NaN if the value is missing."
            )
        return rows


def _column(table: Table, at: int) -> Any:
    return table.iloc[:, at] if isinstance(table, pd.DataFrame) else table[:, at]


def _name(table: Table, at: int) -> str:
    return f"column {table.columns.tolist()[at] if isinstance(table, pd.DataFrame) else at!r}"


def _factorize(table: Table, at: int) -> tuple[NDArray[Any], list[Any]]:
    try:
        which, categories = pd.factorize(_column(table, at))
    except TypeError as error:
        raise ValueError(
            f"A value in {_name(table, at)} is not a number, a text or missing ({error}). "
            "Give each cell one value."
        ) from None
    return which, categories.tolist()


def _is_number(value: Any) -> bool:
    try:
        float(value)
    except (TypeError, ValueError, OverflowError):
        return False
    return True


def _holds_categories(table: Table, at: int) -> bool:
    dtype = _column(table, at).dtype
    if isinstance(dtype, pd.CategoricalDtype):
        return True
    if dtype.kind not in "OUST":
        return False
    values = _factorize(table, at)[1]
    texts = [value for value in values if isinstance(value, str | bytes)]
    numbers = [value for value in values if _is_number(value)]
    if texts and numbers:
        odd = min(texts, key=_is_number)
        raise ValueError(
            f"In {_name(table, at)}, {numbers[0]!r} looks like a number but {odd!r} is text. For a "
            "numeric column, use numbers, with NaN for a missing value. Otherwise list all the "
            "categorical columns in `categorical`."
        )
    return bool(texts)


def _numbers(table: Table, at: int) -> NDArray[Any]:
    column = _column(table, at)
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf":
        return np.asarray(column)
    which, values = _factorize(table, at)
    for number, value in enumerate(values):
        if column.dtype.kind in "mM" or not _is_number(value):
            raise ValueError(
                f"Row {np.argmax(which == number)} of {_name(table, at)} is {value!r}, which is "
                "not a real number. Convert it, or list the column in `categorical` and fit again."
            )
    return np.array([*map(float, values), np.nan])[which]


def _positions(table: Table, categorical: Any) -> list[int]:
    n_columns = table.shape[1]
    if np.ndim(categorical) != 1:
        raise ValueError(f"categorical must be a list of columns, not {categorical!r}.")
    if np.asarray(categorical).dtype == bool and len(categorical) == n_columns:
        return np.flatnonzero(categorical).tolist()
    names = table.columns.tolist() if isinstance(table, pd.DataFrame) else []
    positions = []
    for column in categorical:
        whole = isinstance(column, Integral) and not isinstance(column, bool)
        if isinstance(column, str) and column in names:
            positions.append(names.index(column))
        elif whole and -n_columns <= column < n_columns:
            positions.append(int(column) % n_columns)
        else:
            raise ValueError(
                f"categorical has {column!r}, which is not one of the {n_columns} columns of X. "
                "Give positions, a DataFrame's column names, or True or False for every column."
            )
    return positions
