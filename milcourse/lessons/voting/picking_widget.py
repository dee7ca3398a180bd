"""Three groups to pick by hand, so that their vote beats each of them."""

import numpy as np
from matplotlib.axes import Axes

from milcourse.lessons.voting.drawing import NAMES, draw_errors, draw_groups, map_panels
from milcourse.plots.marks import rings
from milcourse.plots.picture import Picture
from milcourse.single.voting import VotingSubclassifiers
from milcourse.teaching import Challenge, Numbers, Prediction, State, Verdict, Widget

Rows = tuple[int, ...]

# The boundary zigzags, so that every pair gets at least two points wrong.
_X = np.column_stack(
    [
        [0.9, 3.3, 4.9, 7.4, 9.3, 1.4, 3.3, 4.7, 6.9, 8.6, 0.5, 3.3, 4.5, 6.6, 8.9],
        [1.3, 1.4, 1.5, 0.7, 1.2, 3.4, 3.4, 2.8, 3.3, 2.6, 4.8, 4.6, 5.2, 5.1, 5.0],
    ]
)
_Y = np.array([0, 0, 0, 0, 1, 0, 1, 0, 1, 1, 0, 1, 1, 1, 1])
_GROUPS = {
    name: Numbers(label, (7, 13), len(_X), 2)
    for name, label in zip(("first", "second", "third"), NAMES, strict=True)
}


def _fitted(*groups: Rows) -> VotingSubclassifiers:
    return VotingSubclassifiers(groups=groups).fit(_X, _Y)


class Picking(Widget):
    prediction = Prediction(
        "Say that G₁ errs on 2 of the 15 points, and G₂ on 4 others. For a perfect vote, how many "
        "points must G₃ get right?",
        ("2", "4", "6", "all 15"),
        "6",
        "G₁ and G₂ disagree on those six. On the other nine they agree, and G₃ is never asked.",
    )
    controls = _GROUPS
    height = 5.0

    def backdrop(self, picture: Picture) -> None:
        self.panels = map_panels(picture, _X, _Y, numbered=True)

    def draw(self, state: State) -> str:
        groups = [getattr(state, name) for name in _GROUPS]
        if not all(groups):
            for ax, members in zip(self.panels, groups, strict=False):
                rings(ax, _X[list(members)])
            return "Click on a point in the empty group's panel."
        model = _fitted(*groups)
        draw_groups(self.panels, model, _X)
        draw_errors(self.panels, model, _X, _Y)
        sets = ("{" + ", ".join(map(str, rows)) + "}" for rows in model.error_sets(_X, _Y))
        return "E₁ = {}, E₂ = {}, E₃ = {}.".format(*sets)

    def click(self, ax: Axes, x: float, y: float) -> None:
        for panel, (name, control) in zip(self.panels, _GROUPS.items(), strict=False):
            if ax is panel:
                row, members = int(np.hypot(*(_X - (x, y)).T).argmin()), getattr(self.state, name)
                # A new member replaces the one of its own class, so that a pair stays a boundary.
                others = tuple(member for member in members if _Y[member] != _Y[row])
                self.set(**{name: control.toggled(others, row)})


def _judge(first: Rows, second: Rows, third: Rows) -> Verdict:
    if not (first and second and third):
        return Verdict(False, "Each group needs a member.")
    model = _fitted(first, second, third)
    E1, E2, _ = model.error_sets(_X, _Y)
    if len(shared := np.intersect1d(E1, E2)):
        rows = ", ".join(map(str, shared))
        return Verdict(False, f"G₁ and G₂ are both wrong on {rows}, so G₃ is not asked there.")
    if len(wrong := np.flatnonzero(model.predict(_X) != _Y)):
        return Verdict(False, f"G₃ settles the dispute wrongly on {', '.join(map(str, wrong))}.")
    return Verdict(True, "No straight line can do that, but the vote of three has corners.")


by_hand = Challenge(
    "voting.by_hand",
    "three pairs, no errors",
    goal=f"Pick a pair for each group, so that the vote gets all {len(_X)} points right. Click on "
    "a point in a group's panel, and it replaces that group's member of the same class.",
    widget=Picking,
    judge=_judge,
    hints=[
        "Leave G₁ alone. Find a G₂ that is right on G₁'s errors, and has few of its own.",
        "G₃ has to be right on every error of G₁ and of G₂. Elsewhere it may be wrong.",
        "Try a nearly level boundary for G₂, between 1 and 11. Then G₃ needs a steeper one, with "
        "5 and 10 on its negative side, and 4, 6, 9 and 11 on its positive side.",
    ],
)
