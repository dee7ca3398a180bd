"""A sheet of labels, with a row for each bag of a folder or of a table."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from numpy.typing import NDArray

from milcourse._wording import counted, listed
from milcourse.datasets.reading.cells import looks_numeric
from milcourse.datasets.reading.columns import Columns, Options, Table
from milcourse.datasets.reading.files import naming
from milcourse.datasets.reading.header import Kind
from milcourse.datasets.reading.labels import Labels, bag_groups, bag_labels, read_ids
from milcourse.datasets.reading.leaks import check_no_groups
from milcourse.datasets.reading.tables import read_table


class Sheet(NamedTuple):
    """With its defaults, this stands for no sheet."""

    bag_ids: list[str] = []
    labels: Labels = Labels()
    groups: NDArray[Any] | None = None
    columns: Columns = Columns(names=[])

    def leaves(self, options: Options, source: Columns) -> Options:
        """Less the names in ``group`` and ``drop`` that only this sheet has."""
        return options.keeping(lambda column: source.has(column) or not self.columns.has(column))


def find_sheet(labels: Any, folder: Path) -> Path | pd.DataFrame | None:
    """The sheet may lie in the working folder, or in ``folder``."""
    if labels is None or isinstance(labels, pd.DataFrame):
        return labels
    if not isinstance(labels, str | os.PathLike):
        raise ValueError(
            f"labels must be a path or a DataFrame, not {type(labels).__name__}. For columns of "
            "labels, pass label=."
        )
    places = Path(labels).expanduser(), folder / labels
    found = sorted({path.resolve() for path in places if path.is_file()})
    if not found:
        raise FileNotFoundError(
            f"{str(labels)!r} is neither here nor in {folder.resolve().name!r}. labels= is a file. "
            "For a column of labels, pass label=."
        )
    if len(found) > 1:
        raise ValueError(
            f"{str(labels)!r} is both here and in {folder.name!r}. Give its full path."
        )
    return found[0]


def read_sheet(
    source: Path | pd.DataFrame,
    options: Options,
    is_bag: Callable[[str], Any],
    *,
    has_own_header: bool = False,
    id_heading: str | None = None,
) -> Sheet:
    """``has_own_header`` is whether ``header=`` speaks of the sheet, and not of the bags' tables.

    The sheet of a table is given ``id_heading``, which heads the ids in that table.
    """
    kind = Kind(has_features=False, is_value=lambda cell: looks_numeric(cell) or is_bag(cell))
    header = options.header if has_own_header else None
    with naming(source.name if isinstance(source, Path) else "labels"):
        table = read_table(source, replace(options, drop=(), group=None, header=header), kind)
        # A name in drop= may be meant for the bags' files, so it takes no role from the sheet.
        dropped = table.dropped(replace(options, drop=tuple(filter(table.has, options.drop))))
        options = replace(options, drop=())
        if id_heading is not None:  # then the group may be that table's
            options = table.own_part(options)
            options = replace(options, bag=_id_column(table, id_heading, options))
        options = _with_the_rest(table, options, dropped)
        owners, ids = read_ids(table, table.needed("bag", options)[0])
        if len(ids) < len(owners):
            again = int(pd.Series(owners).duplicated().argmax())
            raise ValueError(
                f"{table.place(again)} names {ids[owners[again]]!r} again. Keep one row."
            )
        labels = bag_labels(table, options, owners, ids)
        groups = bag_groups(table, options, owners, ids)
        if groups is None:
            check_no_groups(table, table.others(table.not_features(options) | dropped), owners)
    return Sheet(ids, labels, groups, Columns(names=table.names))


def _id_column(table: Table, heading: str, options: Options) -> str | int | None:
    """The column that is headed as in the table, or as usual; or else the first."""
    if table.has(heading):
        return heading
    rest = table.others(table.not_features(options))
    return None if table.chosen("bag", options) else next(iter(rest), None)


def _with_the_rest(table: Table, options: Options, dropped: set[int]) -> Options:
    """If just two columns are left over, they are the id and then the label."""
    rest = table.others(table.not_features(options))
    wanted = [role for role in ("bag", "label") if not table.chosen(role, options)]
    for left in list(rest), [at for at in rest if at not in dropped]:
        if len(left) == len(wanted):
            found: dict[str, Any] = dict(zip(wanted, left, strict=True))
            return replace(options, **found)
    return options


def check_fit(lost: list[str], spare: list[str], noun: str, note: str = "") -> None:
    """Refuse the sheet's ``lost`` names, and the ``spare`` files or bags that it does not name."""
    problems = [
        f"{counted(len(found), one)} with no {other}: {listed([repr(n) for n in found], 8)}."
        for found, one, other in [(lost, "label", noun), (spare, noun, "label")]
        if found
    ]
    if problems:
        raise ValueError(
            f"The sheet does not fit the {noun}s. {' '.join(problems)} Mend the names, or take "
            f"those rows and {noun}s out. {note}".strip()
        )
