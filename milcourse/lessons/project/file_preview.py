"""A look into a user's file before it is read: its sheets, its columns and its first rows."""

import contextlib
import warnings
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from milcourse.datasets import BagData, read_bags
from milcourse.datasets.reading.arff import read_header
from milcourse.datasets.reading.columns import Options
from milcourse.datasets.reading.files import decoded, naming_damage
from milcourse.datasets.reading.header import Kind, find_header
from milcourse.datasets.reading.tables import checked_ending
from milcourse.datasets.reading.text_table import text_head
from milcourse.datasets.reading.workbook import sheet_head, table_sheet
from milcourse.lessons.project.tables import shortened
from milcourse.plots.style import BLUE, GRAY, GREEN, ORANGE

ROLE_COLORS = {"bag": BLUE, "label": ORANGE, "group": GREEN, "dropped": GRAY}

_ROWS, _COLUMNS = 5, 300


class Preview(NamedTuple):
    """A column with no name has ``""``. A MATLAB file shows neither names nor rows."""

    names: list[str]
    rows: list[list[str]]

    def html(self, roles: Mapping[int, str]) -> str:
        """The browser sets this table, since it has fonts for every script."""
        every = list(range(len(self.names)))
        shown = every if len(every) <= _COLUMNS else every[: _COLUMNS - 10] + every[-10:]

        def line(tag: str, cells: list[str]) -> str:
            parts = []
            for at in shown:
                tint = f"{ROLE_COLORS[roles[at]]}33" if at in roles else "none"
                text = escape(shortened(cells[at], 40)) if at < len(cells) else ""
                parts.append(f'<{tag} style="padding:0 8px;background:{tint}">{text}</{tag}>')
            return f"<tr>{''.join(parts)}</tr>"

        heads = [f"{at}: {name}" if name else str(at) for at, name in enumerate(self.names)]
        lines = [line("th", [roles.get(at, "") for at in every]), line("th", heads)]
        lines += [line("td", row) for row in self.rows[:_ROWS]]
        style = "overflow-x:auto;white-space:nowrap;line-height:1.4;text-align:right"
        table = f'<table style="border-spacing:0">{"".join(lines)}</table>'
        return f'<div class="mathjax_ignore tex2jax_ignore" style="{style}">{table}</div>'


def preview(source: Path, sheet: str | None = None, encoding: str | None = None) -> Preview:
    path, options = source.expanduser(), Options(sheet=sheet, encoding=encoding)
    if (ending := checked_ending(path)) == ".mat":
        return Preview([], [])
    if ending == ".arff":
        names, inner_names, _ = read_header(enumerate(decoded(path, encoding).split("\n"), 1))
        return Preview(inner_names or names, [])
    if ending == ".xlsx":
        head = sheet_head(table_sheet(path, options, Kind()))
    else:
        head = text_head(path, options, Kind())
    names, start = [], 0
    with contextlib.suppress(ValueError):  # then every row is shown, and the reader says why
        columns, start = find_header(head, options, Kind())
        names = columns.names
    rows = [row for number, row in head.items() if number >= start]
    return Preview(names + [""] * (max(map(len, rows), default=0) - len(names)), rows)


def sheet_names(source: Path) -> list[str]:
    from openpyxl import load_workbook

    if checked_ending(path := source.expanduser()) != ".xlsx":
        return []
    with path.open("rb") as file, naming_damage(path):
        return list(load_workbook(file, read_only=True).sheetnames)


def read_with_doubts(source: Any, **arguments: Any) -> tuple[BagData, list[str]]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        return read_bags(source, **arguments), [str(warning.message) for warning in caught]
