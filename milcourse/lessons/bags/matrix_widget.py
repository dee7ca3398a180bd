"""Musk1's distance matrix, and the nearest neighbours in one of its rows."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.stats import rankdata

from milcourse import BagKNN, BagScaler
from milcourse.datasets import load_musk1
from milcourse.distances import KINDS, bag_distances
from milcourse.plots.marks import labeled_points
from milcourse.plots.picture import Picture
from milcourse.plots.style import GREEN, NEGATIVE, ORANGE, POSITIVE
from milcourse.teaching import Choice, Handle, Prediction, Slider, State, Widget

_MOLECULE = Slider("molecule", 10, 0, 91)
_SHOWN = 10


class MuskMatrix(Widget):
    prediction = Prediction(
        "With the minimal distance, 41 of the 47 musks have a musk as their nearest molecule. "
        "How many of the 45 others have a nearest molecule that is not a musk?",
        ("about 20", "about 28", "about 36", "about 43"),
        "about 36",
        "The musks are close together, and some of the other molecules are nearest to a musk too. "
        "Lesson 04 starts with this problem.",
    )
    controls = {"kind": Choice("distance", "minimal", KINDS), "molecule": _MOLECULE}
    scenery_controls = ("kind",)
    height = 3.6

    def __init__(self) -> None:
        musk = load_musk1()
        order = np.argsort(-musk.y, kind="stable")
        bags = BagScaler().fit_transform([musk.bags[at] for at in order])
        self._y = musk.y[order]
        self._matrices = {kind: bag_distances(bags, kind=kind, rank=2) for kind in KINDS}
        super().__init__()

    def backdrop(self, picture: Picture) -> None:
        self.matrix, self.row = picture.panels(2)
        ends, n_musks = (-0.5, len(self._y) - 0.5), self._y.sum()
        middles, names = [n_musks / 2, (n_musks + len(self._y)) / 2], ["musks", "others"]
        self.matrix.set(xlim=ends, ylim=ends[::-1], aspect="equal")
        self.matrix.set_xticks(middles, names)
        self.matrix.set_yticks(middles, names, rotation=90, va="center")
        self.invite(self.matrix, "Drag the green row", "Dark is near")
        self.row.set(xlim=(0.5, _SHOWN + 0.5), ylim=(0, 6), xticks=range(1, _SHOWN + 1))
        self.row.set(xlabel="neighbours, nearest first", ylabel="distance")
        self.row.set_title("That molecule's neighbours")
        picture.add_legend({"musk": POSITIVE, "not musk": NEGATIVE})

    def scenery(self, state: State) -> None:
        distances, y = self._matrices[state.kind], self._y
        # Shading by rank gives every kind of distance the same contrast.
        shades = rankdata(distances).reshape(distances.shape) ** 0.6
        self.matrix.imshow(shades, cmap="gray", interpolation="nearest")
        for line in self.matrix.axhline, self.matrix.axvline:
            line(y.sum() - 0.5, color=ORANGE, linewidth=1)

    def draw(self, state: State) -> str:
        distances, y = self._matrices[state.kind], self._y
        self.matrix.axhspan(state.molecule - 1, state.molecule + 1, fill=False, color=GREEN, lw=1.5)
        model = BagKNN(_SHOWN, distance="precomputed").fit(distances, y)
        near = model.neighbors(None)[state.molecule][:_SHOWN]
        places = np.column_stack([np.arange(1, _SHOWN + 1), distances[state.molecule, near]])
        self._neighbors = list(zip(near, places, strict=True))
        labeled_points(self.row, places, y[near], 9)
        result = f"Molecule {state.molecule} is {'a' if y[state.molecule] else 'not a'} musk."
        if not self.revealed:
            return result
        right = model.set_params(n_neighbors=1).fit(distances, y).predict(None) == y
        return (
            f"{result} The nearest neighbour has the right class for {right[y == 1].sum()} of "
            f"{y.sum()} musks, and {right[y == 0].sum()} of {np.sum(y == 0)} others."
        )

    def handles(self, state: State) -> Iterator[Handle]:
        yield self.line("molecule", self.matrix, "up")
        for molecule, place in self._neighbors:
            kind = "a musk" if self._y[molecule] else "not a musk"
            about = f"molecule {molecule}, {kind}, at {place[1]:.2f}"
            press = partial(self.move, molecule=molecule)
            yield Handle(f"neighbour {place[0]:.0f}", self.row, place, about, press=press)
