"""Choose a point t and a threshold, and see the bags' distances and the staircase."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

from milcourse import instance_bag_distances, precision_staircase
from milcourse.bags import Floats, Indices
from milcourse.datasets import make_toy_bags
from milcourse.lessons.mild.exercises import precision
from milcourse.lessons.mild.staircase import draw_staircase, staircase_axes
from milcourse.plots.marks import Place, circle, labeled_points, plane, points
from milcourse.plots.picture import Picture
from milcourse.plots.style import GRAY, GREEN, NEGATIVE, POSITIVE, QUERY
from milcourse.teaching import Challenge, Handle, Point, Prediction, Slider, State, Verdict, Widget
from milcourse.teaching.widgets.goal import beside

_T = Point("t", (0.7, 0.2), (0, 1), (0, 1), 0.01)
_THETA = Slider("θ", 0.15, 0, 0.6, 0.005)
_FARTHEST = 0.7
_HIDDEN_DISC = make_toy_bags(16, 5, radius=0.07, center=(0.33, 0.62), random_state=0)


class Staircase(Widget):
    prediction = Prediction(
        "Each of the 8 positive bags has one witness. Put t exactly on a witness, with the"
        " best θ. For how many of the 8 witnesses is the precision 1?",
        ("none", "3", "6", "all 8"),
        "3",
        "From the edge of the cluster, a circle that reaches the other witnesses also holds a "
        "negative bag. Not every witness is a good centre.",
    )
    controls = {"t": _T, "theta": _THETA}
    height = 3.6
    bags: ClassVar[Floats] = np.array(_HIDDEN_DISC.bags)
    y: ClassVar[Indices] = _HIDDEN_DISC.y
    exercise = precision

    def backdrop(self, picture: Picture) -> None:
        self.ax, self.strip, self.stairs = picture.mosaic("AB;AC", height_ratios=(1, 2.2))
        plane(self.ax)
        self.invite(self.ax, "Drag t, and the edge of its circle")
        labeled_points(self.ax, np.concatenate(self.bags), np.repeat(self.y, self.bags.shape[1]))
        staircase_axes(self.strip, self.stairs, _FARTHEST)
        self.strip.set_title("One mark for each bag")
        picture.add_legend(
            {"in a positive bag": POSITIVE, "in a negative bag": NEGATIVE, "t": QUERY}
        )

    def draw(self, state: State) -> str:
        singly = self.bags.reshape(-1, 1, 2)
        self._each = instance_bag_distances([state.t], singly).reshape(self.bags.shape[:2])
        distances = self._each.min(axis=1)
        nearest = self.bags[np.arange(len(self.y)), self._each.argmin(axis=1)]
        spokes = [place for end in nearest for place in (state.t, end)]
        self.ax.plot(*np.transpose(spokes), color=GRAY, linewidth=0.5, alpha=0.6)
        circle(self.ax, state.t, state.theta, GREEN, linewidth=2)
        points(self.ax, state.t, QUERY, 13)
        draw_staircase(self.strip, self.stairs, distances, self.y, state.theta)
        within = distances <= state.theta
        return (
            f"Within θ: {np.sum(within & (self.y == 1))} of the {self.y.sum()} positive bags and "
            f"{np.sum(within & (self.y == 0))} of the {np.sum(self.y == 0)} negative. "
            f"The precision is {self.function(distances, self.y, state.theta):.3f}."
        )

    def handles(self, state: State) -> Iterator[Handle]:
        yield self.ring("theta", self.ax, state.t, "the circle's edge")
        yield self.line("theta", self.stairs)
        yield self.point("t", self.ax)
        for bag, distances in enumerate(self._each):
            name = f"{'positive' if self.y[bag] else 'negative'} bag {bag}"
            about = f"d(t, B) = {beside(distances.min(), state.theta, decimals=3)}"
            if distances.min() < _FARTHEST:
                yield Handle(name, self.strip, (distances.min(), self.y[bag]), about)
            for row, place in enumerate(self.bags[bag]):
                own = f"{distances[row]:.3f} from t, and {about}"
                yield Handle(f"{name}, instance {row}", self.ax, place, own)


class Loophole(Staircase):
    prediction = Prediction(
        "Three bags are positive and four negative. If you try only the distances to the positive"
        " bags as θ, how low can the best precision be?",
        ("0", "1/7", "3/7", "4/7"),
        "3/7",
        "The farthest of those thresholds gets all three positive bags right, even if it takes in"
        " every negative one. θ = 0 would get four right.",
    )
    bags = np.random.RandomState(7).uniform(0.05, 0.95, (7, 3, 2))
    y = np.repeat([1, 0], [3, 4])


def _judge_perfect(t: Place, theta: float) -> Verdict:
    distances, y = instance_bag_distances([t], Staircase.bags)[0], Staircase.y
    if np.array_equal(distances <= theta, y):
        return Verdict(True, "The circle holds an instance of every positive bag, and of no other.")
    last_positive, first_negative = distances[y == 1].max(), distances[y == 0].min()
    if last_positive >= first_negative:
        return Verdict(False, "No θ separates the bags from here. Move t.")
    if last_positive <= _THETA.nearest((last_positive + first_negative) / 2) < first_negative:
        return Verdict(False, "This t is good: its staircase reaches 1. Now set θ.")
    return Verdict(False, "Very close. The top step is too narrow for θ's steps. Move t a little.")


def _judge_loophole(t: Place) -> Verdict:
    distances, y = instance_bag_distances([t], Loophole.bags)[0], Loophole.y
    precision, threshold = precision_staircase(distances, y)
    tried, best = precision[np.isin(threshold, distances[y == 1])].max(), precision.max()
    remark = f"With θ at a positive bag, the best precision is {tried:.3f}. P*(t) is {best:.3f}."
    if tried < best:
        return Verdict(True, f"{remark} The best rule here calls no bag positive.")
    return Verdict(False, f"{remark} Move t until the staircase is highest at θ = 0 alone.")


perfect = Challenge(
    "mild.perfect",
    "a perfect rule",
    goal="Find a point t and a threshold θ whose precision is 1.",
    widget=Staircase,
    judge=_judge_perfect,
    hints=[
        "The circle must hold a triangle from each of the eight positive bags, and nothing blue.",
        "So look for a tight cluster of at least eight triangles, with nothing blue among them.",
        "Then put θ in the gap between the last positive bag and the first negative one.",
    ],
)

loophole = Challenge(
    "mild.loophole",
    "find the exception",
    goal="Find a point t where the best θ is not the distance to any positive bag.",
    widget=Loophole,
    judge=_judge_loophole,
    hints=[
        "The staircase must be higher at θ = 0 than at any positive bag.",
        "So θ must meet two negative bags before the first positive one, three before the second, "
        "and all four before the third.",
        "Look for a spot that is closely surrounded by instances of negative bags.",
    ],
)
