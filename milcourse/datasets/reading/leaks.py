"""Columns that name a row, a patient or the answer. A model would learn only those."""

import re
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from milcourse.bags import Floats, Indices
from milcourse.datasets.reading.cells import as_text
from milcourse.datasets.reading.columns import Column, Table
from milcourse.datasets.reading.labels import spelling
from milcourse.datasets.reading.numbers import GROUP_NAME, describe_column

_ROW_NAME = re.compile(r"(?i)((row|instance|line)?[ _.-]?(id|index|idx|no\.?|nr|number)?|level_0)")
# With fewer rows, a feature may well mirror the labels by chance.
_ROWS_TO_SUSPECT = 10


class Outline(NamedTuple):
    """All that the checks need of some bags, so that a large study need not be kept for them.

    ``of_bags`` has a row for each bag, with NaN in a feature that varies within one of these bags.
    ``of_rows`` has every value of the features whose names could be those of a row's number.
    """

    of_bags: Floats
    of_rows: dict[int, Floats]
    n_rows: int


def outline(columns: list[Column], instances: NDArray[Any], sizes: ArrayLike) -> Outline:
    """``instances`` has the rows of bags of these ``sizes``, end to end."""
    ends = np.cumsum(sizes)
    firsts = instances[ends - sizes]
    is_steady = (firsts == instances[ends - 1]).all(axis=0)  # clears nearly all, and quickly
    repeated = np.repeat(firsts[:, is_steady], np.asarray(sizes), axis=0)
    is_steady[is_steady] = (instances[:, is_steady] == repeated).all(axis=0)
    suspects = [at for at, name in enumerate(columns) if _is_like(_ROW_NAME, name)]
    of_rows = {at: instances[:, at].copy() for at in suspects}
    return Outline(np.where(is_steady, firsts, np.nan), of_rows, len(instances))


def check_features(columns: list[Column], outlines: list[Outline], y: NDArray[Any] | None) -> None:
    """The one check of the features, as the files have them."""
    of_bags = np.vstack([part.of_bags for part in outlines])
    for labels in () if y is None else y.reshape(len(y), -1).T:
        _check_copies(columns, of_bags, labels, sum(part.n_rows for part in outlines))
    for at, name in enumerate(columns):
        if _is_like(GROUP_NAME, name) and _count_whole_numbers(of_bags[:, at]) > 1:
            raise _seems_a_group(name)
        if at in outlines[0].of_rows:
            values = np.concatenate([part.of_rows[at] for part in outlines])
            if _count_whole_numbers(values) == len(values) > 2:
                raise ValueError(
                    f"The column {name!r} seems to number the rows, so it is not a feature. Add "
                    "it to drop=[...], or rename it if it is a measurement."
                )


def check_rows(columns: list[Column], instances: Floats, labels: NDArray[Any]) -> None:
    """Where the rows have labels of their own, refuse a copy of those."""
    _check_copies(columns, instances, labels, len(instances))


def check_no_label_column(columns: list[Column]) -> None:
    """In a bag's own file, this could be the label of each row, which gives the bag's away."""
    for name in columns:
        if str(name).casefold() == "label":
            raise ValueError(
                f"The bags' files have a column {name!r}, which is not a feature. Add it to "
                "drop=[...]. The bags' labels come from the sheet in labels=."
            )


def check_no_groups(table: Table, columns: dict[int, Column], owners: Indices) -> None:
    """Refuse to pass over a column that seems to put several bags in one group."""
    for at, name in columns.items():
        if _is_like(GROUP_NAME, name):
            first_rows = np.unique(owners, return_index=True)[1]
            texts = [spelling(as_text(cell)) for cell in table.cells.iloc[first_rows, at]]
            if 1 < len(set(texts)) < len(texts):
                raise _seems_a_group(name)


def _is_like(pattern: re.Pattern[str], name: Column) -> bool:
    return isinstance(name, str) and pattern.fullmatch(name) is not None


def _count_whole_numbers(values: Floats) -> int:
    """How many different values there are, or 0 if any is not a whole number."""
    return len(np.unique(values)) if (values == values.round()).all() else 0


def _seems_a_group(name: Column) -> ValueError:
    return ValueError(
        f"The column {name!r} seems to say where each bag came from. Pass group={name!r} to keep "
        "such bags together, or add it to drop=[...]."
    )


def _check_copies(columns: list[Column], rows: Floats, labels: NDArray[Any], n_rows: int) -> None:
    """Refuse a feature that equals the label, or recodes it, as 0 and 1 do -1 and 1."""
    codes, classes = pd.factorize(labels)
    values = rows[np.unique(codes, return_index=True)[1]]
    if len(classes) == 2 and n_rows >= _ROWS_TO_SUSPECT:
        suspects = values[0] != values[1]
    else:
        suspects = (values == classes[:, None]).all(axis=0) & (len(classes) > 1)
    for at in np.flatnonzero(suspects & (rows == values[codes]).all(axis=0)):
        raise ValueError(
            f"The feature in {describe_column(columns[at])} is a copy of the label, so any "
            f"accuracy would be an illusion. Leave it out: add {columns[at]!r} to drop=[...]."
        )
