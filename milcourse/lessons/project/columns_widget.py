"""Choosing a file's columns, and seeing at once what `read_bags` makes of them."""

import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ipywidgets as ipw
import numpy as np
from matplotlib.axes import Axes

from milcourse._wording import counted
from milcourse.datasets.bag_data import BagData
from milcourse.datasets.reading.read import preview, read_bags
from milcourse.lessons.project.example_files import MYSTERY, OWLS, mystery_table
from milcourse.lessons.project.tables import draw_cells
from milcourse.plots.marks import note
from milcourse.plots.picture import Picture
from milcourse.plots.style import BLUE, GRAY, GREEN, ORANGE
from milcourse.teaching import (
    Challenge,
    Choice,
    Control,
    Numbers,
    Prediction,
    State,
    Verdict,
    Widget,
)

_EXAMPLES = {"lesson.OWLS": OWLS, "lesson.MYSTERY": MYSTERY}
_AUTOMATIC = "automatic"
_POSITIONS = (_AUTOMATIC, *range(10), -2, -1)
_MOST_ROWS, _MOST_COLUMNS = 12, 8
_COLORS = {"bag": BLUE, "label": ORANGE, "dropped": GRAY, "feature": GREEN}


@dataclass
class _FileName(Control):
    label: str
    start: str

    def checked(self, value: Any) -> str:
        return str(value).strip().strip("\"'")  # Windows copies a path with quotes around it

    def build(self) -> ipw.ValueWidget:
        return ipw.Text(
            self.start,
            description=self.label,
            continuous_update=False,
            style={"description_width": "initial"},
            layout={"width": "95%"},
        )

    def sample(self, rng: np.random.RandomState) -> str:
        return str(rng.choice([*_EXAMPLES, "no such file.csv"]))


def _arguments(bag: Any, label: Any, drop: tuple[int, ...]) -> dict[str, Any]:
    chosen = {"bag": bag, "label": label, "drop": sorted(drop) or _AUTOMATIC}
    return {name: value for name, value in chosen.items() if value != _AUTOMATIC}


def _read(path: Path, arguments: dict[str, Any]) -> tuple[BagData, list[str]]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        return read_bags(path, **arguments), [str(warning.message) for warning in caught]


class _Columns(Widget):
    """The first rows of ``path``, with each column's role above it."""

    path: Path
    height = 3.4

    def backdrop(self, picture: Picture) -> None:
        self.roles, self.table = picture.panels(1, 2, height_ratios=(1, _MOST_ROWS), sharex=True)
        try:
            rows = preview(self.path)[:_MOST_ROWS]
        except (OSError, ValueError):  # `draw` gives the reason
            rows = []
        self._width = max(map(len, rows), default=0)
        # Labels are often last, so a wide table shows both of its ends.
        every = list(range(self._width))
        self._shown = every if self._width <= _MOST_COLUMNS else every[:6] + every[-2:]
        draw_cells(self.roles, [])
        draw_cells(
            self.table, [[row[at] if at < len(row) else "" for at in self._shown] for row in rows]
        )
        self.table.set_xticks(range(len(self._shown)), [f"column {at}" for at in self._shown])
        for ax in picture.axes:
            ax.tick_params(length=0)
        if not rows:
            note(self.table, (0, 0), "No rows to show. ARFF and MATLAB files have no preview.")

    def _draw_roles(self, state: State) -> None:
        for place, at in enumerate(self._shown):
            either_end = at, at - self._width
            role = "dropped" if at in state.drop else "feature"
            role = "label" if state.label in either_end else role
            role = "bag" if state.bag in either_end else role
            if role != "feature":
                note(self.roles, (place, 0), role, color=_COLORS[role], fontweight="bold")
                self.table.axvspan(
                    place - 0.47, place + 0.47, color=_COLORS[role], alpha=0.18, lw=0
                )

    def click(self, ax: Axes, x: float, y: float) -> None:
        drop = self.controls["drop"]
        if isinstance(drop, Numbers) and 0 <= round(x) < len(self._shown):
            self.set(drop=drop.toggled(self.state.drop, self._shown[round(x)]))


