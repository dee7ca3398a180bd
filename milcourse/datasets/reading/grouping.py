"""From a table with a row for each instance to bags, with the warnings that it calls for."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from milcourse.bags import Floats, Names, named
from milcourse.datasets.bag_data import BagData
from milcourse.datasets.reading.columns import Column, Options, Table, as_columns
from milcourse.datasets.reading.header import Kind
from milcourse.datasets.reading.labels import Labels, bag_groups, bag_labels, read_ids, spelling
from milcourse.datasets.reading.leaks import check_features, check_no_groups, check_rows, outline
from milcourse.datasets.reading.numbers import feature_matrix
from milcourse.datasets.reading.sheet import Sheet, check_fit, find_sheet, read_sheet
from milcourse.datasets.reading.tables import read_table

_NO_LABELS = "If they are in another file, pass labels=. If there are none, pass labeled=False. "


def read_rows(
    source: Path | pd.DataFrame, sheet_source: Any, labeled: bool, given: Options
) -> tuple[BagData, list[str]]:
    """The bags, and what the user should be warned of."""
    options, sheet, labels = given, Sheet(), Labels()
    if sheet_source is not None:  # a group's position and the labels are the sheet's
        group = given.group if isinstance(given.group, str) else None
        options = replace(given, label=None, group=group)
    has_labels = labeled and sheet_source is None
    table = read_table(source, options, Kind() if has_labels else Kind(roles=("bag",)))
    _check_own_roles(table, options)
    (id_column,) = table.needed("bag", table.own_part(options))
    owners, ids = read_ids(table, id_column)
    if sheet_source is not None:
        sheet = _sheet_for(source, sheet_source, given, ids, table.names[id_column])
        options, labels = sheet.leaves(options, table), sheet.labels
    elif labeled:
        table.needed("label", options, if_none=_NO_LABELS)
        labels = bag_labels(table, options, owners, ids)

    groups = bag_groups(table, options, owners, ids)
    if sheet.groups is not None and options.group is None:
        groups = sheet.groups
    if groups is None:
        check_no_groups(table, _unexplained_attributes(table, options), owners)
    columns = table.others(table.not_features(options))
    matrix, names = feature_matrix(table, columns, options.decimal), list(columns.values())
    for of_rows in labels.by_row:
        check_rows(names, matrix, of_rows)

    is_sorted = np.all(owners[1:] >= owners[:-1])
    order = slice(None) if is_sorted else np.argsort(owners, kind="stable")
    matrix, sizes = matrix[order], np.bincount(owners)
    check_features(names, [outline(names, matrix, sizes)], labels.y)
    numbers = None if table.n_features else _cut(table.cells.index.to_numpy()[order], sizes)
    data = bag_data(_cut(matrix, sizes), labels, ids, names, source_rows=numbers, groups=groups)
    return data, [*labels.doubts, *_doubts_about(ids)]


def bag_data(
    bags: list[Floats], labels: Labels, ids: list[str], columns: list[Column], **more: Any
) -> BagData:
    """The last step for tables and for folders alike."""
    given = given_names(columns)
    names = [name if isinstance(name, str) else f"column {name}" for name in columns]
    bags = [named(bag, given) for bag in bags]
    return BagData(bags, labels.y, ids, names, label_names=labels.names, **more)


def given_names(columns: list[Any]) -> Names:
    """The features' names, if the file has them."""
    return tuple(columns) if all(isinstance(name, str) for name in columns) else None


def _check_own_roles(table: Table, options: Options) -> None:
    if table.n_features is None:
        return
    labels = {name.casefold() for name in table.names[table.n_features :]}
    asked = {str(column).casefold() for column in as_columns(options.label)}
    if options.bag is not None or not asked <= labels:
        raise ValueError(
            "This file names its own bags and labels. Leave out bag=, and use label= only to "
            f"choose among several labels, by name. {table.described()}"
        )


def _unexplained_attributes(table: Table, options: Options) -> dict[int, Column]:
    """What a relational file says of whole bags, unless the user has said what it is."""
    said = table.dropped(options) | set(table.chosen("label", options) if options.label else ())
    attributes = [at for at, role in table.marked.items() if role == "label" and at not in said]
    return {at: table.names[at] for at in attributes} if len(table.marked) > 2 else {}


def _sheet_for(
    source: Any, sheet_source: Any, options: Options, ids: list[str], id_heading: str
) -> Sheet:
    """The sheet, with its rows in the order of ``ids``."""
    is_file = isinstance(source, Path)
    found = find_sheet(sheet_source, source.parent if is_file else Path())
    assert found is not None
    is_workbook = is_file and source.suffix.lower() == ".xlsx"
    options = replace(options, bag=None, sheet=None if is_workbook else options.sheet)
    known = set(ids)
    sheet = read_sheet(found, options, known.__contains__, id_heading=id_heading)
    rows = {id: at for at, id in enumerate(sheet.bag_ids)}
    check_fit([id for id in rows if id not in known], [id for id in ids if id not in rows], "bag")
    order = [rows[id] for id in ids]
    groups = None if sheet.groups is None else sheet.groups[order]
    return Sheet(ids, sheet.labels._replace(y=sheet.labels.y[order]), groups, sheet.columns)


def _doubts_about(ids: list[str]) -> list[str]:
    firsts: dict[str, str] = {}
    for id in ids:
        if (other := firsts.setdefault(spelling(id), id)) != id:
            return [
                f"The ids {other!r} and {id!r} are nearly the same, and were read as two bags. "
                "If they are one, spell them alike."
            ]
    return []


def _cut(rows: NDArray[Any], sizes: NDArray[Any]) -> list[NDArray[Any]]:
    return [rows[start:end] for start, end in pairwise([0, *np.cumsum(sizes).tolist()])]
