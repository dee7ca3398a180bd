"""How far away the nearest example is, and what its label is worth at that distance."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from milcourse.bags import Floats
from milcourse.lessons.average_case.exercises import nearest_at
from milcourse.lessons.average_case.world import RELEVANT, THRESHOLD, all_points, m_of_n, shells
from milcourse.plots.picture import Picture
from milcourse.plots.style import BLUE, GRAY, POSITIVE
from milcourse.teaching import Choice, Handle, Prediction, Slider, State, Widget

_MOST_IRRELEVANT = 13
_SIZE: dict[str, Any] = {"color": GRAY, "marker": ".", "linestyle": ":"}


@cache
def _around_the_test_point(irrelevant: int) -> tuple[Floats, Floats]:
    X = all_points(RELEVANT + irrelevant)
    return shells(np.array([1, 1, 0] + [0] * irrelevant), X, m_of_n(X, THRESHOLD, RELEVANT))


class NearestShell(Widget):
    """``nearest`` gives the distribution of the nearest example's distance."""

    prediction = Prediction(
        "With 16 attributes, the nearest of 100 examples is about 3 away. How far away is the "
        "nearest of 1,000?",
        ("about 0.3", "about 1", "about 2", "still about 3"),
        "about 2",
        "The inner shells are tiny. To bring the nearest example one step closer, you need "
        "several times as much data. Try it.",
    )
    controls = {
        "n_train": Choice("examples N", 100, (1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 100_000)),
        "irrelevant": Slider("irrelevant attributes", _MOST_IRRELEVANT, 0, _MOST_IRRELEVANT),
    }
    exercise = nearest_at

    def backdrop(self, picture: Picture) -> None:
        for irrelevant in range(_MOST_IRRELEVANT + 1):  # so that no step has to wait for them
            _around_the_test_point(irrelevant)
        self.ax, farthest = picture.panel(), RELEVANT + _MOST_IRRELEVANT
        self.ax.set(xlim=(-0.6, farthest + 0.6), ylim=(-0.02, 1.05), xticks=range(farthest + 1))
        self.ax.set(xlabel="distance d from the positive test point 1100…0", ylabel="chance")
        entries = {
            "one example is at d": _SIZE,
            "the nearest of N is at d": {"color": BLUE, "marker": "s"},
            "an example at d is positive": {**POSITIVE, "linestyle": "-"},
        }
        picture.add_legend(entries)

    def draw(self, state: State) -> str:
        size, positive = _around_the_test_point(state.irrelevant)
        self._chances = chances = np.asarray(self.function(size, state.n_train), dtype=float)
        distances = np.arange(len(size))
        self.ax.vlines(distances, 0, chances, color=BLUE, linewidth=17, zorder=1)
        self.ax.plot(distances, size, **_SIZE)
        self.ax.plot(distances, positive, **POSITIVE)
        return (
            f"On average the nearest example is {np.sum(chances * distances):.1f} away. "
            f"1-NN is right at this test point {np.sum(chances * positive):.1%} of the time."
        )

    def handles(self, state: State) -> Iterator[Handle]:
        size, positive = _around_the_test_point(state.irrelevant)
        for d, chance in enumerate(self._chances):
            about = (
                f"{size[d]:.2%} of the points, of which {positive[d]:.0%} are positive. The "
                f"nearest example is here {chance:.1%} of the time"
            )
            yield Handle(f"the shell at {d}", self.ax, (d, positive[d]), about)
