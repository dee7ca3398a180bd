"""Digits that can be dragged around a picture, under MILD's heat map."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from milcourse import MILD
from milcourse.bags import Floats
from milcourse.lessons.pictures import drawing
from milcourse.lessons.pictures.composing import (
    HEIGHT,
    SIDE,
    WIDTH,
    as_bags,
    compose,
    digits,
    scenes,
)
from milcourse.plots.marks import Place
from milcourse.plots.picture import Picture
from milcourse.teaching import Challenge, Handle, Point, Prediction, State, Verdict, Widget
from milcourse.teaching.widgets.goal import beside

_IMAGES = 49, 11, 17  # a 0, a 1 and a 7 that training never saw
_RANGE = (SIDE // 2, WIDTH - SIDE // 2), (SIDE // 2, HEIGHT - SIDE // 2)
_FAINT = 0.25


@cache
def _model() -> MILD:
    data = scenes(100, 0)
    return MILD("bag", threshold=0).fit(as_bags(data.pictures), data.y)


def _layers(*places: Place) -> Floats:
    """A picture for each digit by itself."""
    things = zip(digits()[0][list(_IMAGES)], places, strict=True)
    return np.array([compose([thing], np.zeros((HEIGHT, WIDTH))) for thing in things])


def _score(layers: Floats) -> float:
    return float(_model().decision_function(as_bags([layers.max(axis=0)]))[0])


class Scene(Widget):
    prediction = Prediction(
        "You move the 0 one pixel to the left and one down, into empty space. How much of its "
        "score does the picture lose?",
        ("none", "about a tenth", "over half"),
        "over half",
        "Patches start at every second pixel, so the 0 now has a different position in its best "
        "patch. A small shift changes many pixel values, so the distance to the prototypes grows a "
        "lot.",
    )
    controls = {
        "zero": Point("the 0", (9, 10), *_RANGE, step=1),
        "one": Point("the 1", (20, 5), *_RANGE, step=1),
        "seven": Point("the 7", (26, 14), *_RANGE, step=1),
    }
    height = 3.5

    def backdrop(self, picture: Picture) -> None:
        self.ax = picture.panel()
        drawing.frame(self.ax)
        self.invite(self.ax, "Drag any of the three digits")
        entries = {"a patch that scores high": drawing.HOT, "predicted witness": drawing.WITNESS}
        picture.add_legend(entries)

    def draw(self, state: State) -> str:
        layers = _layers(*vars(state).values())
        picture, score = layers.max(axis=0), _score(layers)
        drawing.draw_scene(self.ax, picture)
        drawing.draw_glow(self.ax, _model().instance_scores(as_bags([picture]))[0], -1.2, 1, 34)
        called = "positive" if score > 0 else "negative"
        return f"The picture scores {beside(score, 0, decimals=2)}, so MILD calls it {called}."

    def handles(self, state: State) -> Iterator[Handle]:
        for name in self.controls:
            yield self.point(name, self.ax)


def _judge(zero: Place, one: Place, seven: Place) -> Verdict:
    own, *others = layers = _layers(zero, one, seven)
    if ((own > _FAINT) & (np.max(others, axis=0) > _FAINT)).any():
        return Verdict(False, "Another digit overlaps the 0. That is too easy.")
    if _score(layers) > 0:
        return Verdict(False, "MILD still sees the 0.")
    return Verdict(
        True,
        "You can see the whole 0, but every patch with the 0 also holds part of another digit.",
    )


hide = Challenge(
    "pictures.hide",
    "hide the 0 without covering it",
    goal="Make bag-level MILD call the picture negative. No other digit may overlap the 0.",
    widget=Scene,
    judge=_judge,
    hints=[
        "First find a nearby place where the 0 scores least. The arrow keys move one pixel.",
        "A patch is a square, so it also holds whatever lies beside the 0. Bring the other two "
        "digits up close, one on each side.",
    ],
)
