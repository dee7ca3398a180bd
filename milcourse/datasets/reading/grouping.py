"""From rows to labelled bags, with the warnings that the labels call for."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from milcourse._wording import counted
from milcourse.bags import Floats, Indices, named
from milcourse.datasets.bag_data import BagData
from milcourse.datasets.reading.cells import NO_TABLE, as_number, as_text, listed, looks_numeric
from milcourse.datasets.reading.features import describe_column, feature_matrix
from milcourse.datasets.reading.request import Rows

_MISSING_NUMBERS = {"na", "n/a", "#n/a", "nan", "null", "none", "-"}
_TOTALS = {"total", "totals", "grand total", "sum"}
# With fewer rows, a feature may well mirror the labels by chance.
_ROWS_TO_SUSPECT = 10


def group_rows(rows: Rows, decimal: str | None, pos_label: Any) -> tuple[BagData, list[str]]:
    """The bags, and what the user should be warned of."""
    if rows.ids.empty:
        raise ValueError(NO_TABLE)
    owners, ids = read_ids(rows)
    labels = read_labels(rows)
    matrix = feature_matrix(rows, decimal)
    y, doubts = _bag_labels(labels, owners, ids, pos_label)
    columns = rows.features.columns.tolist()
    leaks = set(_copies(y, owners, matrix))
    if doubts:  # the rows have labels of their own
        leaks.update(_copies(labels, np.arange(len(labels)), matrix))
    doubts += [
        f"The feature in {describe_column(columns[at])} is a copy of the label, so any accuracy "
        f"would be an illusion. Leave it out: add {columns[at]!r} to drop=[...]."
        for at in sorted(leaks)
    ]
    spellings = {text.casefold(): text for text in ids}
    if alike := [(text, other) for text in ids if (other := spellings[text.casefold()]) != text]:
        pairs = listed([f"{text!r} and {other!r}" for text, other in alike], 6)
        doubts.append(f"These ids are different bags: {pairs}. To join them, spell them alike.")
    names = [name if isinstance(name, str) else f"column {name}" for name in columns]
    is_sorted = np.all(owners[1:] >= owners[:-1])
    order = slice(None) if is_sorted else np.argsort(owners, kind="stable")
    ends = [0, *np.cumsum(np.bincount(owners)).tolist()]
    bags = _cut(matrix[order], ends)
    data = BagData(
        bags=[named(bag, names) for bag in bags] if names == columns else bags,
        y=y,
        bag_ids=ids,
        feature_names=names,
        source_rows=None if rows.numbers is None else _cut(np.asarray(rows.numbers)[order], ends),
        groups=read_groups(rows, owners, ids),
    )
    return data, doubts


def _cut(rows: NDArray[Any], ends: list[int]) -> list[NDArray[Any]]:
    return [rows[start:end] for start, end in pairwise(ends)]


def _distinct_texts(cells: pd.Series) -> tuple[Indices, list[str]]:
    """Each cell's position among the distinct texts, which are in order of first appearance."""
    is_new = np.ones(len(cells), dtype=bool)
    if cells.dtype == object and infer_dtype(cells, skipna=False) == "string":
        is_new[1:] = cells.to_numpy()[1:] != cells.to_numpy()[:-1]  # most repeat the row above
    try:
        codes, distinct = pd.factorize(cells.iloc[is_new])
    except TypeError:
        raise ValueError("A bag id or label is a list or an array. Use text or a number.") from None
    blank = [""] * int(codes.min() < 0)  # a missing cell has the code -1
    merged, texts = pd.factorize(np.array([*map(as_text, distinct), *blank], dtype=object))
    return merged[codes][np.cumsum(is_new) - 1], texts.tolist()


def _firsts(codes: Indices) -> Indices:
    """Where each code first occurs, if they are numbered in that order."""
    return np.maximum.accumulate(codes).searchsorted(range(codes.max() + 1))


def read_ids(rows: Rows) -> tuple[Indices, list[str]]:
    owners, ids = _distinct_texts(rows.ids)
    if "" in ids:
        raise ValueError(
            f"{rows.place(int(np.argmax(owners == ids.index(''))))} has no bag id. Give every row "
            "its bag's id, or remove the row."
        )
    if ids[-1].casefold().rstrip(":") in _TOTALS and owners.argmax() == len(owners) - 1:
        raise ValueError(
            f"{rows.place(len(owners) - 1)}, {ids[-1]!r}, looks like a row of totals. Remove it, "
            "or rename it if it is a bag."
        )
    return owners, ids


