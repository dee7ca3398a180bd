"""Two bags with one mean and different labels."""

from collections.abc import Iterator

import numpy as np

from milcourse.bags import Floats
from milcourse.lessons.rivals.exercises import library_set_kernel
from milcourse.plots.marks import Place, circle, note, plane, points, rings
from milcourse.plots.picture import Picture
from milcourse.plots.style import FIRST, GREEN, PALE_ORANGE, PURPLE, SECOND
from milcourse.teaching import Challenge, Handle, Point, Prediction, State, Verdict, Widget
from milcourse.teaching.widgets.goal import beside

_FIXED = np.array([[1.0, 0.5], [13.0, 5.5], [2.0, 5.0]])
_B = np.vstack([_FIXED, [[6.0, 1.5], [7.0, 3.5]]])
_DISC, _RADIUS = (10.5, 1.7), 0.8
_CLOSE, _GAMMA = 0.1, 0.25
# The loose instances stay within the fixed ones' range, so no minimum or maximum can change.
_RANGE = (1, 13), (0.5, 5.5)


def _bag(first: Place, second: Place) -> Floats:
    return np.vstack([_FIXED, first, second])


def _is_positive(bag: Floats) -> bool:
    return bool(np.linalg.norm(bag - _DISC, axis=1).min() <= _RADIUS + 1e-9)


def _gap(bag: Floats) -> float:
    return float(np.linalg.norm(bag.mean(axis=0) - _B.mean(axis=0)))


class Twins(Widget):
    prediction = Prediction(
        "Suppose that you make A positive, and then bring its mean back to B's. Which kind of "
        "pooling can still separate the two bags?",
        ("the maxima", "the minima and maxima", "none of them"),
        "none of them",
        "The disc is not at the edge of either feature's range. So the witness changes no minimum "
        "and no maximum. Pooling looks at one feature at a time.",
    )
    controls = {
        "first": Point("first movable instance", (4.5, 2.0), *_RANGE),
        "second": Point("second movable instance", (8.0, 4.8), *_RANGE),
    }
    height = 3.6

    def backdrop(self, picture: Picture) -> None:
        self.ax = picture.panel()
        plane(self.ax, (0, 14), (0, 6))
        self.invite(self.ax, "Drag the two circled instances of A")
        circle(self.ax, _DISC, _RADIUS, PALE_ORANGE, fill=True, zorder=0)
        note(self.ax, _DISC, "witnesses", (0, -31))
        points(self.ax, _B, SECOND, 12)
        points(self.ax, _FIXED, FIRST, 7)
        self._mark_mean(_B, "x", PURPLE, 12)
        means = {
            "A's mean": {"marker": "+", "color": GREEN, "markeredgewidth": 2},
            "B's mean": {"marker": "x", "color": PURPLE, "markeredgewidth": 2},
        }
        picture.add_legend({"bag A": FIRST, "bag B, negative": SECOND, **means})

    def draw(self, state: State) -> str:
        A = _bag(state.first, state.second)
        points(self.ax, A[-2:], FIRST, 7)
        rings(self.ax, A[-2:])
        self._mark_mean(A, "+", GREEN, 15)
        return (
            f"A is {'positive' if _is_positive(A) else 'negative'}. The two means are "
            f"{beside(_gap(A), _CLOSE, decimals=2)} apart."
        )

    def _mark_mean(self, bag: Floats, marker: str, color: str, size: float) -> None:
        style = {"marker": marker, "markeredgecolor": color, "markeredgewidth": 2.5}
        points(self.ax, bag.mean(axis=0), style, size)

    def handles(self, state: State) -> Iterator[Handle]:
        for name in self.controls:
            yield self.point(name, self.ax)


def _judge(first: Place, second: Place) -> Verdict:
    if not _is_positive(A := _bag(first, second)):
        return Verdict(False, "A needs an instance in the orange disc.")
    if _gap(A) > _CLOSE + 1e-9:
        return Verdict(False, "A is positive, but its mean is too far from B's.")
    return Verdict(
        True,
        "No classifier of pooled rows can get both bags right. The set kernel of section 4 sees "
        f"a difference: it gives them {library_set_kernel(A, _B, _GAMMA):.2f}, not 1.",
    )


twins = Challenge(
    "rivals.twins",
    "one mean, two labels",
    goal=f"Make A positive, with its mean within {_CLOSE} of B's.",
    widget=Twins,
    judge=_judge,
    hints=[
        "Put one of the circled instances in the disc. Which way did the mean go?",
        "Move the other one in the opposite direction. The circled instances need the same "
        "midpoint as the two instances that only B has.",
    ],
)
