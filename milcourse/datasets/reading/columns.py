"""What the user asked for, and which columns of a table that picks."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Any

import pandas as pd

from milcourse._wording import listed
from milcourse.datasets.reading.cells import Row, as_text

Column = str | int

USUAL_NAMES = {"bag": ("bag", "bag_id"), "label": ("label", "class"), "group": ("group",)}
# What pandas, and many a spreadsheet, write above the rows' numbers.
_NO_NAME = re.compile(r"Unnamed: \d+(\.\d+)?|#")


def as_columns(given: Any) -> tuple[Column, ...]:
    """An argument that is None, one column, or a list of them."""
    return () if given is None else tuple(given) if pd.api.types.is_list_like(given) else (given,)


def one_or_several(given: Any) -> Any:
    return tuple(given) if pd.api.types.is_list_like(given) else given


@dataclass(frozen=True)
class Options:
    """The arguments of `read_bags` that say how to read a table."""

    bag: Column | None = None
    label: Column | tuple[Column, ...] | None = None
    group: Column | None = None
    drop: tuple[Column, ...] = ()
    pos_label: Any = None
    header: bool | None = None
    decimal: str | None = None
    sheet: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        for role in "bag", "group":
            if pd.api.types.is_list_like(getattr(self, role)):
                raise ValueError(f"{role}= takes one column, by its name or its position.")
        if self.label == ():
            raise ValueError("label= is empty. For a table with no labels, pass labeled=False.")

    def keeping(self, is_kept: Callable[[Column], bool]) -> "Options":
        """With only some of ``group`` and ``drop``, where two tables share those arguments."""
        group = self.group if self.group is not None and is_kept(self.group) else None
        return replace(self, group=group, drop=tuple(filter(is_kept, self.drop)))


@dataclass(frozen=True, kw_only=True)
class Columns:
    """A table's columns. One with no name has ``""``.

    ``marked`` has any roles that the file gives them, and "drop" for those that it says are not
    features. If the file stores each bag apart, its ``n_features`` features come first, and only
    those can be chosen by position.
    """

    names: Row
    marked: dict[int, str] = field(default_factory=dict)
    n_features: int | None = None

    def has(self, column: Column) -> bool:
        """Whether this is the name of a column."""
        return isinstance(column, str) and bool(self._named(column))

    def own_part(self, options: Options) -> Options:
        """Less the names in ``group`` and ``drop`` that are not here, and may be a sheet's."""
        return options.keeping(lambda column: not isinstance(column, str) or self.has(column))

    def dropped(self, options: Options) -> set[int]:
        return {self._find("drop", column) for column in options.drop}

    def chosen(self, role: str, options: Options) -> list[int]:
        """The columns that the user gave for a role; or else the file; or else the usual names."""
        if given := as_columns(getattr(options, role)):
            return [self._find(role, column) for column in given]
        taken = self.dropped(options)
        if role == "group":
            taken |= {*self.chosen("bag", options), *self.chosen("label", options)}
        elif options.group is not None:
            taken |= set(self.chosen("group", options))
        if role in self.marked.values():
            return [at for at, mark in self.marked.items() if mark == role and at not in taken]
        headed = (at for at, name in enumerate(self.names) if name.casefold() in USUAL_NAMES[role])
        return [at for at in headed if at not in taken]

    def needed(self, role: str, options: Options, if_none: str = "") -> list[int]:
        """`chosen`, if that is not in doubt. Only the group may be missing."""
        found = self.chosen(role, options)
        is_stated = getattr(options, role) is not None or role in self.marked.values()
        if (found or role == "group") and (is_stated or len(found) < 2):
            return found
        raise ValueError(
            f"{'More than one' if found else 'No'} column is headed "
            f"{' or '.join(USUAL_NAMES[role])}. Say which holds the "
            f"{'bag id' if role == 'bag' else role}s with {role}=, by name or position. "
            f"{'' if found else if_none}{self.described()}"
        )

    def not_features(self, options: Options) -> set[int]:
        chosen = (at for role in USUAL_NAMES for at in self.chosen(role, options))
        return {*chosen, *self.dropped(options), *self.marked}

    def described(self) -> str:
        if any(self.names):
            return f"The columns are {listed([f'{at}: {n!r}' for at, n in enumerate(self.names)])}."
        n_columns = self.n_features or len(self.names)
        hint = "" if self.n_features else " A line that starts with # or % is never the header."
        return f"There is no header, and the columns are numbered 0 to {n_columns - 1}.{hint}"

    def _named(self, name: str) -> list[int]:
        if not (wanted := as_text(name)):
            return []
        return [at for at, own in enumerate(self.names) if own == wanted] or [
            at for at, own in enumerate(self.names) if own.casefold() == wanted.casefold()
        ]

    def _find(self, argument: str, column: Column) -> int:
        found, n_columns = [], self.n_features or len(self.names)
        if isinstance(column, str):
            found = self._named(column)
        elif isinstance(column, Integral) and -n_columns <= int(column) < n_columns:
            found = [int(column) % n_columns]
        if len(found) != 1:
            problem = "fits more than one column. Use a position" if found else "is not a column"
            raise ValueError(f"{column!r}, given for {argument}=, {problem}. {self.described()}")
        return found[0]


