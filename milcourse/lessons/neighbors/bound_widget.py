"""Simulated 1-NN errors against the Cover-Hart bounds."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from milcourse.lessons.neighbors import two_bells
from milcourse.plots.marks import note, points
from milcourse.plots.picture import Picture
from milcourse.plots.style import FIRST, INK, PALE
from milcourse.teaching import Challenge, Choice, Handle, Prediction, Slider, State, Verdict, Widget
from milcourse.teaching.widgets.goal import beside
from milcourse.theory.bounds import cover_hart_bounds

_BAYES_RANGE = 0.15, 0.25
_MARGIN = 0.005
_PLENTY = 1000
_PEAK = 0.5 / np.sqrt(2 * np.pi)  # the height of one class's bell
_GAP = Slider("gap between the bells", 2.0, 0, 7, 0.1)
_NOISE = Slider("share of labels flipped", 0.0, 0, 0.5, 0.01)


@lru_cache(maxsize=64)
def _errors(gap: float, noise: float, n_train: int) -> tuple[float, float, float]:
    """The Bayes error, the upper bound and the error of 1-NN."""
    bayes = two_bells.bayes_error(gap, noise)
    return bayes, cover_hart_bounds(bayes)[1], two_bells.simulated_error(gap, noise, n_train)


def _shown(bayes: float) -> str:
    return beside(100 * bayes, *np.multiply(100, _BAYES_RANGE), decimals=1) + "%"


class Bound(Widget):
    prediction = Prediction(
        "With 1,000 training examples, 1-NN is wrong on about 22% of the queries. How often "
        "is it wrong with only 10 examples?",
        ("about 24%", "about 30%", "about 36%", "about 42%"),
        "about 24%",
        "With one feature, ten examples are enough to give most queries a near neighbour. The "
        "bound assumes a near neighbour. With five examples or fewer, the error is higher.",
    )
    controls = {
        "gap": _GAP,
        "noise": _NOISE,
        "n_train": Choice("training examples", _PLENTY, (3, 5, 10, 30, 100, _PLENTY)),
    }
    height = 3.4

    def backdrop(self, picture: Picture) -> None:
        self.bells, self.chart = picture.panels(2)
        self.bells.set(xlim=two_bells.LIMITS, ylim=(0, 0.21), xlabel="x", ylabel="density")
        self.bells.set_yticks([0, 0.1, 0.2])
        self.invite(self.bells, "Drag a peak: outwards, or down")
        self.chart.set(xlim=(-1, 51), ylim=(-1, 53))
        self.chart.set(xlabel="Bayes error (%)", ylabel="error of 1-NN (%)")
        lower, upper = 100 * np.transpose([cover_hart_bounds(e) for e in np.linspace(0, 0.5, 51)])
        self.chart.fill_between(lower, lower, upper, facecolor=PALE, edgecolor=INK, linewidth=1)
        note(self.chart, (22, 46), "upper bound")
        note(self.chart, (33, 23), "lower bound")
        overlap = {**two_bells.OVERLAP_STYLE, "marker": "s", "markersize": 10}
        picture.add_legend({**two_bells.CURVE_STYLES, "Bayes error": overlap, "1-NN": FIRST})

    def draw(self, state: State) -> str:
        bayes, upper, error = _errors(state.gap, state.noise, state.n_train)
        two_bells.draw_bells(self.bells, state.gap, state.noise)
        points(self.chart, (100 * bayes, 100 * error), FIRST, 9)
        return (
            f"The Bayes error is {_shown(bayes)}, so the upper bound is {upper:.1%}. "
            f"With {state.n_train:,} examples, 1-NN is wrong on {error:.1%} of queries."
        )

    def handles(self, state: State) -> Iterator[Handle]:
        for side, name in (-1, "the discs' peak"), (1, "the triangles' peak"):
            yield Handle(
                name,
                self.bells,
                (side * state.gap / 2, (1 - state.noise) * _PEAK),
                f"a gap of {state.gap:g}, with {state.noise:.0%} of labels flipped",
                "point",
                drag=partial(self._drag_peak, side),
                nudge=partial(self._nudge_peak, side),
            )
        bayes, upper, error = _errors(state.gap, state.noise, state.n_train)
        about = f"is wrong on {error:.1%}, where the bounds are {bayes:.1%} and {upper:.1%}"
        yield Handle("1-NN", self.chart, (100 * bayes, 100 * error), about)

    def _drag_peak(self, side: int, x: float, y: float) -> None:
        self.move(gap=_GAP.nearest(2 * side * x), noise=_NOISE.nearest(1 - y / _PEAK))

    def _nudge_peak(self, side: int, across: int, up: int) -> None:
        gap, noise = self.state.gap, self.state.noise
        self.move(gap=_GAP.stepped(gap, side * across), noise=_NOISE.stepped(noise, -up))


def _judge(gap: float, noise: float, n_train: int) -> Verdict:
    bayes, upper, error = _errors(gap, noise, n_train)
    if n_train < _PLENTY:
        return Verdict(False, f"With few examples, this is too easy. Use {_PLENTY:,}.")
    if not _BAYES_RANGE[0] <= bayes <= _BAYES_RANGE[1]:
        return Verdict(False, f"The Bayes error is {_shown(bayes)}, which is outside the range.")
    if error < upper - _MARGIN:
        short = beside(100 * (upper - error), 100 * _MARGIN, decimals=1)
        return Verdict(False, f"1-NN is {short} percentage points below the upper bound.")
    return Verdict(
        True,
        "The rarer label has the same probability everywhere. That is the worst case for 1-NN.",
    )


worst_case = Challenge(
    "neighbors.worst_case",
    "the worst case for 1-NN",
    goal=f"Build a problem with a Bayes error from {_BAYES_RANGE[0]:.0%} to {_BAYES_RANGE[1]:.0%}, "
    f"on which 1-NN with {_PLENTY:,} examples is at most half a percentage point below the upper "
    "bound.",
    widget=Bound,
    judge=_judge,
    hints=[
        "Where the two curves cross, both the Bayes rule and 1-NN are wrong half of the time.",
        "The bound is reached when the rarer label has the same chance, r, at every x.",
        "When the bells overlap, r is high only in the middle. Move them apart, and find another "
        "way to raise r.",
    ],
)
