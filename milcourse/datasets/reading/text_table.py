"""Tables in text files. The first rows show the form, and pandas reads the cells."""

import contextlib
import csv
import io
import re
import warnings
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from milcourse._checks import check_bytes
from milcourse.bags import Indices
from milcourse.datasets.reading.cells import COMMENT, Row, as_row, check_cells, clear_mark
from milcourse.datasets.reading.columns import Options, Table
from milcourse.datasets.reading.files import decoded
from milcourse.datasets.reading.header import HEAD_ROWS, Kind, find_header

_HEAD_CELLS = 5000  # a few long rows show a table's form as well as many short ones
# A quoted cell, which stays as it is even if a line inside it starts with #; or a comment.
_COMMENT = re.compile(
    rf'(?<![^,;\t \n])"(?:[^"]|"")*+"|^[ \t]*+(?P<line>{COMMENT.pattern})', re.MULTILINE
)


def read_text(path: Path, options: Options, kind: Kind) -> Table:
    text, separator = _text_and_separator(path, options, kind)
    head = _head(text, separator)
    columns, start = find_header(head, options, kind)
    body, width = text.encode().split(b"\n", start - 1)[-1], len(columns.names)
    del text  # so that pandas can use its memory
    numeric = set()
    if kind.has_features:
        numeric = set(range(width)) - columns.not_features(columns.own_part(options))
    seen = (row[at] for n, row in head.items() if n >= start for at in numeric if at < len(row))
    mark = options.decimal or clear_mark(seen)
    cells = _cells(body, start, separator, width, numeric, mark or ".")
    # Semicolons come from countries where 1.234 may be over a thousand.
    kinds = "iuf" if mark or separator != ";" else "iu"
    if any(dtype.kind not in kinds for dtype in cells.dtypes.to_numpy()[list(numeric)]):
        check_cells(cells.size)
        cells = _cells(body, start, separator, width, set(), ".")  # to see what is in the way
    return Table(**vars(columns), cells=cells, doubts_points=separator == ";")


def text_head(path: Path, options: Options, kind: Kind) -> dict[int, Row]:
    return _head(*_text_and_separator(path, options, kind))


def _text_and_separator(path: Path, options: Options, kind: Kind) -> tuple[str, str]:
    """Comments become empty lines, so that every row keeps its number."""
    text = decoded(path, options.encoding)
    comments = []
    if "#" in text or "%" in text:
        comments = [found for found in _COMMENT.finditer(text) if found["line"]]
    unspaced = [found for found in comments if found["line"][1:2].strip()]

    def without(parts: list[re.Match[str]]) -> tuple[str, str]:
        cuts = [0, *(end for part in parts for end in part.span()), len(text)]
        rest = "".join(text[a:b] for a, b in zip(cuts[::2], cuts[1::2], strict=True))
        separator = _find_separator(rest, options, kind)
        return rest.replace("\t", " ") if separator == " " else rest, separator

    bare, separator = without(comments)
    data = filter(kind.is_data, _head(bare, separator).values())
    # Up to each row's last value, since a note after that may be left out.
    widths = [max(n for n, cell in enumerate(row, 1) if kind.is_value(cell)) for row in data]
    if unspaced and not widths:  # there is nothing else, so they are rows with ids such as #12
        return without([found for found in comments if not found["line"][1:2].strip()])
    for found in unspaced:
        row = _split(found["line"].expandtabs() if separator == " " else found["line"], separator)
        if kind.is_data(row) and len(row) >= min(widths):
            number = text.count("\n", 0, found.start()) + 1
            raise ValueError(
                f"Row {number} could be a comment or an instance. For a comment, put a space "
                f"after the {row[0][0]}. For an instance, put its first cell in quotes."
            )
    return bare, separator


