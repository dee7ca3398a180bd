"""Three answer sheets to fill in: how badly can a majority do?"""

from collections.abc import Callable
from typing import Any

from matplotlib.axes import Axes

from milcourse.lessons.voting import steps
from milcourse.lessons.voting.drawing import N_QUESTIONS, RIGHT, WRONG, mark_wrong, quiz_sheet
from milcourse.lessons.voting.exercises import overlaps
from milcourse.plots.marks import legend
from milcourse.plots.picture import Picture
from milcourse.teaching import Challenge, Numbers, Prediction, State, Verdict, Widget

Rows = tuple[int, ...]

_EACH = 4
# Two wrong answers spoil one question.
_WORST = 3 * _EACH // 2
_SETS = {
    "first": Numbers("E₁", (0, 1, 2, 3), N_QUESTIONS, _EACH),
    "second": Numbers("E₂", (4, 5, 6, 7), N_QUESTIONS, _EACH),
    "third": Numbers("E₃", (8, 9, 10, 11), N_QUESTIONS, _EACH),
}


class Quiz(Widget):
    """``wrong`` gives the vote's errors from the three error sets."""

    prediction = Prediction(
        "Three players each get 4 of 12 answers wrong. Can their majority get more than 4 wrong?",
        ("it never can", "it can"),
        "it can",
        "If all three make the same mistakes, the vote gets 4 wrong. But that is not the worst "
        "that they can do.",
    )
    controls = _SETS
    height = 2.6

    def __init__(self, wrong: Callable[..., Any] | None = None) -> None:
        self._wrong = wrong or overlaps.function
        super().__init__(self._wrong)

    def backdrop(self, picture: Picture) -> None:
        self.ax = picture.panel()
        quiz_sheet(self.ax, ["E₁", "E₂", "E₃", "the vote"])
        self.ax.set_title("Click a cross to clear it, or a dot to make it wrong", fontsize=10)
        legend(picture, {"right": RIGHT, "wrong": {**WRONG, "markersize": 10}})

    def draw(self, state: State) -> str:
        sets = [getattr(state, name) for name in _SETS]
        wrong = list(self._wrong(*map(set, sets)))
        mark_wrong(self.ax, [*sets, wrong])
        each = "The players get {}, {} and {} wrong.".format(*map(len, sets))
        return f"{each} The vote gets {len(wrong)} wrong."

    def click(self, ax: Axes, x: float, y: float) -> None:
        if 0 <= round(y) < len(_SETS) and 0 <= round(x) < N_QUESTIONS:
            name = list(_SETS)[round(y)]
            self.set(**{name: _SETS[name].toggled(getattr(self.state, name), round(x))})


def _judge(first: Rows, second: Rows, third: Rows) -> Verdict:
    if len(steps.overlaps(first, second, third)) == _WORST:
        return Verdict(True, "Every wrong answer helps to lose a question, and none is wasted.")
    if set(first) & set(second) & set(third):
        return Verdict(False, "On some question all three are wrong. Does it take three?")
    return Verdict(False, "The vote can do worse than that. A wrong answer on its own is outvoted.")


worst_team = Challenge(
    "voting.worst_team",
    "the worst possible team",
    goal=f"Give each player {_EACH} wrong answers, so that the vote gets as many wrong as it can.",
    widget=Quiz,
    judge=_judge,
    hints=[
        "You have twelve wrong answers to spend. How many does it take to lose one question?",
        "Put exactly two crosses in each column that you use.",
        "Each of the three pairs of players should share some questions, equally many.",
    ],
)
