"""How few of a patient's slides it takes to make a leak."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from scipy.stats import sem

from milcourse import PooledClassifier
from milcourse.bags import Floats, Mask
from milcourse.lessons.rivals.worlds import N_PATIENTS, N_SLIDES, clinic
from milcourse.plots.marks import points
from milcourse.plots.picture import Picture
from milcourse.plots.style import DASHED, FIRST, GRAY, INK, NEGATIVE, ORANGE
from milcourse.teaching import Handle, Prediction, Slider, State, Widget

_N_CLINICS, _N_TESTED = 10, 8
_PATIENT, _SLIDE = np.divmod(np.arange(N_PATIENTS * N_SLIDES), N_SLIDES)
_TRAINING, _TESTED = {**NEGATIVE, "color": GRAY}, FIRST
_LEAKED = {"color": ORANGE, "marker": "X"}


def _is_tested(leaked: int) -> Mask:
    return (_PATIENT < _N_TESTED) & (leaked <= _SLIDE)


@cache
def _accuracies(leaked: int) -> Floats:
    test, found = _is_tested(leaked), []
    for slides, y, _ in map(clinic, range(_N_CLINICS)):
        bags = np.array(slides)
        model = PooledClassifier(threshold=0).fit(bags[~test], y[~test])
        found.append(model.score(bags[test], y[test]))
    return 100 * np.array(found)


class Leak(Widget):
    prediction = Prediction(
        "On new patients the classifier is guessing. Now just one of each test patient's six "
        "slides goes into training. What does it score on the other five?",
        ("about 55%", "about 70%", "about 90%"),
        "about 90%",
        "One slide is enough to learn a patient's colour and label. So even a small leak can make "
        "a score meaningless.",
    )
    controls = {"leaked": Slider("slides of a test patient in training", 0, 0, N_SLIDES - 1)}
    height = 2.9

    def backdrop(self, picture: Picture) -> None:
        self.ward, self.chart = picture.panels(2, width_ratios=[5, 2])
        self.ward.set(xlim=(0, N_PATIENTS + 1), xlabel="patient", ylabel="slide")
        self.ward.set(ylim=(0.2, N_SLIDES + 0.6), yticks=range(1, N_SLIDES + 1))
        self.invite(self.ward, "Drag the horizontal line up")
        self.chart.set(xlim=(-0.5, N_SLIDES - 0.5), xticks=range(N_SLIDES), ylim=(35, 102))
        self.chart.set(xlabel="slides leaked", ylabel="accuracy (%)")
        self.chart.axhline(50, **DASHED)
        entries = {"training": _TRAINING, "tested": _TESTED, "leaked into training": _LEAKED}
        picture.add_legend({**entries, "guessing": DASHED})

    def draw(self, state: State) -> str:
        places, tested = np.column_stack([_PATIENT, _SLIDE]) + 1, _is_tested(state.leaked)
        points(self.ward, places[_PATIENT >= _N_TESTED], _TRAINING, 6)
        points(self.ward, places[tested], _TESTED, 7)
        points(self.ward, places[(_PATIENT < _N_TESTED) & ~tested], _LEAKED, 9)
        self.ward.axhline(state.leaked + 0.5, color=INK, linewidth=1)
        found = np.array([_accuracies(n) for n in range(state.leaked + 1)])
        self.chart.errorbar(
            range(len(found)), found.mean(axis=1), sem(found, axis=1), fmt="o-", color=INK
        )
        return (
            f"With {state.leaked} of {N_SLIDES} slides leaked, the accuracy is "
            f"{found[-1].mean():.1f}% ± {sem(found[-1]):.1f}, over {_N_CLINICS} clinics."
        )

    def handles(self, state: State) -> Iterator[Handle]:
        yield self.line("leaked", self.ward, "up", origin=0.5)
