"""Two bags and one loose instance: what an outlier does to each distance."""

from collections.abc import Iterator

import numpy as np

from milcourse import hausdorff
from milcourse.bags import Floats
from milcourse.lessons.bags.exercises import directed
from milcourse.plots.bags import draw_bag, nearest_in
from milcourse.plots.marks import arrow, plane, rings
from milcourse.plots.picture import Picture
from milcourse.plots.style import FIRST, GREEN, INK, PURPLE, SECOND, stroke
from milcourse.teaching import Challenge, Handle, Point, Prediction, State, Verdict, Widget
from milcourse.teaching.widgets.goal import beside

_FIXED = np.array([[2.6, 2.2], [2.8, 3.2], [3.0, 1.2]])
_B = np.array([[4.5, 1.2], [4.4, 2.6], [8.0, 3.5]])
_LIMITS = (0, 14), (0, 6)
# It starts where no move straight across, or straight up, can reach the goal.
_POINT = Point("ringed instance", (2.6, 0.5), *_LIMITS)
_TARGET = 2.0


def _bag_with(point: tuple[float, float]) -> Floats:
    return np.vstack([_FIXED, point])


def _shown(distance: float) -> str:
    return beside(distance, _TARGET, hausdorff(_FIXED, _B), decimals=2)


class TwoBags(Widget):
    """``distance`` is a directed Hausdorff distance."""

    prediction = Prediction(
        "You move the circled instance of A to the top left corner. Which distance grows?",
        ("h(A, B) only", "h(B, A) only", "both", "neither"),
        "h(A, B) only",
        "In the corner, this instance is far from B, so its arrow is long. But it was not the "
        "nearest to any instance of B, so their arrows stay as they were.",
    )
    controls = {"point": _POINT}
    height = 3.5
    exercise = directed

    def backdrop(self, picture: Picture) -> None:
        self.ax = picture.panel()
        plane(self.ax, *_LIMITS)
        self.invite(self.ax, "Drag the circled instance of A")
        draw_bag(self.ax, _B, SECOND)
        lines = {"h(A, B)": stroke(GREEN), "h(B, A)": stroke(PURPLE), "minimal": stroke(INK, ":")}
        picture.add_legend({"bag A": FIRST, "bag B": SECOND, **lines})

    def draw(self, state: State) -> str:
        A = _bag_with(state.point)
        draw_bag(self.ax, A, FIRST)
        rings(self.ax, state.point)
        for start, end, color in (_B, A, PURPLE), (A, _B, GREEN):
            ends, lengths = nearest_in(end, start)
            longest = lengths.argmax()
            bend = {"connectionstyle": "arc3,rad=0.1"}
            arrow(self.ax, start[longest], ends[longest], color, lw=2, **bend)
        closest = lengths.argmin()
        self.ax.plot(*np.transpose([A[closest], ends[closest]]), ":", color=INK, linewidth=2)
        there, back = self.function(A, _B), self.function(_B, A)
        return (
            f"h(A, B) = {_shown(there)} and h(B, A) = {_shown(back)}, so the maximal distance is "
            f"{_shown(max(there, back))}. Minimal: {_shown(hausdorff(A, _B))}. "
            f"Average: {hausdorff(A, _B, kind='average'):.2f}."
        )

    def handles(self, state: State) -> Iterator[Handle]:
        A = _bag_with(state.point)
        *to_b, loose = nearest_in(_B, A)[1]
        yield self.point("point", self.ax, f"{_shown(loose)} from B")
        to_a = nearest_in(A, _B)[1]
        for name, bag, other, distances in ("A", A, "B", to_b), ("B", _B, "A", to_a):
            for row, distance in enumerate(distances):
                about = f"{_shown(distance)} from {other}"
                yield Handle(f"{name}'s instance {row}", self.ax, bag[row], about)


def _judge(point: tuple[float, float]) -> Verdict:
    A = _bag_with(point)
    if (maximal := hausdorff(A, _B, kind="maximal")) > _TARGET + 1e-9:
        return Verdict(False, f"The maximal distance is {_shown(maximal)}. Which arrow decides it?")
    if (minimal := hausdorff(A, _B)) < hausdorff(_FIXED, _B) - 1e-9:
        remark = f"The minimal distance has fallen to {_shown(minimal)}. Which pair is closest now?"
        return Verdict(False, remark)
    return Verdict(
        True, "B's outlier now has an instance of A near it, but the closest pair is unchanged."
    )


outlier = Challenge(
    "bags.outlier",
    "tame the outlier",
    goal=f"Bring the maximal distance down to {_TARGET:g} or less, and leave the minimal distance "
    "as it is.",
    widget=TwoBags,
    judge=_judge,
    hints=[
        "The longest arrow starts at B's outlier, and ends at the nearest instance of A.",
        "You cannot move the outlier, but you can give it a nearer instance of A.",
        "If your instance is too near the outlier, they become the closest pair. Keep it between "
        "1.5 and 2 away from the outlier.",
    ],
)
