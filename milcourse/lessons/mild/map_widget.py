"""P* over the whole plane, with the prototypes that it chooses."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from milcourse import MILD, instance_bag_distances, threshold_sweep
from milcourse.bags import Floats, Mask
from milcourse.datasets import make_toy_bags
from milcourse.plots.marks import circle, plane, points
from milcourse.plots.picture import Picture
from milcourse.plots.style import DASHED, DECOY, INK, POSITIVE
from milcourse.teaching import Handle, Prediction, Slider, State, Widget

_CENTER = 0.65, 0.35
_CELLS = 50
_SHADING: dict[str, Any] = {
    "cmap": "Greens",
    "clim": (0.5, 1),
    "origin": "lower",
    "extent": (0, 1, 0, 1),
}


@cache
def _disambiguated(radius: float, n_bags: int) -> tuple[Floats, Floats, Mask, Floats]:
    """The map, the prototypes, which of them are witnesses, and their scores."""
    data = make_toy_bags(n_bags, 10, radius=radius, center=_CENTER, random_state=0)
    middles = (np.arange(_CELLS) + 0.5) / _CELLS
    grid = np.reshape(np.stack(np.meshgrid(middles, middles), axis=-1), (-1, 2))
    scores = threshold_sweep(instance_bag_distances(grid, data.bags), data.y).precision
    model = MILD("bag", threshold=0).fit(data.bags, data.y)
    is_true = np.array(data.instance_labels)[model.prototype_bags_, model.prototype_rows_]
    precisions = model.precisions_[model.prototype_candidates_]
    return scores.reshape(_CELLS, _CELLS), model.prototypes_, is_true, precisions


class PrecisionMap(Widget):
    prediction = Prediction(
        "We want every prototype to be a witness. Which change spoils that more: 10 bags in place "
        "of 40, or a disc of radius 0.2 in place of 0.05?",
        ("the fewer bags", "the wider disc", "both about equally"),
        "the wider disc",
        "A small disc is easy to find even among ten bags. In a wide disc, a witness at one edge "
        "is far from those at the other, and a decoy just outside can score just as high.",
    )
    controls = {
        "radius": Slider("radius of the disc", 0.05, 0.05, 0.3, 0.05),
        "n_bags": Slider("bags", 40, 10, 80, 10),
    }
    height = 3.6

    def backdrop(self, picture: Picture) -> None:
        self.ax = picture.panel()
        plane(self.ax)
        self.invite(self.ax, "Drag the edge of the disc")
        blank = self.ax.imshow([[np.nan]], **_SHADING)
        picture.colorbar(blank, cax=self.ax.inset_axes((1.04, 0, 0.04, 1)), label="P*(t)")
        entries = {"prototype, a witness": POSITIVE, "prototype, a decoy": DECOY}
        picture.add_legend({**entries, "the disc": DASHED})

    def draw(self, state: State) -> str:
        scores, prototypes, is_true, _ = _disambiguated(state.radius, state.n_bags)
        self.ax.imshow(scores, interpolation="nearest", **_SHADING)
        circle(self.ax, _CENTER, state.radius, INK, linestyle="--", zorder=4)
        points(self.ax, prototypes[is_true], POSITIVE, 7)
        points(self.ax, prototypes[~is_true], DECOY, 9)
        return (
            f"{is_true.sum()} of the {len(is_true)} prototypes are witnesses. "
            "Choosing at random would get one in ten."
        )

    def handles(self, state: State) -> Iterator[Handle]:
        yield self.ring("radius", self.ax, _CENTER, "the disc's edge")
        _, prototypes, is_true, precisions = _disambiguated(state.radius, state.n_bags)
        for at, place in enumerate(prototypes):
            about = f"{'a witness' if is_true[at] else 'a decoy'}, with P* = {precisions[at]:.3f}"
            yield Handle(f"prototype {at}", self.ax, place, about)
