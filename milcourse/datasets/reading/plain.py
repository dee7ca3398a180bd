"""A shortcut for large, clean tables: pandas reads them whole, with no pass over each line."""

import numpy as np

from milcourse._checks import check_size
from milcourse.datasets.reading.parsing import parse_numbers
from milcourse.datasets.reading.request import Request, Rows

_BLOCK_BYTES = 2**18


def read_plain(
    text: str, separator: str, names: list[str], start: int, request: Request
) -> Rows | None:
    """None unless each line after the first ``start`` is one full row, with numbers as features."""
    content = text.encode()
    n_lines = _count("\n", content) + (not text.endswith("\n"))
    if _count(separator, content) != n_lines * (len(names) - 1):
        return None
    check_size("The table", n_lines - start, len(names))
    table = parse_numbers(content, separator, len(names), request.positions(names)[2], start)
    if table is None or len(table) != n_lines - start:
        return None
    return request.rows(table, names, range(start + 1, n_lines + 1))


def _count(mark: str, content: bytes) -> int:
    """Several times as quick as ``content.count``, for a mark as common as a comma."""
    codes = np.frombuffer(content, np.uint8)
    blocks = (codes[at : at + _BLOCK_BYTES] for at in range(0, len(codes), _BLOCK_BYTES))
    return sum(int(np.count_nonzero(block == ord(mark))) for block in blocks)
