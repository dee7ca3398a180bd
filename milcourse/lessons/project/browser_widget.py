"""Browsing a data set's bags and their witnesses."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from milcourse._wording import counted
from milcourse.datasets import BagData
from milcourse.lessons.project.figures import name_axes
from milcourse.lessons.project.tables import shortened
from milcourse.plots.marks import RING_KEY, points, rings
from milcourse.plots.picture import Picture
from milcourse.plots.style import FIRST, PALE
from milcourse.teaching import Choice, Handle, Prediction, Slider, State, Widget

_OTHERS = {"color": PALE, "marker": "o"}
_MOST_POINTS, _MOST_SPOTS = 5000, 200


class Browser(Widget):
    """``witnesses`` is a table from ``data.witness_table``."""

    prediction = Prediction(
        "Instance-level MILD has chosen a bag's predicted witness. You delete another row of that "
        "bag, and predict again. Can the prediction change?",
        ("yes, to either class", "only to negative", "it cannot"),
        "it cannot",
        "Each row is scored by itself, and the bag gets the highest score. That row is still "
        "there. A negative bag has a predicted witness too: its highest-scoring row.",
    )
    slow_controls = ("across", "up")
    height = 3.6

    def __init__(self, data: BagData, witnesses: pd.DataFrame) -> None:
        self._data = data
        self._witnesses = witnesses[["bag", "label", "predicted", "row"]].to_dict("records")
        self._instances = np.vstack(data.bags)
        self._owners = np.repeat(np.arange(len(data.bags)), [len(bag) for bag in data.bags])
        self._names = [f"{at}: {shortened(name, 30)}" for at, name in enumerate(data.feature_names)]
        self.controls = {  # type: ignore[misc]  # these depend on the data
            "bag": Slider("bag number", 0, 0, len(data.bags) - 1),
            "across": Choice("across", self._names[0], self._names),
            "up": Choice("up", self._names[:2][-1], self._names),
        }
        super().__init__()

    def backdrop(self, picture: Picture) -> None:
        self.ax = picture.panel()
        self._features = [self._names.index(name) for name in (self.state.across, self.state.up)]
        places = self._instances[:, self._features]
        points(self.ax, places[:: 1 + len(places) // _MOST_POINTS], _OTHERS, 5)
        self.ax.update_datalim(places)
        name_axes(self.ax, *(self._data.feature_names[at] for at in self._features))
        self.invite(self.ax, "Click near an instance to see its bag")
        picture.add_legend(
            {"this bag": FIRST, "predicted witness": RING_KEY, "other bags": _OTHERS}
        )

    def draw(self, state: State) -> str:
        bag, facts = self._data.bags[state.bag][:, self._features], self._witnesses[state.bag]
        points(self.ax, bag, FIRST)
        size = counted(len(bag), "instance")
        result = f"Bag {facts['bag']!r} has {size}, and the label {facts['label']!r}."
        if not self.revealed:
            return result
        rings(self.ax, bag[facts["row"]])
        return (
            f"{result} It is predicted {facts['predicted']!r}. Its predicted witness is row "
            f"{facts['row']}."
        )

    def handles(self, state: State) -> Iterator[Handle]:
        bag, witness = self._data.bags[state.bag], self._witnesses[state.bag]["row"]
        for row, place in enumerate(bag[:_MOST_SPOTS, self._features]):
            about = f"at ({place[0]:.3g}, {place[1]:.3g})"
            about += ", the predicted witness" if self.revealed and row == witness else ""
            yield Handle(f"row {row}", self.ax, place, about)

    def click(self, ax: Axes, x: float, y: float) -> None:
        pixels = ax.transData.transform(self._instances[:, self._features])
        nearest = np.linalg.norm(pixels - ax.transData.transform((x, y)), axis=1).argmin()
        self.move(bag=int(self._owners[nearest]))
