"""Musk1's count table as bars, and a movable line for calling a molecule positive."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from milcourse.bags import Indices
from milcourse.lessons.citation.exercises import count_table
from milcourse.lessons.citation.musk import distances_and_labels
from milcourse.plots.picture import Picture
from milcourse.plots.style import BLUE, INK, ORANGE, PALE_ORANGE
from milcourse.teaching import Challenge, Handle, Prediction, Slider, State, Verdict, Widget

_MOST = 9
_NEEDED = Slider("positives needed", 2, 1, _MOST)
_LEAST_K, _TARGET = 5, 80
CLASS_BARS: dict[str, dict[str, Any]] = {
    "not musk": {"color": BLUE},
    "musk": {"color": ORANGE, "hatch": "//"},
}


def _right(table: Indices, needed: int) -> int:
    return int(table[:needed, 0].sum() + table[needed:, 1].sum())


class Counts(Widget):
    prediction = Prediction(
        "With 9 neighbours, a majority is 5. We say “musk” if at least some number of them "
        "are musks. Which number is best?",
        ("5", "6", "7", "8", "9"),
        "7",
        "Because of the decoys, a majority is not enough. But the distant neighbours of a "
        "real musk are often not musks, so requiring all nine is worse than the plain vote.",
    )
    controls = {"k": Slider("k", 3, 1, _MOST), "needed": _NEEDED}
    exercise = count_table

    def backdrop(self, picture: Picture) -> None:
        self.ax = picture.panel()
        self.ax.set(xlim=(-0.6, _MOST + 0.6), ylim=(0, 44), xticks=range(_MOST + 1))
        self.ax.set(xlabel="musks among the k nearest molecules", ylabel="molecules")
        self.invite(self.ax, "Drag the dashed line")
        picture.add_legend({**CLASS_BARS, "called a musk": {"color": PALE_ORANGE}}, patches=True)

    def draw(self, state: State) -> str:
        D, y = distances_and_labels("Musk1")
        self._table = table = np.asarray(self.function(D, y, state.k), int)
        self.ax.axvspan(state.needed - 0.5, _MOST + 0.6, color=PALE_ORANGE, ymin=0.005, lw=0)
        self.ax.axvline(state.needed - 0.5, color=INK, linestyle="--")
        for column, style in enumerate(CLASS_BARS.values()):
            places = np.arange(len(table)) + 0.38 * column - 0.19
            self.ax.bar(places, table[:, column], 0.38, edgecolor="white", lw=0, zorder=2, **style)
        return (
            f"Requiring {state.needed} or more musks among {state.k} neighbours gets "
            f"{_right(table, state.needed)} of {table.sum()} molecules right."
        )

    def handles(self, state: State) -> Iterator[Handle]:
        yield self.line("needed", self.ax, origin=-0.5)
        for count, (others, musks) in enumerate(self._table):
            about = f"{musks} of these molecules are musks, and {others} are not"
            yield Handle(f"a count of {count}", self.ax, (count, max(others, musks) / 2), about)


def _judge(k: int, needed: int) -> Verdict:
    if k < _LEAST_K:
        return Verdict(False, f"Use at least {_LEAST_K} neighbours.")
    if needed > k:
        return Verdict(False, f"No molecule has {needed} musks among {k} neighbours.")
    table = count_table.reference(*distances_and_labels("Musk1"), k)
    if (right := _right(table, needed)) < _TARGET:
        return Verdict(False, f"{right} are right. From which count are most molecules musks?")
    return Verdict(True, f"{right} are right, against {_right(table, k // 2 + 1)} for a majority.")


bar = Challenge(
    "citation.bar",
    "more than a majority",
    goal=f"With {_LEAST_K} or more neighbours, get at least {_TARGET} molecules right.",
    widget=Counts,
    judge=_judge,
    hints=[
        "Everything to the right of the dashed line is called a musk.",
        "Put the line just before the first count at which the striped bar (the musks) is the"
        " taller one.",
    ],
)
