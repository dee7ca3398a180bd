"""Three bags: can a detour be shorter than the direct way?"""

from collections.abc import Iterator

import numpy as np

from milcourse import bag_distances
from milcourse.bags import Floats
from milcourse.plots.bags import draw_bag, nearest_in
from milcourse.plots.marks import Place, plane
from milcourse.plots.picture import Picture
from milcourse.plots.style import DASHED, FIRST, GRAY, GREEN, SECOND, THIRD, YELLOW
from milcourse.teaching import Challenge, Choice, Handle, Point, Prediction, State, Verdict, Widget
from milcourse.teaching.widgets.goal import beside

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
        "With which of these distances can a detour through B be shorter than the direct way?",
        ("the minimal only", "the average only", "the minimal and the average", "the maximal too"),
        "the minimal and the average",
        "With these two distances, one instance of B can be near A while another is near C. The "
        "maximal distance is small only if every instance of B is near.",
    )
    controls = {
        "first": _FIRST,
        "second": _SECOND,
        "kind": Choice("distance", "maximal", ("maximal", "minimal", "average")),
    }
    height = 3.8

    def backdrop(self, picture: Picture) -> None:
        self.ax, self.bars = picture.panels(1, 2, height_ratios=(3, 1))
        plane(self.ax, *_LIMITS)
        self.invite(self.ax, "Drag an instance of B, or the whole bag by its middle")
        draw_bag(self.ax, _A, FIRST)
        draw_bag(self.ax, _C, THIRD)
        self.bars.set(xlim=(0, 22), ylim=(-0.6, 1.6), xlabel="distance")
        self.bars.set_yticks([0, 1], ["A to B to C", "A to C"])
        goal = {"a quarter of the direct way": DASHED}
        picture.add_legend({"bag A": FIRST, "bag B": SECOND, "bag C": THIRD, **goal})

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

    def handles(self, state: State) -> Iterator[Handle]:
        B = np.array([state.first, state.second])
        yield Handle(
            "bag B",
            self.ax,
            (middle := B.mean(axis=0)),
            "both instances together",
            "point",
            drag=lambda *to: self._shift(np.subtract(to, middle)),
            nudge=lambda *steps: self._shift(np.multiply(steps, 0.1)),
        )
        for name, place in zip(("first", "second"), B, strict=True):
            to_a, to_c = (nearest_in(bag, [place])[1][0] for bag in (_A, _C))
            yield self.point(name, self.ax, f"{to_a:.2f} from A and {to_c:.2f} from C")
        for name, bag in ("A", _A), ("C", _C):
            for row, distance in enumerate(nearest_in(B, bag)[1]):
                yield Handle(
                    f"{name}'s instance {row}", self.ax, bag[row], f"{distance:.2f} from B"
                )

    def _shift(self, by: Floats) -> None:
        """Move B without changing its shape, as far as the plane allows."""
        B, (low, high) = np.array([self.state.first, self.state.second]), np.transpose(_LIMITS)
        first, second = B + np.clip(by.round(1), low - B.min(axis=0), high - B.max(axis=0))
        self.move(first=_FIRST.nearest(*first), second=_SECOND.nearest(*second))


def _judge(kind: str, first: Place, second: Place) -> Verdict:
    to_b, from_b, direct = _legs(kind, first, second)
    if to_b + from_b < _SHARE * direct:
        return Verdict(
            True,
            "One instance of B is near A, and one is near C. The distance between those two is not "
            "counted.",
        )
    share = beside(100 * (to_b + from_b) / direct, 100 * _SHARE, decimals=0)
    remark = f"The detour is {share}% of the direct way."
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
        "With a metric, no position of B breaks the inequality. Change the distance first.",
        "Which distance calls two bags close when just one pair of their instances is close?",
        "B's two instances can be far apart.",
    ],
)