@dataclass(frozen=True, kw_only=True)
class Table(Columns):
    """The index of ``cells`` has the rows' numbers in the source.

    ``doubts_points`` is for files in which a point may separate thousands.
    """

    cells: pd.DataFrame
    doubts_points: bool = False

    def place(self, at: int) -> str:
        """Where the user can find a row, for the start of a message."""
        if self.n_features is None:
            return f"Row {self.cells.index[at]}"
        ids = self.cells.iloc[: at + 1, self.n_features]
        return f"Row {(ids == ids.iloc[-1]).sum()} of bag {as_text(ids.iloc[-1])!r}"

    def others(self, taken: set[int]) -> dict[int, Column]:
        """The other columns, by position: each one's name, or its position if it has none."""
        names = ["" if _NO_NAME.fullmatch(name) else name for name in self.names]
        names += [""] * (self.cells.shape[1] - len(names))
        kept = [at for at in range(len(names)) if at not in taken]
        n_unnamed = 0 if any(self.names) else len(self.names)  # with no header, none needs a name
        kept = [at for at in kept if names[at] or at < n_unnamed or not self._is_padding(at)]
        return {at: names[at] or at for at in kept}

    def _is_padding(self, at: int) -> bool:
        """Whether a column with no name is empty, or is the index that pandas and R put first."""
        cells = [as_text(cell) for cell in self.cells.iloc[:, at]]
        is_first = all(not name or _NO_NAME.fullmatch(name) for name in self.names[:at])
        is_index = is_first and at < len(self.names) and all(map(str.isdecimal, cells))
        if not any(cells) or (is_index and (self.names[at] or len(set(cells)) == len(cells))):
            return True
        if at >= len(self.names):
            raise ValueError(
                f"{self.place(next(row for row, cell in enumerate(cells) if cell))} has {at + 1} "
                f"cells, but the table has {len(self.names)} columns. Give every column a name, "
                "and put quotes around any cell that holds the separator. If the row above the "
                "data is only a title, pass header=False."
            )
        raise ValueError(
            f"Column {at} (counting from 0) has no name in the header, so it may be an index "
            f"rather than a feature. Give it a name, or leave it out with drop=[{at}]."
        )


def stored_by_bag(features: Any, names: Row, ids: Any, labels: pd.DataFrame) -> Table:
    """The table of a file that keeps its ids and labels apart from its features."""
    cells = pd.concat([pd.DataFrame(features), pd.Series(ids), labels], axis=1, ignore_index=True)
    marked = dict(enumerate(["bag", *["label"] * labels.shape[1]], len(names)))
    return Table(names=[*names, "", *labels], marked=marked, n_features=len(names), cells=cells)
