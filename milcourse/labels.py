"""Checks for a ``y`` that is not one class for each bag: several labels, or a quantity."""

from typing import Any

import numpy as np
import pandas as pd

from milcourse.bags import Floats, Mask, as_labels, cannot_be_classes


def has_label_columns(y: Any) -> bool:
    shape = np.asarray(y, dtype=object).shape
    return len(shape) == 2 and shape[1] > 1


def as_label_columns(y: Any, n_bags: int) -> Mask:
    table = pd.DataFrame(np.asarray(y, dtype=object))
    if len(table) != n_bags:
        raise ValueError(
            f"y has {len(table)} rows, but there are {n_bags} bags. Pass one for each."
        )
    if len(bad := np.argwhere(~table.isin([0, 1]))):
        row, column = bad[0]
        raise ValueError(
            f"y has {table.iloc[row, column]!r} at row {row}, column {column}. With a column for "
            "each of several labels, every value must be 0 or 1."
        )
    return table.to_numpy(dtype=bool)


def is_quantity(y: Any, n_bags: int) -> bool:
    labels = as_labels(y, n_bags)
    return labels.dtype.kind in "iuf" and cannot_be_classes(
        np.unique(labels[~pd.isna(labels)]), n_bags
    )


def as_quantities(y: Any, n_bags: int) -> Floats:
    labels = as_labels(y, n_bags)
    values = pd.to_numeric(pd.Series(labels), errors="coerce").to_numpy(float, na_value=np.nan)
    if len(bad := np.flatnonzero(~np.isfinite(values))):
        raise ValueError(f"y[{bad[0]}] is {labels.tolist()[bad[0]]!r}, but must be a number.")
    return values
