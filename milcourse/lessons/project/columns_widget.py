"""A file with no header: which column is which?"""

from collections.abc import Iterator
from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from milcourse._files import DATA
from milcourse._wording import counted
from milcourse.lessons.project.file_preview import ROLE_COLORS, preview, read_with_doubts
from milcourse.lessons.project.tables import draw_cells
from milcourse.plots.marks import note
from milcourse.plots.picture import Picture
from milcourse.teaching import Challenge, Choice, Handle, Numbers, Prediction, State, Widget
from milcourse.teaching.widgets.goal import Verdict

MYSTERY = DATA / "mystery.data"
_NAMES = "row number", "yes or no", "count", "bag", "the label in disguise", "label", "measurement"
_TABLE = pd.read_csv(MYSTERY, header=None).set_axis([""] * len(_NAMES), axis=1)
_DISTINCT, _WIDTH = _TABLE.nunique().tolist(), len(_NAMES)
_DROP = Numbers("drop", (), n=_WIDTH, most=4)


class Mystery(Widget):
    prediction = Prediction(
        "Suppose that one value of a feature is missing. What does `read_bags` do?",
        ("it skips the row", "it keeps NaN there", "it fills in the column's mean", "it stops"),
        "it stops",
        "It says where the value is missing, and stops. Any repair would change your results, so "
        "that choice is left to you.",
    )
    controls = {
        "bag": Choice("bag column", 0, range(_WIDTH)),
        "label": Choice("label column", 1, range(_WIDTH)),
        "drop": _DROP,
    }
    height = 3.6

    def backdrop(self, picture: Picture) -> None:
        self.roles, self.table = picture.panels(1, 2, height_ratios=(1, 8), sharex=True)
        draw_cells(self.roles, [])
        draw_cells(self.table, preview(MYSTERY).rows)
        self.invite(self.roles, "Drag “bag” and “label”. Click a column to drop it")
        self.table.set_xticks(range(_WIDTH), [f"column {at}" for at in range(_WIDTH)])
        for ax in picture.axes:
            ax.tick_params(length=0)
        self.roles.tick_params(labelbottom=False)

    def draw(self, state: State) -> str:
        roles = {**dict.fromkeys(state.drop, "dropped"), state.label: "label", state.bag: "bag"}
        for at, role in roles.items():
            note(self.roles, (at, 0), role, color=ROLE_COLORS[role], fontweight="bold")
            self.table.axvspan(at - 0.47, at + 0.47, color=ROLE_COLORS[role], alpha=0.18, lw=0)
        if state.bag == state.label:
            return "The bag ids and the labels need a column each."
        try:
            data, doubts = read_with_doubts(_TABLE, **vars(state))
        except ValueError as error:
            return f"The file is refused. {error}" if self.revealed else "The file is refused."
        result = f"That gives {len(data.bags)} bags with {len(data.feature_names)} features"
        if not self.revealed:
            return f"{result}."
        return f"{result}, and {counted(len(doubts), 'warning')}."

    def handles(self, state: State) -> Iterator[Handle]:
        for role in "bag", "label":
            at = getattr(state, role)
            drag, nudge = partial(self._put, role, 0), partial(self._put, role, at)
            yield Handle(role, self.roles, (at, 0), f"column {at}", "point", drag=drag, nudge=nudge)
        for at, n_values in enumerate(_DISTINCT):
            about = f"{n_values} different values{', dropped' if at in state.drop else ''}"
            press = partial(self.click, self.table, at, 0)
            yield Handle(f"column {at}", self.table, (at, 0), about, press=press)

    def _put(self, role: str, start: int, across: float, _: float) -> None:
        self.move(**{role: min(max(round(start + across), 0), _WIDTH - 1)})

    def click(self, ax: Axes, x: float, y: float) -> None:
        if ax is not self.table:
            super().click(ax, x, y)
        elif 0 <= round(x) < _WIDTH:
            self.move(drop=_DROP.toggled(self.state.drop, round(x)))


def _judge(bag: int, label: int, drop: tuple[int, ...]) -> Verdict:
    kept = {name for at, name in enumerate(_NAMES) if at not in {bag, label, *drop}}
    if _NAMES[bag] != "bag":
        return Verdict(False, "That column does not make four bags of three rows.")
    if _NAMES[label] != "label":
        return Verdict(False, "That column does not give each bag one label, either 0 or 1.")
    if "the label in disguise" in kept:
        return Verdict(False, "One of the features shows the label.")
    if "row number" in kept:
        return Verdict(
            False, "The file can be read, but one feature says nothing about the instances."
        )
    if len(kept) < 3:
        return Verdict(False, "You have dropped a real feature.")
    return Verdict(
        True, "A program can notice a copy of the label. Only you could notice the row numbers."
    )


mystery = Challenge(
    "project.mystery",
    "a file with no header",
    goal="This file holds four bags of three rows, labelled 0 or 1. Choose the bag and label "
    "columns. Drop the columns that should not be features, and keep the rest.",
    widget=Mystery,
    judge=_judge,
    hints=[
        "The bag column has four different values, three times each. Equal values may be far "
        "apart.",
        "Follow one bag down the table. Its label never changes.",
        "Drop two columns. One changes exactly when the label changes. The other only numbers the "
        "rows.",
    ],
)
