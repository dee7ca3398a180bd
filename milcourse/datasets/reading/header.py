"""Where a table's header is.

It is the first row that names the bag and label columns. Failing that, it is the table's first
row, if that has only words. Rows above it are titles, and every row below it is data, so a damaged
instance is named in an error and cannot vanish. What is in doubt is refused.
"""

from statistics import mode
from typing import NamedTuple

from milcourse.datasets.reading.cells import MISSING_NUMBERS, NO_TABLE, Row, looks_numeric
from milcourse.datasets.reading.columns import Options

# How many rows are looked at to learn a table's form.
HEAD_ROWS = 60
_ORANGE_TYPES = {"c", "continuous", "d", "discrete", "s", "string", "t", "time"}
_ORANGE_ROLES = {"class": "label", "meta": "drop", "ignore": "drop", "weight": "drop"}
_ORANGE_ROLES |= {word[0]: role for word, role in _ORANGE_ROLES.items()}


class Header(NamedTuple):
    """``start`` is the number of the first row of data. ``marked`` is as in `Table`."""

    names: Row
    start: int
    marked: dict[int, str] = {}


def find_header(head: dict[int, Row], options: Options) -> Header:
    """``head`` has the first rows that are not empty, by their numbers."""
    numbers, rows = list(head), list(head.values())
    widths = [len(row) for row in rows if options.is_data(row)]
    top = next((at for at, row in enumerate(rows) if options.is_named_in(row)), None)
    if top is not None and options.header is not False:
        data = [row for row in rows[top + 1 :] if options.is_data(row)]
        if strays := [at for at in range(top) if _form(rows[at]) in map(_form, data)]:
            raise ValueError(
                f"Row {numbers[strays[0]]} looks like data, but the header is below it, in row "
                f"{numbers[top]}. Move the header to the top, or delete that row."
            )
    elif not widths:
        raise ValueError(NO_TABLE)
    else:
        top = next(at for at in range(len(rows)) if not _is_title(rows, at, mode(widths), options))
        if not _is_header(rows[top], rows[top + 1 :], numbers[top], options):
            width = max(widths) if max(widths) - 1 in options.drop else mode(widths)
            return Header([""] * width, numbers[top])
    n_notes, marked = _notes(rows[top], [*rows[top + 1 :], [], []], options)
    if not (below := numbers[top + n_notes + 1 :]):
        raise ValueError(NO_TABLE)
    return Header(rows[top], below[0], marked)


def _form(row: Row) -> list[bool]:
    return list(map(looks_numeric, row))


def recurs(row: Row, below: list[Row]) -> bool:
    """Whether a word of this row, such as a label, is also lower down in its column."""
    words = {(at, cell) for at, cell in enumerate(row) if cell and not looks_numeric(cell)}
    return any(not words.isdisjoint(enumerate(other)) for other in below)


def _is_title(rows: list[Row], at: int, width: int, options: Options) -> bool:
    """A title is narrower than the table, and could not be an instance that was cut short."""
    row, least = rows[at], max(width - 1, options.least_cells)
    has_value = any(map(options.is_value, row)) or (len(row) > 1 and recurs(row, rows[at + 1 :]))
    return len(row) < least and not (has_value and not options.header) and not options.is_data(row)


def _is_header(row: Row, below: list[Row], number: int, options: Options) -> bool:
    if options.header is not None:
        return options.header
    counting = [str(at) for at in range(len(row))]
    if row == ["", *counting[:-1]]:  # as pandas writes columns that have only numbers
        return True
    if not any(options.is_value(cell) or cell.casefold() in MISSING_NUMBERS for cell in row):
        if not recurs(row, below):
            return True
    elif not (row == counting and len(row) > 1) and not _has_a_name(row, below, options):
        return False
    raise ValueError(
        f"Row {number} could be a header or an instance. Say which with header=True or "
        "header=False."
    )


def _has_a_name(row: Row, below: list[Row], options: Options) -> bool:
    """Whether a row with numbers has a word that suits no instance, as in ``id, kind, 400``."""
    label = options.label % len(row) if isinstance(options.label, int) else None
    for at, cell in enumerate(row):
        column = {other[at] for other in below if at < len(other)}
        is_word = cell and not options.is_value(cell) and cell.casefold() not in MISSING_NUMBERS
        is_closed = all(map(looks_numeric, column)) or (at == label and len(column) > 1)
        if is_word and column and cell not in column and is_closed and at != (options.bag or 0):
            return True
    return False


def _notes(names: Row, below: list[Row], options: Options) -> tuple[int, dict[int, str]]:
    """How many rows under the names are units, or Orange's types and roles; and those roles."""
    first, second = below[:2]
    if any(map(options.is_value, first)) or not first or options.least_cells == 1:
        return 0, {}
    if len(first) == len(names) and sum(cell in _ORANGE_TYPES for cell in first) > 1:
        roles = {at: _ORANGE_ROLES.get(cell, "") for at, cell in enumerate(second) if cell}
        return (2, roles) if all(roles.values()) else (1, {})
    ids_and_labels = [first[at] for at in options.roles(names).values() if at < len(first)]
    is_units = len(options.roles(names)) >= 2 and not any(map(str.isalnum, "".join(ids_and_labels)))
    return int(is_units), {}
