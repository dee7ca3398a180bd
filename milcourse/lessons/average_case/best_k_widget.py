"""Two learning curves under class noise: which k is best for a small set, and for a large one?"""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from milcourse.bags import Floats
from milcourse.lessons.average_case.curves import DASHED, DOTTED, SOLID, size_axis, sizes_between
from milcourse.lessons.average_case.world import exact
from milcourse.plots.marks import points
from milcourse.plots.picture import Picture
from milcourse.plots.style import FIRST, PALE, SECOND
from milcourse.teaching import Challenge, Handle, Prediction, Slider, State, Verdict
from milcourse.teaching.widgets.goal import beside
from milcourse.teaching.widgets.limited_tries import TRIES, LimitedTries

_SMALL, _LARGE, _NOISE = 30, 300, 0.2
_SIZES = np.union1d(sizes_between(10, 1000, 20), [_SMALL, _LARGE])
_LABS = (_SMALL, SOLID, FIRST), (_LARGE, DASHED, SECOND)
_KS = np.arange(1, 51)


@cache
def _table(noise: float) -> Floats:
    """The accuracy for each k (rows) and size (columns), or NaN where k is too large."""
    ks, sizes = np.meshgrid(_KS, _SIZES, indexing="ij")
    table, possible = np.full(ks.shape, np.nan), ks <= sizes
    table[possible] = exact(sizes[possible], ks[possible], class_noise=noise)
    return table


def _by_k(noise: float, size: int) -> Floats:
    return _table(noise)[:, np.searchsorted(_SIZES, size)]


class BestK(LimitedTries):
    prediction = Prediction(
        "One training label in five is wrong, and there are 30 examples. What happens to the "
        "accuracy when k goes from 1 to 2?",
        ("it falls", "nothing", "it rises"),
        "it falls",
        "When two voters disagree, we choose one of them at random. The second nearest is "
        "right less often than the nearest, so the accuracy falls. With three voters, two "
        "right labels can win against one wrong label.",
    )
    controls = {
        "k_small": Slider(f"k for {_SMALL} examples", 1, 1, _SMALL),
        "k_large": Slider(f"k for {_LARGE} examples", 1, 1, len(_KS)),
        "noise": Slider("class noise", _NOISE, 0.0, 0.4, 0.1),
    }
    slow_controls = ("noise",)
    height = 3.6

    def backdrop(self, picture: Picture) -> None:
        self.ax = picture.panel()
        self.ax.vlines([_SMALL, _LARGE], 45, 101, color=PALE)
        self.ax.plot(_SIZES, np.nanmax(_table(self.state.noise), axis=0), **DOTTED)
        size_axis(self.ax, [10, _SMALL, 100, _LARGE, 1000])
        self.ax.set(ylim=(48, 101))
        entries = {
            f"your k for {_SMALL}": {**SOLID, **FIRST},
            f"your k for {_LARGE}": {**DASHED, **SECOND},
            f"the best k up to {len(_KS)}, at each N": DOTTED,
        }
        picture.add_legend(entries, columns=2)

    def draw(self, state: State) -> str:
        for _, size, accuracy, marker in self._results(state):
            points(self.ax, (size, accuracy), marker, 6, alpha=0.45)
        if state not in self.tried:
            return "The faint marks are your earlier tries at this noise."
        results = []
        for k, (size, line, marker) in zip((state.k_small, state.k_large), _LABS, strict=True):
            accuracies = _by_k(state.noise, size)
            self.ax.plot(_SIZES, _table(state.noise)[k - 1], **line)
            points(self.ax, (size, accuracies[k - 1]), marker, 9)
            results.append(f"With {size} examples, {k}-NN averages {accuracies[k - 1]:.2f}%.")
        return " ".join(results)

    def handles(self, state: State) -> Iterator[Handle]:
        for name, size, accuracy, _ in self._results(state):
            yield Handle(name, self.ax, (size, accuracy), f"{accuracy:.2f}%")

    def _results(self, state: State) -> Iterator[tuple[str, int, float, dict[str, Any]]]:
        for tried in self.tried:
            for k, (size, _, marker) in zip((tried.k_small, tried.k_large), _LABS, strict=True):
                if tried.noise == state.noise:
                    accuracy = _by_k(state.noise, size)[k - 1]
                    yield f"{k}-NN with {size} examples", size, accuracy, marker


def _judge(k_small: int, k_large: int, noise: float) -> Verdict:
    if noise != _NOISE:
        return Verdict(False, f"Explore as you like, but the goal is for a noise of {_NOISE}.")
    remarks = []
    for k, size in (k_small, _SMALL), (k_large, _LARGE):
        accuracies = _by_k(noise, size)
        if (gap := np.nanmax(accuracies) - accuracies[k - 1]) > 0:
            way = "larger" if _KS[np.nanargmax(accuracies)] > k else "smaller"
            better = beside(gap, 0, decimals=2)
            remarks.append(f"With {size} examples, a {way} k is {better} points better.")
    if remarks:
        return Verdict(False, " ".join(remarks))
    return Verdict(True, "With more data, more examples are near, so more of them can safely vote.")


best_k = Challenge(
    "average_case.best_k",
    "the best k under noise",
    goal=f"One lab has {_SMALL} examples and another has {_LARGE}. Both have a class noise of "
    f"{_NOISE}. Find the best k for each, so that both markers reach the dotted line. You have "
    f"{TRIES} tries.",
    widget=BestK,
    judge=_judge,
    hints=[
        "More voters correct more wrong labels, but they come from farther away. Which lab "
        "has more examples near each test point?",
        "An even k can give a tie, which is decided at random. Try only odd values of k.",
        "The small lab needs just a few neighbours. The large one needs about ten times as many.",
    ],
)
