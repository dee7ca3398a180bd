"""Telling a table's title, header and data apart, from its first rows."""

from collections.abc import Sequence
from statistics import mode

from milcourse.datasets.reading.cells import looks_numeric
from milcourse.datasets.reading.request import Request

# How many rows are looked at to learn a table's form.
HEAD_ROWS = 60
# A bag id, a label and a feature.
LEAST_COLUMNS = 3

NO_TABLE = (
    "No rows of data were found. Each instance needs a row with a bag id, a label and at least "
    "one number, in separate cells."
)


def looks_like_data(cells: Sequence[str]) -> bool:
    """Whether a row is wide enough for an instance, and has a number."""
    return len(cells) >= LEAST_COLUMNS and any(map(looks_numeric, cells))


def find_header(
    head: list[list[str]], numbers: Sequence[int], request: Request
) -> tuple[list[str], int]:
    """The columns' names, which are empty if there is no header, and where the data starts.

    ``head`` has the first rows that are not empty, less any empty cells at their ends.
    """
    named = next((at for at, row in enumerate(head) if request.is_named_in(row)), None)
    if named is not None and request.header is not False:
        if named + 1 == len(head):
            raise ValueError(NO_TABLE)
        for number, row in zip(numbers, head[:named], strict=False):
            if looks_like_data(row) and _form(row) == _form(head[named + 1]):
                raise ValueError(
                    f"Row {number} looks like data, but the header is below it, in row "
                    f"{numbers[named]}. Move the header to the top, or delete row {number}."
                )
        return head[named], named + 1

    widths = [len(row) for row in head if looks_like_data(row)]
    if not widths:
        raise ValueError(NO_TABLE)
    width = mode(widths)
    start = next(at for at, row in enumerate(head) if looks_like_data(row) and len(row) == width)
    above = head[start - 1] if start else []
    if len(above) >= width and not looks_like_data(above) and request.header is not False:
        if request.header is None and any(_recurs(above, row) for row in head[start:]):
            raise _unclear(numbers[start - 1])
        return above, start
    if request.header:
        return head[start], start + 1
    if request.header is None and _could_be_names(head[start], head[start + 1 :], request):
        raise _unclear(numbers[start])
    # With no header to mark the start, only a row that cannot be a damaged instance is a title.
    while start and (len(head[start - 1]) >= width or _is_short_row(head[start - 1], head[start])):
        start -= 1
    return [""] * width, start


def _form(row: list[str]) -> list[bool]:
    return [looks_numeric(cell) for cell in row]


def _is_short_row(row: list[str], whole: list[str]) -> bool:
    return any(_form(row)) and _form(row) == _form(whole)[: len(row)]


def _recurs(names: list[str], row: list[str]) -> bool:
    return any(name and name == cell for name, cell in zip(names, row, strict=False))


def _could_be_names(first: list[str], rest: list[list[str]], request: Request) -> bool:
    """Whether a row with numbers may be a header, such as ``id, kind, 400, 410`` or ``0, 1, 2``."""
    if first == [str(at) for at in range(len(first))]:
        return True
    bag, label = (
        at % len(first) if isinstance(at, int) else None for at in (request.bag, request.label)
    )
    for at, cell in enumerate(first):
        below = {row[at] for row in rest if at < len(row)}
        if at == bag or not cell or not below or looks_numeric(cell) or cell in below:
            continue
        if all(map(looks_numeric, below)) or (at == label and len(below) > 1):
            return True
    return False


def _unclear(number: int) -> ValueError:
    return ValueError(
        f"Row {number} could be a header or an instance. Say which with header=True or "
        "header=False."
    )