def read_labels(rows: Rows) -> NDArray[Any]:
    """One label per row: numbers if all are numbers, and otherwise text."""
    codes, texts = _distinct_texts(rows.labels)
    words = {text.casefold() for text in texts if not looks_numeric(text)}
    has_numbers = any(map(looks_numeric, texts))
    missing = {"", "?"} | (words if has_numbers and words <= _MISSING_NUMBERS else set())
    for code, text in enumerate(texts):
        if text.casefold() in missing:
            raise ValueError(
                f"{rows.place(int(np.argmax(codes == code)))} has no label"
                f"{f', only {text!r}' if text else ''}. Give every row its bag's label, or remove "
                "the row."
            )
    if {*texts} <= {"True", "False"} and infer_dtype(rows.labels) == "boolean":
        return rows.labels.to_numpy(bool)
    if words:
        return np.array(texts, dtype=object)[codes]
    numbers = np.array([as_number(text.replace(",", "."), ".") for text in texts])
    whole = np.all((np.abs(numbers) < 2**53) & (numbers == numbers.round()))
    return (numbers.astype(np.int64) if whole else numbers)[codes]


def read_groups(rows: Rows, owners: Indices, ids: list[str]) -> NDArray[Any] | None:
    """One group for each bag, as text."""
    if rows.groups is None:
        return None
    codes, texts = _distinct_texts(rows.groups)
    if "" in texts:
        place = rows.place(int(np.argmax(codes == texts.index(""))))
        raise ValueError(f"{place} has no group. Give every row its bag's group.")
    firsts = codes[_firsts(owners)]
    if (strays := codes != firsts[owners]).any():
        at = int(strays.argmax())
        raise ValueError(
            f"{rows.place(at)} puts the bag {ids[owners[at]]!r} in the group {texts[codes[at]]!r}, "
            f"but an earlier row has it in {texts[firsts[owners[at]]]!r}. A bag lies in one group. "
            "If these are two bags, give each its own id."
        )
    return np.array(texts, dtype=object)[firsts]


def _bag_labels(
    labels: NDArray[Any], owners: Indices, ids: list[str], pos_label: Any
) -> tuple[NDArray[Any], list[str]]:
    """A bag is positive if any of its rows is."""
    y = labels[_firsts(owners)]
    mixed = np.unique(owners[labels != y[owners]])
    if not len(mixed):
        return y, []
    names = listed([repr(ids[at]) for at in mixed], 6)
    where = f"Labels differ within {counted(len(mixed), 'bag')}: {names}."
    advice = (
        "since one positive row makes a bag positive. If a bag's rows should agree, check the bag "
        "and label columns, and look for two bags with one id."
    )
    if pos_label is None and labels.dtype != object:
        np.maximum.at(y, owners, labels)
        return y, [f"{where} Each was given its largest label, {advice}"]
    pos_label = "positive" if pos_label is None else pos_label
    positive = np.isin(mixed, owners[labels == pos_label])
    if not positive.all():
        found = pd.unique(labels[owners == mixed[positive.argmin()]]).tolist()
        raise ValueError(
            f"{where} One has {listed([repr(label) for label in found], 6)}. Check the bag and "
            "label columns. If the rows have labels of their own, name the positive one with "
            "pos_label=."
        )
    y[mixed] = pos_label
    return y, [f"{where} Each was given the label {pos_label!r}, {advice}"]


def _copies(labels: NDArray[Any], owners: Indices, matrix: Floats) -> list[int]:
    """The features that equal ``labels[owners]``, or recode them, as 0 and 1 do -1 and 1."""
    codes, classes = pd.factorize(labels)
    codes = codes[owners]
    values = matrix[_firsts(codes)]
    if len(classes) == 2 and len(codes) >= _ROWS_TO_SUSPECT:
        suspects = values[0] != values[1]
    else:
        suspects = (values == classes[:, None]).all(axis=0) & (len(classes) > 1)
    suspects &= (matrix[:20] == values[codes[:20]]).all(axis=0)  # clears nearly all, and quickly
    columns = np.flatnonzero(suspects).tolist()
    return [at for at in columns if np.all(matrix[:, at] == values[codes, at])]
