"""A labelled set of rows."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from milcourse.bags import Floats


@dataclass(frozen=True, eq=False, repr=False)
class RowData:
    """Instances with a class each.

    Attributes
    ----------
    X : ndarray of shape (n_rows, n_features)
        NaN is a missing value. Categories are numbered from 0, in alphabetical order.
    y : ndarray of shape (n_rows,)
    categorical : list of int, or None
        The positions of the columns that hold categories, as `IB1`, `IB2` and `IB3` take them.
    feature_names : list of str
    """

    X: Floats
    y: NDArray[Any]
    categorical: list[int] | None
    feature_names: list[str]

    def __repr__(self) -> str:
        return f"RowData({len(self.X):,} rows, {len(self.feature_names):,} features)"
