"""Locally weighted regression on a noisy curve: the weights, one local fit and all of them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from milcourse import LocallyWeightedRegressor
from milcourse.bags import Floats
from milcourse.lessons.neighbors.exercises import weighted_average
from milcourse.plots.marks import points
from milcourse.plots.picture import Picture
from milcourse.plots.style import BLUE, DASHED, GRAY, INK, NEGATIVE, ORANGE, QUERY, stroke
from milcourse.teaching import Choice, Handle, Prediction, Slider, State, Widget


def _truth(x: Floats) -> Floats:
    return np.sin(x) + 0.4 * x


_RNG = np.random.RandomState(0)
_X = _RNG.uniform(0, 8, (40, 1))
_Y = _truth(_X[:, 0]) + _RNG.normal(0, 0.25, len(_X))
_GRID = np.linspace(0, 8, 121)
_BANDWIDTH = Slider("bandwidth", 0.8, 0.1, 10, 0.1)
_QUERY = Slider("query", 6.0, 0, 8, 0.1)


class Bandwidth(Widget):
    """``average`` is a locally weighted average, which draws the curve of local constants."""

    prediction = Prediction(
        "At x = 2 the true curve has a peak. Which local fit predicts it better?",
        ("the constant, by far", "the line, by far", "they miss it about equally"),
        "they miss it about equally",
        "At a peak, the best line is horizontal, like the constant. The neighbours on both sides "
        "are lower, so both predictions are too low. A line helps where the neighbours are all on "
        "one side.",
    )
    controls = {
        "bandwidth": _BANDWIDTH,
        "query": _QUERY,
        "fit": Choice("local fit", "constant", ("constant", "line")),
    }
    height = 3.3
    exercise = weighted_average

    def backdrop(self, picture: Picture) -> None:
        self.ax = picture.panel()
        self.ax.set(xlim=(-0.1, 8.1), ylim=(-0.6, 4.8), xlabel="x", ylabel="y")
        self.invite(self.ax, "Drag the query, or the edge of its band", "Larger discs weigh more")
        self.ax.plot(_GRID, _truth(_GRID), ":", color=GRAY, linewidth=2)
        lines = {
            "true curve": stroke(GRAY, ":"),
            "predictions": stroke(ORANGE),
            "the query's own fit": DASHED,
        }
        picture.add_legend({"example": NEGATIVE, "query": QUERY, **lines})

    def draw(self, state: State) -> str:
        model = LocallyWeightedRegressor(state.bandwidth, int(state.fit == "line")).fit(_X, _Y)
        curve = self._curve(model)
        query = [[state.query]]
        value, slope = model.predict(query)[0], model.slopes(query)[0, 0]
        self._weights = weights = model.weights(query)[0]
        band = state.query + state.bandwidth * np.array([-1, 1])
        self.ax.axvspan(*band, color=BLUE, alpha=0.08, linewidth=0)
        self._value = value
        self.ax.scatter(_X, _Y, 8 + 90 * weights / weights.max(), BLUE, alpha=0.7, linewidths=0)
        self.ax.plot(_GRID, curve, color=ORANGE, linewidth=2)
        reach = np.array([-1, 1]) * max(2 * state.bandwidth, 0.5)
        self.ax.plot(state.query + reach, value + slope * reach, "--", color=INK, linewidth=1.5)
        points(self.ax, (state.query, value), QUERY, 15)
        miss = np.abs(curve - _truth(_GRID)).mean()
        return (
            f"At x = {state.query:g} the local {state.fit} predicts {value:.2f}. "
            f"On average, the predictions miss the true curve by {miss:.2f}."
        )

    def _curve(self, model: LocallyWeightedRegressor) -> Floats:
        if model.degree or self.function.is_ours:
            return model.predict(_GRID[:, None])
        distances = np.abs(_GRID[:, None] - _X.T)
        return np.array([self.function(row, _Y, model.bandwidth) for row in distances])

    def handles(self, state: State) -> Iterator[Handle]:
        # The band's edge is taken on the side that has more room.
        side = 1 if state.query < 4 else -1
        yield replace(
            self.line("bandwidth", self.ax),
            at=(np.clip(state.query + side * state.bandwidth, 0, 8), 0),
            drag=lambda x, _: self.move(bandwidth=_BANDWIDTH.nearest(abs(x - state.query))),
            nudge=lambda across, up: self.move(
                bandwidth=_BANDWIDTH.stepped(state.bandwidth, side * across + up)
            ),
        )
        yield replace(self.line("query", self.ax), shape="point", at=(state.query, self._value))
        for row in np.argsort(_X[:, 0]):
            about = f"{self._weights[row]:.0%} of the weight"
            yield Handle(f"example {row}", self.ax, (_X[row, 0], _Y[row]), about)
