"""Ten irrelevant attributes: how many examples pay for them?"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from milcourse.bags import Floats, Indices
from milcourse.lessons.average_case.curves import (
    DASHED,
    DOTTED,
    SOLID,
    TARGET,
    size_axis,
    sizes_between,
)
from milcourse.lessons.average_case.world import exact
from milcourse.plots.marks import points
from milcourse.plots.picture import Picture
from milcourse.plots.style import GRAY, SECOND
from milcourse.teaching import Challenge, Handle, Prediction, Slider, State, Verdict
from milcourse.teaching.widgets.goal import beside
from milcourse.teaching.widgets.limited_tries import TRIES, LimitedTries

_IRRELEVANT, _MOST_K, _STEP, _MOST_EXAMPLES = 10, 60, 10, 2000
_N_TRAIN = Slider("examples N", _MOST_K, _MOST_K, _MOST_EXAMPLES, _STEP)


@cache
def _curve(k: int) -> tuple[Indices, Floats]:
    sizes = sizes_between(max(k, 10), _MOST_EXAMPLES, 24)
    return sizes, exact(sizes, k, _IRRELEVANT)


@cache
def _accuracy(n_train: int, k: int) -> float:
    return float(exact(n_train, k, _IRRELEVANT))


@cache
def _fewest() -> int:
    """The smallest size on the slider at which some k reaches the target."""
    sizes, odd = np.arange(_MOST_K, 300, _STEP), np.arange(1, _MOST_K, 2)
    best = exact(sizes[:, None], odd, _IRRELEVANT).max(axis=1)
    return int(sizes[best >= TARGET][0])


class Price(LimitedTries):
    prediction = Prediction(
        f"How many examples does 1-NN need to average {TARGET}%, with ten irrelevant attributes?",
        ("about 450", "about 1,700", "about 13,000", "no number is enough"),
        "about 1,700",
        "Each irrelevant attribute multiplies the number of examples needed by about 1.6. The"
        " number of possible points grows faster, since it doubles, but both grow "
        "exponentially.",
    )
    controls = {"n_train": _N_TRAIN, "k": Slider("neighbours k", 1, 1, _MOST_K)}
    height = 3.4

    def backdrop(self, picture: Picture) -> None:
        _fewest()  # so that no step has to wait for it
        self.ax, sizes = picture.panel(), sizes_between(10, _MOST_EXAMPLES)
        self.ax.plot(sizes, exact(sizes, 1, 0), **SOLID)
        self.ax.axhline(TARGET, **DOTTED)
        size_axis(self.ax, [10, 20, 50, 100, 200, 500, 1000, 2000])
        self.ax.set(ylim=(48, 101))
        self.invite(self.ax, "Drag the vertical line to choose N")
        entries = {
            "1-NN, no irrelevant attributes": SOLID,
            "your k, ten irrelevant attributes": {**DASHED, **SECOND},
            "the target": DOTTED,
        }
        picture.add_legend(entries, columns=2)

    def draw(self, state: State) -> str:
        for tried in self.tried:
            if self.revealed:
                self.ax.plot(*_curve(tried.k), **DASHED, alpha=1 if tried.k == state.k else 0.25)
            accuracy = _accuracy(tried.n_train, tried.k)
            points(self.ax, (tried.n_train, accuracy), SECOND, 6, alpha=0.45)
        self.ax.axvline(state.n_train, color=GRAY, linewidth=1)
        if state not in self.tried:
            return f"How well would {state.k}-NN do with {state.n_train:,} examples?"
        accuracy = _accuracy(state.n_train, state.k)
        points(self.ax, (state.n_train, accuracy), SECOND, 9)
        shown = beside(accuracy, TARGET, decimals=2)
        return f"With {state.n_train:,} examples, {state.k}-NN averages {shown}%."

    def handles(self, state: State) -> Iterator[Handle]:
        yield self.line("n_train", self.ax)
        for tried in self.tried:
            accuracy = _accuracy(tried.n_train, tried.k)
            name = f"{tried.k}-NN with {tried.n_train:,} examples"
            about = f"{beside(accuracy, TARGET, decimals=2)}%"
            yield Handle(name, self.ax, (tried.n_train, accuracy), about)


def _judge(n_train: int, k: int) -> Verdict:
    if _accuracy(n_train, k) < TARGET:
        return Verdict(False, f"That is below {TARGET}%.")
    if n_train > _fewest():
        return Verdict(False, "That reaches the target, but it can be done with fewer examples.")
    return Verdict(
        True, "Each voter is misled in a different way, so the majority is usually right."
    )


price = Challenge(
    "average_case.price",
    "learn with ten irrelevant attributes",
    goal=f"With ten irrelevant attributes and no noise, average {TARGET}% or more. Use the fewest "
    f"examples that you can, with any k that you like. You have {TRIES} tries.",
    widget=Price,
    judge=_judge,
    hints=[
        "To 1-NN, irrelevant attributes are much like noise. What helped against noise?",
        "First find the k whose curve crosses the target farthest to the left. Then move N there.",
        "Try an odd k between 20 and 50. Then look where its curve crosses the target.",
    ],
)
