"""Three groups to pick by hand, so that their vote beats each of them."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np
from matplotlib.path import Path

from milcourse import VotingSubclassifiers
from milcourse.lessons.voting import drawing
from milcourse.plots.marks import rings
from milcourse.plots.picture import Picture
from milcourse.plots.regions import find_regions, shade_regions
from milcourse.teaching import Challenge, Handle, Numbers, Prediction, State, Verdict, Widget

Rows = tuple[int, ...]

# The boundary zigzags, so that every pair gets at least two points wrong.
_X = np.c_[
    [0.9, 3.3, 4.9, 7.4, 9.3, 1.4, 3.3, 4.7, 6.9, 8.6, 0.5, 3.3, 4.5, 6.6, 8.9],
    [1.3, 1.4, 1.5, 0.7, 1.2, 3.4, 3.4, 2.8, 3.3, 2.6, 4.8, 4.6, 5.2, 5.1, 5.0],
]
_Y = np.array([0, 0, 0, 0, 1, 0, 1, 0, 1, 1, 0, 1, 1, 1, 1])
_GROUPS = {
    name: Numbers(label, (7, 13), len(_X), 2)
    for name, label in zip(("first", "second", "third"), drawing.NAMES, strict=True)
}


@lru_cache(maxsize=64)
def _fitted(*groups: Rows) -> VotingSubclassifiers:
    return VotingSubclassifiers(groups=groups).fit(_X, _Y)


@lru_cache(maxsize=64)
def _regions(*groups: Rows) -> dict[int, Path]:
    """The vote's regions. Three copies of one group vote as it does."""
    return find_regions(_fitted(*groups).predict, *drawing.LIMITS, resolution=40)


class Picking(Widget):
    prediction = Prediction(
        "Suppose that G₁ is wrong on 3 of the 15 points, and G₂ on 4. Exactly one point is in"
        " both error sets. On how many points is G₃ asked?",
        ("1", "5", "6", "7"),
        "5",
        "G₁ and G₂ disagree where exactly one of them is wrong. On the shared point they give"
        " the same wrong answer, so G₃ is not asked.",
    )
    controls = _GROUPS
    height = 5.1

    def backdrop(self, picture: Picture) -> None:
        self.panels = drawing.map_panels(picture, _X, _Y, numbered=True)

    def draw(self, state: State) -> str:
        groups = [getattr(state, name) for name in _GROUPS]
        for ax, members in zip(self.panels, groups, strict=False):
            rings(ax, _X[list(members)])
        if not all(groups):
            return "Choose a point in the empty group's panel."
        model = _fitted(*groups)
        for ax, members in zip(self.panels, groups, strict=False):
            shade_regions(ax, _regions(members, members, members))
        shade_regions(self.panels[-1], _regions(*groups))
        drawing.draw_errors(self.panels, model, _X, _Y)
        sets = ("{" + ", ".join(map(str, rows)) + "}" for rows in model.error_sets(_X, _Y))
        return "E₁ = {}, E₂ = {}, E₃ = {}.".format(*sets)

    def handles(self, state: State) -> Iterator[Handle]:
        for ax, (name, control) in zip(self.panels, _GROUPS.items(), strict=False):
            members = getattr(state, name)
            for at, row in enumerate(members):
                alike = {other: _X[other] for other in range(len(_X)) if _Y[other] == _Y[row]}
                member = Handle(f"{control.label}'s member {at + 1}", ax, _X[row], f"point {row}")
                yield drawing.movable(self, name, members, at, alike, member)
            for row in set(range(len(_X))) - set(members):
                # A new member replaces the one of its own class, so that a pair stays a boundary.
                others = tuple(member for member in members if _Y[member] != _Y[row])
                press = partial(self.move, **{name: control.toggled(others, row)})
                yield Handle(f"point {row}, for {control.label}", ax, _X[row], press=press)
        if all(groups := [getattr(state, name) for name in _GROUPS]):
            yield from drawing.vote_spots(self.panels[-1], _fitted(*groups), _X, _Y)


def _judge(first: Rows, second: Rows, third: Rows) -> Verdict:
    if not (first and second and third):
        return Verdict(False, "Each group needs a member.")
    model = _fitted(first, second, third)
    E1, E2, _ = model.error_sets(_X, _Y)
    if len(shared := np.intersect1d(E1, E2)):
        rows = ", ".join(map(str, shared))
        return Verdict(False, f"G₁ and G₂ are both wrong on {rows}, so G₃ is not asked there.")
    if len(wrong := np.flatnonzero(model.predict(_X) != _Y)):
        return Verdict(False, f"G₃ is asked, and is wrong, on {', '.join(map(str, wrong))}.")
    return Verdict(True, "No straight line can do that, but the vote of three has corners.")


by_hand = Challenge(
    "voting.by_hand",
    "three pairs, no errors",
    goal=f"Pick a pair for each group, so that the vote gets all {len(_X)} points right. Drag a "
    "circled member to another point of its class, or click that point.",
    widget=Picking,
    judge=_judge,
    hints=[
        "Do not change G₁. Find a G₂ that is right on G₁'s errors, and has few of its own.",
        "G₃ has to be right on every error of G₁ and of G₂. Elsewhere it may be wrong.",
        "Try a nearly horizontal boundary for G₂, between 1 and 11. Then G₃ needs a steeper "
        "one, with 5 and 10 on its negative side, and 4, 6, 9 and 11 on its positive side.",
    ],
)
