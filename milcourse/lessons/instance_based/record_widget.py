"""One stored instance on trial: its record against its class's frequency."""

from collections.abc import Callable
from typing import Any

from milcourse.lessons.instance_based.drawing import ACCEPT, BAND_KEY, DROP, band, interval
from milcourse.lessons.instance_based.exercises import judge_record, verdict
from milcourse.plots.marks import legend
from milcourse.plots.picture import Picture
from milcourse.plots.style import POSITIVE
from milcourse.single.ib import wilson_limits
from milcourse.teaching import Challenge, Prediction, Slider, State, Verdict, Widget

_SEEN = 100
_TARGET = 0.8
_TESTS = {
    "accept if wholly\nabove (90% limits)": ACCEPT,
    "drop if wholly\nbelow (75% limits)": DROP,
}


class OnTrial(Widget):
    """``judge`` says "accept", "wait" or "drop", as in the exercise."""

    prediction = Prediction(
        "An instance has had two attempts, and both were successes. Half of the 100 examples so "
        "far were of its class. What is the verdict?",
        ("accept", "wait", "drop"),
        "wait",
        "A coin does as well one time in four. The record's lower limit is 55%, just short of the "
        "class's upper limit, 56%. One more success would do it.",
    )
    controls = {
        "successes": Slider("successes", 6, 0, 40),
        "failures": Slider("failures", 2, 0, 40),
        "in_class": Slider(f"of its class, in {_SEEN}", 50, 5, 95),
    }
    height = 2.3

    def __init__(self, judge: Callable[..., Any] | None = None) -> None:
        self._judge = judge or verdict.function
        super().__init__(self._judge)

    def backdrop(self, picture: Picture) -> None:
        self.ax = picture.panel()
        self.ax.set(xlim=(-2, 102), ylim=(1.5, -0.5), xlabel="per cent")
        self.ax.set_yticks([0, 1], list(_TESTS))
        accuracy = {**POSITIVE, "linestyle": "-"}
        legend(picture, {"the instance's accuracy": accuracy, "its class's frequency": BAND_KEY})

    def draw(self, state: State) -> str:
        attempts = state.successes + state.failures
        for at, confidence in enumerate(_TESTS.values()):
            band(self.ax, at, wilson_limits(state.in_class, _SEEN, confidence))
            if attempts:
                limits = wilson_limits(state.successes, attempts, confidence)
                interval(self.ax, at, limits, state.successes / attempts, POSITIVE)
        if not attempts:
            return "With no attempts there is no evidence, so IB3 waits."
        return (
            f"Right {state.successes} times in {attempts} ({state.successes / attempts:.0%}). "
            f"The verdict: {self._judge(state.successes, attempts, state.in_class, _SEEN)}."
        )


def _judge(successes: int, failures: int, in_class: int) -> Verdict:
    attempts = successes + failures
    if not attempts or successes / attempts < _TARGET:
        return Verdict(False, f"This instance is not right {_TARGET:.0%} of the time.")
    if judge_record(successes, attempts, in_class, _SEEN) != "drop":
        return Verdict(False, "The record is good enough, but IB3 does not drop it.")
    return Verdict(True, f"Naming its class blindly would be right {in_class}% of the time.")


unfair = Challenge(
    "instance_based.unfair",
    "good, but not good enough",
    goal=f"Make IB3 drop an instance that has been right at least {_TARGET:.0%} of the time.",
    widget=OnTrial,
    judge=_judge,
    hints=[
        "IB3 never asks whether a record is good. What does it compare the record with?",
        "The grey block must lie wholly to the right of the lower line.",
        "Make the class very common. Then shorten the line with more attempts.",
    ],
)
