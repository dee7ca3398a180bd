"""A shortcut for large, clean tables: pandas reads them whole, with no pass over each line."""

from pathlib import Path

import numpy as np

from milcourse._checks import check_size
from milcourse.datasets.reading.parsing import parse_numbers
from milcourse.datasets.reading.request import Request, Rows

_BLOCK = 2**18  # this many characters stay in the processor's cache


def read_plain(
    path: Path, text: str, separator: str, names: list[str], start: int, request: Request
) -> Rows | None:
    """None unless each line after the first ``start`` is one full row, with numbers as features."""
    n_lines, n_separators, is_verbatim = _survey(path, text, separator)
    if n_separators != n_lines * (len(names) - 1):
        return None
    check_size("The table", n_lines - start, len(names))
    numeric = request.positions(names)[2]
    table = parse_numbers(
        text, separator, len(names), numeric, start, path if is_verbatim else None
    )
    if table is None or len(table) != n_lines - start:
        return None
    return request.rows(table, names, range(start + 1, n_lines + 1))


def _survey(path: Path, text: str, separator: str) -> tuple[int, int, bool]:
    """The numbers of lines and separators, and whether the file is just this text in UTF-8."""
    n_lines, n_separators, is_verbatim = int(not text.endswith("\n")), 0, True
    with path.open("rb") as file:
        for at in range(0, len(text), _BLOCK):
            block = text[at : at + _BLOCK].encode()
            codes = np.frombuffer(block, np.uint8)  # NumPy counts far quicker than str.count
            n_lines += int(np.count_nonzero(codes == ord("\n")))
            n_separators += int(np.count_nonzero(codes == ord(separator)))
            is_verbatim = is_verbatim and file.read(len(block)) == block
        return n_lines, n_separators, is_verbatim and not file.read(1)
