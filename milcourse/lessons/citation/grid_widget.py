"""Leave-one-out accuracy for every R and C, on both Musk sets."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from matplotlib.patches import Rectangle

from milcourse import CitationKNN
from milcourse.bags import Floats
from milcourse.lessons.citation.musk import LOADERS, distances_and_labels
from milcourse.plots.picture import Picture
from milcourse.plots.style import ORANGE
from milcourse.teaching import Handle, Prediction, Slider, State, Widget

_R, _C = Slider("R", 5, 0, 10), Slider("C", 7, 0, 12)


@cache
def _accuracies(name: str) -> Floats:
    D, y = distances_and_labels(name)
    grid = np.full((int(_R.high) + 1, int(_C.high) + 1), np.nan)
    for R, C in list(np.ndindex(grid.shape))[1:]:  # R = C = 0 has no voters
        grid[R, C] = CitationKNN(R, C, distance="precomputed").fit(D, y).score(None, y)
    return 100 * grid


class SettingsMap(Widget):
    prediction = Prediction(
        "The map has 142 settings of R and C, and the best gets 92.4% on Musk1. How many of them "
        "get over 90%?",
        ("3", "10", "30", "70"),
        "10",
        "Both data sets have a wide region of good settings, in about the same place. Inside that "
        "region, luck decides which setting wins.",
    )
    controls = {"R": _R, "C": _C}
    height = 3.1

    def backdrop(self, picture: Picture) -> None:
        self._grids = {name: _accuracies(name) for name in LOADERS}
        self.panels = picture.panels(2, sharey=True)
        for ax, (name, grid) in zip(self.panels, self._grids.items(), strict=True):
            shown = grid.copy()
            if not self.revealed:  # only the edges, where references or citers vote alone
                shown[1:, 1:] = np.nan
            image = ax.imshow(shown, cmap="Blues", vmin=70, vmax=93, origin="lower")
            ax.set(xlabel="C, the citer rank", xticks=range(0, grid.shape[1], 2))
            advice = "Drag the square" if self.revealed else "Predict to see the rest"
            self.invite(ax, advice, name)
        self.panels[0].set_ylabel("R, the references")
        picture.colorbar(image, ax=self.panels, label="accuracy (%)", shrink=0.9)

    def draw(self, state: State) -> str:
        for ax in self.panels:
            ax.add_artist(
                Rectangle((state.C - 0.5, state.R - 0.5), 1, 1, fill=False, color=ORANGE, lw=2.5)
            )
        if state.R == state.C == 0:
            return "With R = C = 0 nobody votes."
        facts = [
            f"{grid[state.R, state.C]:.1f}% on {name}"
            + (f" (the best is {np.nanmax(grid):.1f}%)" if self.revealed else "")
            for name, grid in self._grids.items()
        ]
        return f"R = {state.R} and C = {state.C} get {' and '.join(facts)}."

    def handles(self, state: State) -> Iterator[Handle]:
        for ax, name in zip(self.panels, self._grids, strict=True):
            yield Handle(
                f"the setting on {name}",
                ax,
                (state.C, state.R),
                f"R = {state.R}, C = {state.C}",
                "point",
                drag=lambda x, y: self.move(R=_R.nearest(y), C=_C.nearest(x)),
                nudge=lambda x, y: self.move(R=_R.stepped(state.R, y), C=_C.stepped(state.C, x)),
            )
