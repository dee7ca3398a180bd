"""Three bags: can a detour be shorter than the direct way?"""

import math

import numpy as np
from matplotlib.axes import Axes

from milcourse.distances import bag_distances
from milcourse.plots.bags import draw_bag
from milcourse.plots.marks import legend, plane
from milcourse.plots.picture import Picture
from milcourse.plots.style import DASHED, FIRST, GRAY, GREEN, SECOND, THIRD, YELLOW
from milcourse.teaching import Challenge, Choice, Point, Prediction, State, Verdict, Widget

Place = tuple[float, float]

_A = np.array([[1.0, 1.0], [2.0, 1.5], [1.2, 2.2]])
_C = np.array([[10.0, 1.5], [11.0, 1.0], [10.8, 2.3]])
_LIMITS = (0, 12), (0, 4)
_SHARE = 1 / 4
_FIRST = Point("B's first", (5.0, 3.2), *_LIMITS)
_SECOND = Point("B's second", (7.0, 3.2), *_LIMITS)


def _legs(kind: str, first: Place, second: Place) -> tuple[float, float, float]:
    """From A to B, from B to C, and from A to C."""
    distances = bag_distances([_A, [first, second], _C], kind=kind)
    return distances[0, 1], distances[1, 2], distances[0, 2]


class Detour(Widget):
    prediction = Prediction(
        "Can two bags be far apart, although each is at distance 0 from a third bag?",
        ("under no distance", "under the maximal", "under the minimal"),
        "under the minimal",
        "To be at minimal distance 0 is to share one instance, and the third bag can share a "
        "different one with each. At maximal distance 0, bags share all their instances.",
    )
    controls = {
        "first": _FIRST,
        "second": _SECOND,
        "kind": Choice("distance", "maximal", ("maximal", "minimal", "average")),
    }
    height = 4.0

    def backdrop(self, picture: Picture) -> None:
        self.ax, self.bars = picture.panels(1, 2, height_ratios=(3, 1))
        plane(self.ax, *_LIMITS, "Click to move the nearer instance of B")
        draw_bag(self.ax, _A, FIRST)
        draw_bag(self.ax, _C, THIRD)
        self.bars.set(xlim=(0, 22), ylim=(-0.6, 1.6), xlabel="distance")
        self.bars.set_yticks([0, 1], ["A to B to C", "A to C"])
        goal = {"a quarter of the direct way": DASHED}
        legend(picture, {"bag A": FIRST, "bag B": SECOND, "bag C": THIRD, **goal})

    def draw(self, state: State) -> str:
        to_b, from_b, direct = _legs(state.kind, state.first, state.second)
        draw_bag(self.ax, [state.first, state.second], SECOND)
        lengths, colors = [to_b, from_b, direct], [GREEN, YELLOW, GRAY]
        self.bars.barh([0, 0, 1], lengths, left=[0, to_b, 0], color=colors)
        self.bars.axvline(_SHARE * direct, **DASHED)
        return (
            f"The detour through B is {to_b:.2f} + {from_b:.2f} = {to_b + from_b:.2f}. "
            f"The direct way is {direct:.2f}."
        )

    def click(self, ax: Axes, x: float, y: float) -> None:
        if ax is self.ax:
            places = vars(self.state)
            nearer = min(("first", "second"), key=lambda name: math.dist(places[name], (x, y)))
            self.set(**{nearer: _FIRST.nearest(x, y)})


def _judge(kind: str, first: Place, second: Place) -> Verdict:
    to_b, from_b, direct = _legs(kind, first, second)
    if to_b + from_b < _SHARE * direct:
        return Verdict(True, "B has a foot in each camp, and crossing B itself costs nothing.")
    remark = f"The detour is {(to_b + from_b) / direct:.0%} of the direct way."
    if (to_b + from_b) / direct < 0.995:
        remark += " That breaks the inequality. Now break it by more."
    return Verdict(False, remark)


triangle = Challenge(
    "bags.triangle",
    "break the triangle inequality",
    goal="Choose a distance and place B, so that the detour from A through B to C is less than a "
    "quarter of the direct way.",
    widget=Detour,
    judge=_judge,
    hints=[
        "No placing of B can break the inequality for a metric. Change the distance first.",
        "Which distance calls two bags close when just one pair of their instances is close?",
        "B's two instances need not stay together.",
    ],
)