class Mystery(_Columns):
    prediction = Prediction(
        "You name the wrong column as the label. What is most likely to give that away?",
        ("too few bags", "an empty cell", "labels that differ within a bag"),
        "labels that differ within a bag",
        "A bag's label is the same in all of its rows. A measurement seldom is.",
    )
    controls = {
        "bag": Choice("bag column", 0, range(7)),
        "label": Choice("label column", 1, range(7)),
        "drop": Numbers("drop (or click)", (), n=7, most=4),
    }
    path = MYSTERY

    def draw(self, state: State) -> str:
        self._draw_roles(state)
        if state.bag == state.label:
            return "The bag ids and the labels need a column each."
        data, doubts = _read(self.path, _arguments(state.bag, state.label, state.drop))
        result = f"That gives {len(data.bags)} bags with {len(data.feature_names)} features"
        if not self.revealed:
            return f"{result}."
        return f"{result}, and {counted(len(doubts), 'warning')} from the reader."


class FileChooser(_Columns):
    prediction = Prediction(
        "A file has the ids 007, 7 and 7.0. How many bags is that?",
        ("one", "two", "three"),
        "three",
        "An id is a name, so it stays text. Beware: a spreadsheet would turn all three into 7.",
    )
    controls = {
        "file": _FileName("file (then Enter)", "lesson.OWLS"),
        "bag": Choice("bag column", 0, _POSITIONS),
        "label": Choice("label column", 1, _POSITIONS),
        "drop": Numbers("drop (or click)", (), n=100_000, most=50),
    }
    slow_controls = ("file",)

    def backdrop(self, picture: Picture) -> None:
        self.path = _EXAMPLES.get(self.state.file, Path(self.state.file))
        super().backdrop(picture)

    def draw(self, state: State) -> str:
        self._draw_roles(state)
        arguments = _arguments(state.bag, state.label, state.drop)
        try:
            data, doubts = _read(self.path, arguments)
        except FileNotFoundError:
            return "There is no such file. Put it beside this notebook, or type its whole path."
        except (OSError, ValueError) as error:
            return f"Not read. {error}"
        file = state.file if state.file in _EXAMPLES else repr(state.file)
        return " ".join(
            [
                f"FILE = {file} and COLUMNS = {arguments} give {len(data.bags):,} bags "
                f"with {len(data.feature_names):,} features.",
                *(f"Warning: {doubt}" for doubt in doubts),
            ]
        )


def _judge(bag: int, label: int, drop: tuple[int, ...]) -> Verdict:
    names = list(mystery_table())
    kept = {name for at, name in enumerate(names) if at not in {bag, label, *drop}}
    if names[bag] != "bag":
        return Verdict(False, "That column does not make four bags of three rows.")
    if names[label] != "label":
        return Verdict(False, "That column does not give each bag one label, either 0 or 1.")
    if "the label in disguise" in kept:
        return Verdict(False, "One of the features gives the label away.")
    if "row number" in kept:
        return Verdict(False, "No warning, and yet one feature says nothing about the instances.")
    if len(kept) < 3:
        return Verdict(False, "You have dropped an honest feature.")
    return Verdict(
        True, "The reader could spot the disguised label. Only you could spot the row numbers."
    )


mystery = Challenge(
    "project.mystery",
    "a file with no header",
    goal="This file holds four bags of three rows, labelled 0 or 1. Choose the bag and label "
    "columns. Drop the columns that should not be features, and keep the rest.",
    widget=Mystery,
    judge=_judge,
    hints=[
        "The bag column has four different values, three times each. They need not be adjacent.",
        "Follow one bag down the table. Its label never changes.",
        "Two columns must go. One moves in step with the label, and one only counts.",
    ],
)
