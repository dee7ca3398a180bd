"""Where a table's header is, once its comments are gone.

The rule: the header is the first row that names the bag and label columns, or else the first full
row, if that has no number. Rows above it are titles. The other functions only refuse what is in
doubt, so that no instance is lost as a header or a title, and no header is read as an instance.
"""

from collections.abc import Callable
from numbers import Integral
from statistics import mode
from typing import Any, NamedTuple

from milcourse.datasets.reading.cells import MISSING_NUMBERS, NO_TABLE, Row, as_text, looks_numeric
from milcourse.datasets.reading.columns import USUAL_NAMES, Columns, Options, as_columns

# How many rows are looked at to learn a table's form.
HEAD_ROWS = 60
_ORANGE_TYPES = {"c", "continuous", "d", "discrete", "s", "string", "t", "time"}
_ORANGE_ROLES = {"class": "label", "meta": "drop", "ignore": "drop", "weight": "drop"}
_ORANGE_ROLES |= {word[0]: role for word, role in _ORANGE_ROLES.items()}


class Kind(NamedTuple):
    """What the rows of a table hold. In a sheet of labels, a bag's name counts as a value too."""

    roles: tuple[str, ...] = ("bag", "label")
    has_features: bool = True
    is_value: Callable[[str], Any] = looks_numeric

    @property
    def least_cells(self) -> int:
        return len(self.roles) + self.has_features

    def is_data(self, row: Row) -> bool:
        return len(row) >= self.least_cells and any(map(self.is_value, row))


def find_header(head: dict[int, Row], options: Options, kind: Kind) -> tuple[Columns, int]:
    """The columns, and the number of the first row of data.

    ``head`` has the first rows that are not empty, by their numbers.
    """
    numbers, rows = list(head), list(head.values())
    top = next((at for at, row in enumerate(rows) if _names_the_columns(row, options, kind)), None)
    if top is not None and options.header is not False:
        _check_titles(head, top, kind)
    else:
        if not (widths := [len(row) for row in rows if kind.is_data(row)]):
            raise ValueError(NO_TABLE)
        top = _first_full_row(rows, mode(widths), options, kind)
        if not _is_header(rows[top], rows[top + 1 :], numbers[top], options, kind):
            width = max(widths) if max(widths) - 1 in options.drop else mode(widths)
            return Columns(names=[""] * width), numbers[top]
    n_notes, marked = _notes(rows[top], [*rows[top + 1 :], [], []], options, kind)
    if not (below := numbers[top + n_notes + 1 :]):
        raise ValueError(NO_TABLE)
    return Columns(names=rows[top], marked=marked), below[0]


def _names_the_columns(row: Row, options: Options, kind: Kind) -> bool:
    """A column that was given by position is named only by its usual name in that position."""
    cells = [cell.casefold() for cell in row]

    def is_named(role: str, column: Any) -> bool:
        if isinstance(column, str):
            return as_text(column).casefold() in cells
        where = cells[int(column) :][:1] if isinstance(column, Integral) else cells
        return any(name in where for name in USUAL_NAMES[role])

    asked = [(role, c) for role in kind.roles for c in as_columns(getattr(options, role)) or [None]]
    return bool(asked) and all(is_named(*one) for one in asked)


def _first_full_row(rows: list[Row], width: int, options: Options, kind: Kind) -> int:
    """Only a short row of words is a title. Any other may be an instance that was cut short."""

    def is_title(row: Row, below: list[Row]) -> bool:
        is_short = len(row) < max(width - 1, kind.least_cells)  # R's header lacks the first name
        has_value = any(map(kind.is_value, row)) or (len(row) > 1 and _shares_a_word(row, below))
        return is_short and not kind.is_data(row) and (options.header or not has_value)

    return next(at for at, row in enumerate(rows) if not is_title(row, rows[at + 1 :]))


def _is_header(row: Row, below: list[Row], number: int, options: Options, kind: Kind) -> bool:
    if options.header is not None:
        return options.header
    counting = [str(at) for at in range(len(row))]
    if row == ["", *counting[:-1]]:  # as pandas writes a table with an index and no names
        return True
    is_words = not any(kind.is_value(cell) or cell.casefold() in MISSING_NUMBERS for cell in row)
    if is_words:
        is_in_doubt = _shares_a_word(row, below)
    else:
        is_in_doubt = (row == counting and len(row) > 1) or _has_a_name(row, below, options, kind)
    if is_in_doubt:
        raise ValueError(
            f"Row {number} could be a header or an instance. Say which with header=True or "
            "header=False."
        )
    return is_words


def _check_titles(head: dict[int, Row], top: int, kind: Kind) -> None:
    """Refuse a title that has its numbers in the same cells as a row of data."""
    numbers, patterns = list(head), [[*map(looks_numeric, row)] for row in head.values()]
    of_data = [patterns[at] for at, n in enumerate(head) if at > top and kind.is_data(head[n])]
    for number, pattern in zip(numbers[:top], patterns, strict=False):
        if pattern in of_data and kind.is_data(head[number]):
            raise ValueError(
                f"Row {number} looks like data, but the header is below it, in row "
                f"{numbers[top]}. Move the header to the top, or delete that row."
            )


def _shares_a_word(row: Row, below: list[Row]) -> bool:
    """Whether a word of this row, such as a label, is also lower down in its column."""
    words = {(at, cell) for at, cell in enumerate(row) if cell and not looks_numeric(cell)}
    return any(not words.isdisjoint(enumerate(other)) for other in below)


def _has_a_name(row: Row, below: list[Row], options: Options, kind: Kind) -> bool:
    """Whether a row with numbers has a word that suits no instance, as in ``id, kind, 400``."""
    label = options.label % len(row) if isinstance(options.label, int) else None
    for at, cell in enumerate(row):
        column = {other[at] for other in below if at < len(other)}
        is_word = cell and not kind.is_value(cell) and cell.casefold() not in MISSING_NUMBERS
        is_closed = all(map(looks_numeric, column)) or (at == label and len(column) > 1)
        is_an_id = "label" in kind.roles and at == (options.bag or 0)
        if is_word and column and cell not in column and is_closed and not is_an_id:
            return True
    return False


def _notes(
    names: Row, below: list[Row], options: Options, kind: Kind
) -> tuple[int, dict[int, str]]:
    """How many rows under the names are units, or Orange's types and roles; and those roles."""
    first, second = below[:2]
    if any(map(kind.is_value, first)) or not first or not kind.roles:
        return 0, {}
    if len(first) == len(names) and sum(cell in _ORANGE_TYPES for cell in first) > 1:
        roles = {at: _ORANGE_ROLES.get(cell, "") for at, cell in enumerate(second) if cell}
        return (2, roles) if all(roles.values()) else (1, {})
    columns, asked = Columns(names=names), options.keeping(lambda _: False)
    found = [columns.chosen(role, asked) for role in kind.roles]
    ids_and_labels = "".join(first[at] for own in found for at in own if at < len(first))
    return int(all(found) and not any(map(str.isalnum, ids_and_labels))), {}
