"""What the user asked for, and which columns that picks."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral
from typing import Any, NamedTuple

import pandas as pd

from milcourse._wording import listed
from milcourse.datasets.reading.cells import Row, as_text, looks_numeric

Column = str | int

USUAL_NAMES = {"bag": ("bag", "bag_id"), "label": ("label", "class"), "group": ("group",)}
_PANDAS_GAP = re.compile(r"Unnamed: \d+(\.\d+)?")


@dataclass(frozen=True)
class Options:
    """The arguments of `read_bags`, and then what a row of data is like in this kind of table."""

    bag: Column | None = None
    label: Column | None = None
    group: Column | None = None
    drop: tuple[Any, ...] = ()
    header: bool | None = None
    decimal: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    least_cells: int = 3
    is_value: Callable[[str], Any] = looks_numeric

    def is_data(self, row: Row) -> bool:
        return len(row) >= self.least_cells and any(map(self.is_value, row))

    def is_named_in(self, row: Row) -> bool:
        """Whether a row names both the bag column and the label column, as a header would."""
        found = set(map(str.casefold, row))
        return all(
            found & {*USUAL_NAMES[role], *([given.casefold()] if isinstance(given, str) else [])}
            for role, given in (("bag", self.bag), ("label", self.label))
        )

    def dropped(self, names: Row) -> set[int]:
        return {_find("drop", column, names) for column in self.drop}

    def roles(self, names: Row) -> dict[str, int]:
        """Where the bag ids, the labels and the groups are, as far as that is known."""
        given = {role: getattr(self, role) for role in USUAL_NAMES}
        found = {role: _find(role, at, names) for role, at in given.items() if at is not None}
        for role in [role for role in USUAL_NAMES if role not in found]:
            taken = self.dropped(names) | set(found.values() if role == "group" else ())
            headed = {at for at, name in enumerate(names) if name.casefold() in USUAL_NAMES[role]}
            if len(headed := headed - taken) > 1:
                raise _unknown(role, "More than one", names)
            if headed:
                found[role] = headed.pop()
        return found


class Table(NamedTuple):
    """A column with no name has ``""``. The index of ``cells`` has the rows' numbers in the source.

    ``doubts_points`` is for files in which a point may separate thousands. ``by_bag`` is for those
    that store each bag apart, whose rows have no numbers. ``marked`` has any roles that the file
    gives its columns, and "drop" for those that it says are not features.
    """

    names: Row
    cells: pd.DataFrame
    doubts_points: bool = False
    by_bag: bool = False
    marked: dict[int, str] = {}

    def place(self, at: int) -> str:
        """Where the user can find a row, for the start of a message."""
        if not self.by_bag:
            return f"Row {self.cells.index[at]}"
        ids = self.cells.iloc[: at + 1, -2]
        return f"Row {(ids == ids.iloc[-1]).sum()} of bag {as_text(ids.iloc[-1])!r}"

    def roles(self, options: Options) -> dict[str, int]:
        """Where the bag ids and the labels are, and any groups."""
        if self.by_bag and (options.bag, options.label) != (None, None):
            raise ValueError("This file names its own bags and labels. Leave out bag= and label=.")
        found = options.roles(self._own_names)
        for at, role in self.marked.items():
            if role != "drop" and getattr(options, role) is None:
                found[role] = at
        for role in "bag", "label":
            if role not in found:
                raise _unknown(role, "No", self.names)
        if found["bag"] == found["label"]:
            raise ValueError(f"bag and label are both column {found['bag']}. {_found(self.names)}")
        return found

    def features(self, options: Options, roles: dict[str, int]) -> dict[int, Column]:
        """The other columns, by position: each one's name, or its position if it has none."""
        taken = {*options.dropped(self._own_names), *roles.values(), *self.marked}
        names = ["" if _PANDAS_GAP.fullmatch(name) else name for name in self.names]
        names += [""] * (self.cells.shape[1] - len(names))
        kept = [at for at in range(len(names)) if at not in taken]
        n_unnamed = 0 if any(self.names) else len(self.names)  # with no header, none needs a name
        kept = [at for at in kept if names[at] or at < n_unnamed or not self._is_padding(at)]
        return {at: names[at] or at for at in kept}

    @property
    def _own_names(self) -> Row:
        """Where each bag is stored apart, positions count the features only."""
        return self.names[:-2] if self.by_bag else self.names

    def _is_padding(self, at: int) -> bool:
        """Whether a column with no name is empty, or is the index that pandas and R put first."""
        cells = [as_text(cell) for cell in self.cells.iloc[:, at]]
        is_first = all(not name or _PANDAS_GAP.fullmatch(name) for name in self.names[:at])
        is_index = is_first and all(map(str.isdecimal, cells))
        if not any(cells) or (is_index and (self.names[at] or len(set(cells)) == len(cells))):
            return True
        if at >= len(self.names):
            raise ValueError(
                f"{self.place(next(row for row, cell in enumerate(cells) if cell))} has {at + 1} "
                f"cells, but the table has {len(self.names)} columns. Give every column a name, "
                "and put quotes around any cell that holds the separator."
            )
        raise ValueError(
            f"Column {at} (counting from 0) has no name in the header, so it may be an index "
            f"rather than a feature. Give it a name, or leave it out with drop=[{at}]."
        )


def stored_by_bag(ids: Any, labels: Any, features: Any, names: Row) -> Table:
    """The table of a file that keeps its ids and labels apart from its features."""
    cells = pd.concat([pd.DataFrame(features), pd.Series(ids), pd.Series(labels)], axis=1)
    marked = {len(names): "bag", len(names) + 1: "label"}
    return Table([*names, "", ""], cells, by_bag=True, marked=marked)


def _find(argument: str, column: Column, names: Row) -> int:
    found = []
    if isinstance(column, str) and (wanted := as_text(column)):
        found = [at for at, name in enumerate(names) if name == wanted] or [
            at for at, name in enumerate(names) if name.casefold() == wanted.casefold()
        ]
    elif isinstance(column, Integral) and -len(names) <= int(column) < len(names):
        found = [int(column) % len(names)]
    if len(found) != 1:
        problem = "fits more than one column. Use a position" if found else "is not a column"
        raise ValueError(f"{column!r}, given for {argument}=, {problem}. {_found(names)}")
    return found[0]


def _unknown(role: str, how_many: str, names: Row) -> ValueError:
    return ValueError(
        f"{how_many} column is headed {' or '.join(USUAL_NAMES[role])}. Say which holds the "
        f"{'bag id' if role == 'bag' else role}s with {role}=, by name or position. {_found(names)}"
    )


def _found(names: Row) -> str:
    if not any(names):
        return f"There is no header, and the columns are numbered 0 to {len(names) - 1}."
    return f"The columns are {listed([f'{at}: {name!r}' for at, name in enumerate(names)])}."