def _find_separator(text: str, options: Options, kind: Kind) -> str:
    """The one under which the rows look most like data. Of equals, the one in the most rows."""
    lines = [line[:2000] for line in islice(filter(str.strip, _lines(text)), HEAD_ROWS)][-12:]

    def fit(separator: str) -> tuple[float, int]:
        rows = [row for line in lines if len(row := _split(line, separator)) > 1]
        data = filter(kind.is_data, rows)
        return sum(len([*filter(kind.is_value, row)]) / len(row) for row in data), len(rows)

    fits = {separator: fit(separator) for separator in "\t;, " if separator != options.decimal}
    if fits["\t"][0] > fits[" "][0] / 2:  # then spaces are inside cells, as in "bag 1"
        del fits[" "]
    return max(fits, key=fits.__getitem__)


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in re.finditer(r".*\n|.+", text))


def _split(line: str, separator: str) -> Row:
    return next(iter(_head(line, separator).values()), [])


def _head(text: str, separator: str) -> dict[int, Row]:
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
    head, number = {}, 1
    # The error is a huge cell: this is not the separator, or a quote is open.
    with contextlib.suppress(csv.Error):
        for cells in reader:
            if row := as_row(cells):
                head[number] = row
            if len(head) == HEAD_ROWS or (len(head) > 4 and len(head) * len(row) > _HEAD_CELLS):
                break
            number = reader.line_num + 1
    return head


def _cells(
    body: bytes, start: int, separator: str, width: int, numeric: set[int], mark: str
) -> pd.DataFrame:
    """A row for each line, by its number. Only the columns ``numeric`` may become numbers."""
    widths = _widths(body, separator)
    n_lines, width = len(widths), max(width, widths.max())
    check_bytes("The table", 3 * len(body) + 8 * n_lines * (4 * width + 10))
    words = set(range(width)) - numeric
    # Both keep the text. The first costs time for each cell, and the second for each column.
    as_words: Any = {"converters": dict.fromkeys(words, str)}
    if n_lines > width:
        as_words = {"dtype": dict.fromkeys(words, object)}
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            cells = pd.read_csv(
                io.BytesIO(body),
                sep=separator,
                decimal=mark,
                names=range(width),
                keep_default_na=False,
                na_values=[""],
                skip_blank_lines=False,
                skipinitialspace=b" " in body,  # without it, pandas is much faster
                **as_words,
            )
    except OverflowError:  # pandas 3.0, on a whole number of hundreds of digits
        return _cells(body, start, separator, width, set(), mark)
    except pd.errors.ParserError as error:
        row = re.search(r"(row|line) (\d+)", str(error))
        place = f"Row {start + int(row[2]) - (row[1] == 'line')}" if row else "A row"
        raise ValueError(
            f"{place} opens a quote that is never closed, or has too many cells."
        ) from None
    if not isinstance(cells.index, pd.RangeIndex):  # pandas took the first cells for an index
        raise ValueError(f"Row {start} has more cells than the other rows.")
    spans = _spans(cells, start, separator) if len(cells) < n_lines else np.ones(len(cells), int)
    return cells.set_axis(start + spans.cumsum() - spans)


def _widths(body: bytes, separator: str) -> Indices:
    """The most cells that each line can have. pandas would cut some long rows short in silence."""
    body = re.sub(b"  +", b" ", body) if separator == " " else body
    marks = body.translate(None, bytes(set(range(256)) - {ord(separator), ord("\n")}))
    ends = np.flatnonzero(np.frombuffer(marks + b"\n", np.uint8) == ord("\n"))
    return np.diff(ends, prepend=-1)[: -1 if body.endswith(b"\n") else None]


def _spans(cells: pd.DataFrame, start: int, separator: str) -> Indices:
    """How many lines each row takes, where quoted cells hold line breaks."""
    texts = cells.map(lambda cell: cell if "\n" in str(cell) else "").to_numpy()
    spans = 1 + np.array(["".join(row).count("\n") for row in texts], dtype=int)
    for (row, _), text in np.ndenumerate(texts):
        if text.count(separator) >= max(cells.shape[1] - 2, 2) and re.search(r"\n.*\d", text):
            first = start + spans[:row].sum()
            raise ValueError(
                f"Row {first} opens a quote that runs on to row {first + spans[row] - 1}, over "
                "what look like other instances. Close it, or remove it."
            )
    return spans
