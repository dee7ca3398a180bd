"""Features that name a row, a patient or the answer. A model would learn only those."""

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from milcourse.bags import Floats
from milcourse.datasets.reading.columns import Column
from milcourse.datasets.reading.numbers import GROUP_NAME, describe_column

_ROW_NAME = re.compile(
    r"(?i)((row|instance|line)?[ _.-]?(id|index|idx|no\.?|nr|number)?|#|level_0)"
)
# With fewer rows, a feature may well mirror the labels by chance.
_ROWS_TO_SUSPECT = 10


def check_features(columns: list[Column], bags: list[Floats], y: NDArray[Any] | None) -> None:
    firsts, lasts = (np.array([bag[end] for bag in bags]) for end in (0, -1))
    is_steady = (firsts == lasts).all(axis=0)  # clears nearly every feature, and quickly
    if y is not None:
        check_labels(columns, firsts, y, bags, is_steady)
    for at, name in enumerate(columns):
        if not (isinstance(name, str) and any(p.fullmatch(name) for p in (GROUP_NAME, _ROW_NAME))):
            continue
        values = np.concatenate([bag[:, at] for bag in bags])
        n_distinct, is_whole = len(np.unique(values)), (values == values.round()).all()
        is_per_bag = np.array_equal(values, np.repeat(firsts[:, at], [*map(len, bags)]))
        if is_whole and is_per_bag and n_distinct > 1 and GROUP_NAME.fullmatch(name):
            raise ValueError(
                f"The column {name!r} seems to say where each bag came from, so it is not a "
                f"feature. Pass group={name!r} to keep such bags together, or add it to drop=[...]."
            )
        if is_whole and n_distinct == len(values) > 2 and _ROW_NAME.fullmatch(name):
            raise ValueError(
                f"The column {name!r} seems to number the rows, so it is not a feature. Add it to "
                "drop=[...], or rename it if it is a measurement."
            )


def check_labels(
    columns: list[Column], firsts: Floats, y: NDArray[Any], bags: Any, suspects: Any = True
) -> None:
    """Refuse a feature that equals the label, or recodes it, as 0 and 1 do -1 and 1."""
    codes, classes = pd.factorize(y)
    values = firsts[np.unique(codes, return_index=True)[1]]
    if len(classes) == 2 and sum(map(len, bags)) >= _ROWS_TO_SUSPECT:
        suspects = suspects & (values[0] != values[1])
    else:
        suspects = suspects & (values == classes[:, None]).all(axis=0) & (len(classes) > 1)
    for at in np.flatnonzero(suspects & (firsts == values[codes]).all(axis=0)):
        if all((bag[:, at] == bag[0, at]).all() for bag in bags):
            raise ValueError(
                f"The feature in {describe_column(columns[at])} is a copy of the label, so any "
                f"accuracy would be an illusion. Leave it out: add {columns[at]!r} to drop=[...]."
            )
