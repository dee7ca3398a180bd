"""Pooling against MILD, as the witnesses grow rare."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from scipy.stats import sem

from milcourse import MILD, PooledClassifier
from milcourse.bags import Floats
from milcourse.lessons.rivals.worlds import witness_bags
from milcourse.plots.picture import Picture
from milcourse.plots.style import DASHED, GRAY, NEGATIVE, POSITIVE
from milcourse.teaching import Challenge, Handle, LimitedTries, Prediction, Slider, State, Verdict

_SIZE, _MOST, _N_SETS, _TIE = 32, 16, 5, 5
_STYLES = {"Mean pooling": NEGATIVE, "Instance-level MILD": POSITIVE}


@cache
def _accuracies(witnesses: int) -> Floats:
    """In per cent, with a row for pooling, a row for MILD, and a column for each set of bags."""
    sets = [witness_bags(witnesses, _SIZE, seed) for seed in range(_N_SETS)]
    models = PooledClassifier(threshold=0), MILD(threshold=0)
    return 100 * np.array([[m.fit(*bags[:2]).score(*bags[2:]) for bags in sets] for m in models])


def _lead(witnesses: int) -> Floats:
    pooling, mild = _accuracies(witnesses)
    return mild - pooling


class WitnessRate(LimitedTries):
    prediction = Prediction(
        "With 4 witnesses in a bag of 32, instance-level MILD is right 99% of the time. How often "
        "is pooling right?",
        ("about 55%", "about 75%", "about 95%"),
        "about 75%",
        "Four witnesses change the mean enough for pooling to beat guessing. But the other 28 "
        "images change it nearly as much by chance.",
    )
    controls = {"witnesses": Slider("witnesses", _MOST, 1, _MOST)}

    def backdrop(self, picture: Picture) -> None:
        self.bag, self.chart = picture.panels(2, width_ratios=[2, 3])
        self.bag.set(xlim=(-0.5, 79.5), ylim=(39.5, -0.5), aspect="equal", title="A positive bag")
        self.bag.set_axis_off()
        self.chart.set(xlim=(0.5, _MOST + 0.5), xticks=range(2, _MOST + 1, 2), ylim=(45, 103))
        self.chart.set(xlabel=f"witnesses among {_SIZE} images", ylabel="accuracy (%)")
        self.invite(self.chart, "Drag the vertical line, then try it")
        self.chart.axhline(50, **DASHED)
        picture.add_legend({**_STYLES, "guessing": DASHED})

    def draw(self, state: State) -> str:
        bag = witness_bags(state.witnesses, _SIZE, 0, n_train=2, n_test=2)[0][1]
        images = np.pad(bag.reshape(4, 8, 8, 8), [(0, 0), (0, 0), (1, 1), (1, 1)])
        self.bag.imshow(np.vstack(list(map(np.hstack, images))), cmap="gray_r")
        self.chart.axvline(state.witnesses, color=GRAY, linewidth=1)
        tried = sorted(setting.witnesses for setting in self.tried)
        if state in self.tried and _judge(state.witnesses).met:  # a quick win would miss the fall
            tried = sorted({*tried, 2, 4, 6})
        found = np.array([_accuracies(n) for n in tried]).swapaxes(0, 1)
        for own, style in zip(found, _STYLES.values(), strict=True):
            self.chart.errorbar(tried, own.mean(axis=1), sem(own, axis=1), capsize=2, **style)
        rate = f"{state.witnesses} of {_SIZE} is a witness rate of {state.witnesses / _SIZE:.0%}."
        if state not in self.tried:
            return rate
        (pooling, mild), lead = _accuracies(state.witnesses).mean(axis=1), _lead(state.witnesses)
        return (
            f"{rate} Over {_N_SETS} sets, pooling gets {pooling:.1f}% and MILD {mild:.1f}%: "
            f"a lead of {lead.mean():.1f} ± {sem(lead):.1f} points."
        )

    def handles(self, state: State) -> Iterator[Handle]:
        yield self.line("witnesses", self.chart)


def _judge(witnesses: int) -> Verdict:
    if _lead(witnesses).mean() > _TIE:
        return Verdict(False, f"MILD leads by more than {_TIE} points here.")
    if _lead(witnesses - 1).mean() <= _TIE:
        return Verdict(
            False, "Pooling is close to MILD here. It is also close with fewer witnesses."
        )
    return Verdict(True, "With one witness fewer, MILD is clearly better.")


last_tie = Challenge(
    "rivals.last_tie",
    "where the tie ends",
    goal=f"Find the fewest witnesses with which pooling stays within {_TIE} points of "
    "instance-level MILD.",
    widget=WitnessRate,
    judge=_judge,
    hints=[
        "Find one number at which pooling is close to MILD, and one at which it is not. Then try "
        "the number halfway between them.",
        "The answer is well above 4, and well below 16.",
    ],
)
