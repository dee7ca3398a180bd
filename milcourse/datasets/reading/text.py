"""Tables in text files: separators, quotes and comment lines."""

import contextlib
import csv
import math
import re
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from milcourse._checks import check_size
from milcourse.datasets.reading.cells import (
    as_text,
    check_cells,
    decoded,
    looks_numeric,
    split_lines,
)
from milcourse.datasets.reading.header import HEAD_ROWS, NO_TABLE, find_header, looks_like_data
from milcourse.datasets.reading.parsing import parse_numbers
from milcourse.datasets.reading.plain import read_plain
from milcourse.datasets.reading.request import Request, Rows

# The text of each row, by the number of the line on which it starts.
Records = dict[int, str]

_COMMENT_MARKS = ("#", "%")
_LARGE_TEXT = 1_000_000
_SAMPLE_ROWS = 12
_SPACES = " \t\xa0"
_LINE = re.compile(r".*\n|.+")
_QUOTED = re.compile(r'(?<![^,;\t ])"(?:[^"]|"")*+(?P<closed>")?')


def read_text(path: Path, request: Request) -> Rows:
    """Learn the table's form from its first rows, then let pandas read the rest."""
    text = decoded(path, request.encoding)
    if len(text) > _LARGE_TEXT and (rows := _by_shortcut(path, text, request)):
        return rows
    records, separator = _records_and_separator(text, request)
    numbers, lines = list(records), [_trimmed(line, separator) for line in records.values()]
    head = [_split(line, separator) for line in lines[:HEAD_ROWS]]
    names, start = find_header(head, numbers, request)
    numbers, lines = numbers[start:], lines[start:]
    if not lines:
        raise ValueError(NO_TABLE)
    check_size("The table", len(lines), len(names))
    for number, line in zip(numbers, lines, strict=True):
        if line.count(separator) >= len(names) < (width := len(_split(line, separator))):
            raise ValueError(
                f"Row {number} has {width} cells, but the table has {len(names)} columns. Give "
                f"every column a name, and put quotes around any cell with {separator!r} in it."
            )
    parse = partial(parse_numbers, "\n".join(lines), separator, len(names))
    # Semicolons come from countries where 1.234 may be over a thousand, so look at the text.
    if separator != ";" and request.decimal != ",":
        table = parse(request.positions(names)[2])
        if table is not None:
            return request.rows(table, names, numbers)
    check_cells(len(lines) * len(names))
    table = parse([])
    return replace(request.rows(table, names, numbers), doubt_points=separator == ";")


def _by_shortcut(path: Path, text: str, request: Request) -> Rows | None:
    """None at the first doubt. The full route then reads the file, or says what is wrong."""
    if request.decimal == "," or any(mark in text for mark in _COMMENT_MARKS):
        return None
    with contextlib.suppress(ValueError):
        lines = [line[0].removesuffix("\n") for line in islice(_LINE.finditer(text), HEAD_ROWS)]
        separator = _find_separator(lines[-_SAMPLE_ROWS:])
        if separator in ",\t" and len(_records(lines)) == len(lines):
            head = [_split(line, separator) for line in lines]
            names, start = find_header(head, list(range(1, len(lines) + 1)), request)
            return read_plain(path, text, separator, names, start, request)
    return None


def preview_text(path: Path, request: Request) -> list[list[str]]:
    """The cells of the first rows that are neither empty nor comments."""
    records, separator = _records_and_separator(decoded(path, request.encoding), request)
    return [_split(line, separator) for line in islice(records.values(), HEAD_ROWS)]


def _records_and_separator(text: str, request: Request) -> tuple[Records, str]:
    records = _records(split_lines(text))
    marked = {number: line.lstrip() for number, line in records.items() if _is_marked(line)}
    plain = {n: line for n, line in records.items() if n not in marked} if marked else records
    separator = _find_separator([*plain.values()][-_SAMPLE_ROWS:] + [*marked.values()][-1:])
    if marked:
        records = dict(sorted((plain | _not_comments(marked, plain, separator, request)).items()))
    return records, separator


def _records(lines: list[str]) -> Records:
    """The rows that are not empty. A line break between quotes does not end a row."""
    records = {}
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if '"' in line and not _is_marked(line):
            parts, rest = [line], line
            while any(not quoted["closed"] for quoted in _QUOTED.finditer(rest)):
                if (following := next(numbered, None)) is None:
                    raise ValueError(f"Row {number} opens a quote that is never closed. Close it.")
                parts.append(following[1])
                rest = '"' + following[1]
            line = "\n".join(parts)
        if line.strip(',;"' + _SPACES):
            records[number] = line
    return records


def _is_marked(line: str) -> bool:
    return line.lstrip().startswith(_COMMENT_MARKS)


def _trimmed(line: str, separator: str) -> str:
    """A row less the empty cells at its end, whether bare or quoted."""
    if separator == " ":
        line = line.replace("\t", " ").lstrip(" ")
    if line[-1:].isdigit():  # as nearly every row does
        return line
    line = line.rstrip(separator + _SPACES)
    end = len(line)
    while line.endswith(separator + '""', 0, end):
        end -= 3
    return line[:end]


def _split(line: str, separator: str) -> list[str]:
    """A row's cells, less the empty ones at its end."""
    try:
        cells = next(
            csv.reader([_trimmed(line, separator)], delimiter=separator, skipinitialspace=True)
        )
    except csv.Error:  # a huge cell or a loose line break, so this is not the separator
        cells = [line]
    cells = [as_text(cell) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _find_separator(lines: list[str]) -> str:
    """The separator under which these rows look most like a table of numbers."""

    def share_of_numbers(separator: str) -> float:
        rows = (_split(line, separator) for line in lines)
        return sum(sum(map(looks_numeric, row)) / len(row) for row in rows if looks_like_data(row))

    shares = {separator: share_of_numbers(separator) for separator in "\t;, "}
    if shares["\t"] > shares[" "] / 2:  # then spaces are inside cells, as in "bag 1"
        del shares[" "]
    return max(shares, key=shares.__getitem__)


def _not_comments(marked: Records, plain: Records, separator: str, request: Request) -> Records:
    """The rows that only look like comments: a header behind a ``#``, or bag ids like ``#12``."""
    head = [_split(line, separator) for line in islice(plain.values(), HEAD_ROWS)]
    widths = {len(row) for row in head if looks_like_data(row)}
    lacks_header = not any(map(request.is_named_in, head))
    first = min(plain, default=math.inf)
    kept = {}
    for number, line in marked.items():
        names, cells = _split(line[1:], separator), _split(line, separator)
        if lacks_header and number < first and len(names) in widths and request.is_named_in(names):
            kept[number] = line[1:]  # as NumPy's savetxt writes a header
        elif line[1:2].strip() and looks_like_data(cells):
            if not widths:
                kept[number] = line
            elif len(cells) in widths:
                raise ValueError(
                    f"Row {number} could be a comment or an instance. For a comment, put a space "
                    f"after the {line[0]}. For an instance, put its first cell in quotes."
                )
    return kept
