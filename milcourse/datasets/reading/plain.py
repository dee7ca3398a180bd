"""A shortcut for large, plain files: pandas reads them as they are, with no pass over each line."""

from functools import partial
from pathlib import Path

import numpy as np

from milcourse._checks import check_size
from milcourse.datasets.reading.parsing import parse_numbers
from milcourse.datasets.reading.request import Request, Rows

_BLOCK_BYTES = 2**18
# Comments, and damage.
_ODD_BYTES = b"#%\0"


def read_plain(
    path: Path, separator: str, names: list[str], start: int, request: Request
) -> Rows | None:
    """None unless each line after the first ``start`` is one full row, with numbers as features."""
    if (counts := _count_lines_and_separators(path, separator)) is None:
        return None
    n_lines, n_separators, has_spaces = counts
    if n_separators != n_lines * (len(names) - 1):
        return None
    check_size("The table", n_lines - start, len(names))
    features = request.positions(names)[2]
    try:
        table = parse_numbers(path, separator, len(names), features, has_spaces, start)
    except ValueError:
        return None
    if table is None or len(table) != n_lines - start:
        return None
    return request.rows(table, names, range(start + 1, n_lines + 1))


def _count_lines_and_separators(path: Path, separator: str) -> tuple[int, int, bool] | None:
    """Also whether there are any spaces. None if the file is not plain ASCII."""
    n_lines, n_separators, has_spaces, block = 0, 0, False, b""
    with path.open("rb") as file:
        for block in iter(partial(file.read, _BLOCK_BYTES), b""):
            if not block.isascii() or any(odd in block for odd in _ODD_BYTES):
                return None
            codes = np.frombuffer(block, np.uint8)
            n_lines += int(np.count_nonzero(codes == ord("\n")))
            n_separators += int(np.count_nonzero(codes == ord(separator)))
            has_spaces |= b" " in block
    return n_lines + (not block.endswith(b"\n")), n_separators, has_spaces
