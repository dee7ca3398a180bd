"""The first challenge: a circle around one class."""

from collections.abc import Iterator

import numpy as np

from milcourse.bags import Mask
from milcourse.lessons.start.exercises import distance
from milcourse.plots.marks import circle, labeled_points, plane, points, rings
from milcourse.plots.picture import Picture
from milcourse.plots.style import GREEN, NEGATIVE, POSITIVE, QUERY
from milcourse.teaching import Challenge, Handle, Point, Prediction, Slider, State, Verdict, Widget
from milcourse.teaching.widgets.goal import beside

TRIANGLES = [(6.4, 2.2), (7.0, 3.6), (7.6, 1.6), (8.3, 3.0), (7.4, 2.7), (8.6, 2.1)]
DISCS = [(1.0, 1.0), (1.5, 3.8), (2.4, 2.3), (3.3, 4.4), (3.6, 0.8), (4.3, 2.9), (5.0, 1.2),
         (5.4, 4.2), (9.7, 4.3), (10.3, 1.0), (11.0, 3.0)]  # fmt: skip
X = np.array(TRIANGLES + DISCS)
IS_TRIANGLE = np.arange(len(X)) < len(TRIANGLES)
LIMITS = (0, 12), (0, 5)
_CENTER = Point("centre", (4.0, 2.5), *LIMITS)


def _inside(center: tuple[float, float], radius: float) -> Mask:
    return np.array([np.linalg.norm(point - center) <= radius for point in X])


class Lasso(Widget):
    prediction = Prediction(
        "The circle must hold every triangle and no disc. You may choose any radius, but the "
        "centre must be on a triangle. How many of the six triangles work as the centre?",
        ("one", "two", "four", "all six"),
        "two",
        "Only two triangles make a good centre. From each of the other four, some disc is nearer "
        "than the farthest triangle.",
    )
    controls = {"center": _CENTER, "radius": Slider("radius", 1.0, 0.2, 5.0, 0.1)}
    exercise = distance

    def backdrop(self, picture: Picture) -> None:
        self.ax = picture.panel()
        plane(self.ax, *LIMITS)
        self.invite(self.ax, "Drag the star, and the edge of its circle")
        labeled_points(self.ax, X, IS_TRIANGLE, size=9)
        picture.add_legend({"triangle": POSITIVE, "disc": NEGATIVE, "centre": QUERY})

    def draw(self, state: State) -> str:
        inside = _inside(state.center, state.radius)
        circle(self.ax, state.center, state.radius, GREEN, linewidth=2)
        rings(self.ax, X[inside], GREEN)
        points(self.ax, state.center, QUERY, 14)
        self._distances = np.array([self.function(point, np.array(state.center)) for point in X])
        farthest = beside(self._distances[IS_TRIANGLE].max(), state.radius, decimals=2)
        return (
            f"Inside the circle: {np.sum(inside & IS_TRIANGLE)} of the {len(TRIANGLES)} triangles "
            f"and {np.sum(inside & ~IS_TRIANGLE)} of the {len(DISCS)} discs. "
            f"The farthest triangle is {farthest} away."
        )

    def handles(self, state: State) -> Iterator[Handle]:
        yield self.ring("radius", self.ax, state.center, "the edge")
        yield self.point("center", self.ax)
        for row, gap in enumerate(self._distances):
            name = f"{'triangle' if IS_TRIANGLE[row] else 'disc'} {row}"
            away = beside(gap, state.radius, decimals=2)
            yield Handle(name, self.ax, X[row], f"{away} from the centre")


def _judge(center: tuple[float, float], radius: float) -> Verdict:
    inside = _inside(center, radius)
    if np.array_equal(inside, IS_TRIANGLE):
        return Verdict(True, "One point and one distance now describe a whole class.")
    if (inside & ~IS_TRIANGLE).any():
        return Verdict(False, "The circle holds a disc.")
    return Verdict(False, "A triangle is still outside the circle.")


lasso = Challenge(
    "start.lasso",
    "lasso the triangles",
    goal="Put every triangle inside the circle, and leave every disc outside.",
    widget=Lasso,
    judge=_judge,
    hints=[
        "Drag the star to the middle of the triangles first.",
        "Then drag the circle's edge outwards, until all six triangles are inside.",
    ],
)
