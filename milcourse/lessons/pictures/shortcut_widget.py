"""A mark in the training pictures that the classifier learns in place of the digit."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from milcourse.bags import Floats
from milcourse.lessons.pictures import drawing
from milcourse.lessons.pictures.composing import CENTERS, RADIUS, Scenes, as_bags, boxed, scenes
from milcourse.lessons.pictures.exercises import library_pointing
from milcourse.multi.mild import MILD
from milcourse.plots.marks import legend
from milcourse.plots.picture import Picture
from milcourse.plots.style import PURPLE
from milcourse.teaching import (
    Challenge,
    Handle,
    LimitedTries,
    Point,
    Prediction,
    Slider,
    State,
    Verdict,
)

Place = tuple[float, float]
_OFFSET = Point("the box", (8, 4), (-8, 8), (-4, 4), step=1)
_GOOD, _POOR = 0.9, 0.6


class _Outcome(NamedTuple):
    """On new pictures with boxes, and on the same ones without."""

    accuracy: float
    hits: float
    clean_accuracy: float
    heat: list[Floats]


@cache
def _data() -> tuple[Scenes, Scenes, int]:
    """For training and for testing, and the positive test picture whose 0 is most central."""
    test = scenes(60, 0, new=True)
    return scenes(60, 0), test, int(np.nanargmin(np.abs(test.targets - CENTERS.mean(0)).sum(1)))


def _examples(offset: Place) -> list[Floats]:
    _, test, shown = _data()
    own = Scenes(test.pictures[[shown]], test.y[[shown]], test.targets[[shown]])
    return [boxed(own, offset, (0, 1))[0], own.pictures[0]]


@lru_cache(maxsize=64)
def _outcome(offset: Place, positives: int, negatives: int) -> _Outcome:
    (train, test, _), shares = _data(), (negatives / 100, positives / 100)
    model = MILD("bag", threshold=0).fit(as_bags(boxed(train, offset, shares)), train.y)
    marked = as_bags(boxed(test, offset, shares))
    scores = np.array(model.instance_scores(marked[1::2]))
    return _Outcome(
        model.score(marked, test.y),
        library_pointing(scores, CENTERS, test.targets[1::2], RADIUS),
        model.score(as_bags(test.pictures), test.y),
        model.instance_scores(as_bags(_examples(offset))),
    )


class Shortcut(LimitedTries):
    prediction = Prediction(
        "Every positive training picture has a box, and no negative one. The 0s are all there "
        "too, as before. How does the model do on pictures with no boxes?",
        ("as well as ever", "a little worse", "no better than guessing"),
        "no better than guessing",
        "The box is a perfect witness, and a handwritten 0 is only a good one. So every prototype "
        "is a box, and the model never learns what a 0 is.",
    )
    controls = {
        "offset": _OFFSET,
        "positives": Slider("% of positives boxed", 0, 0, 100, 10),
        "negatives": Slider("% of negatives boxed", 0, 0, 100, 10),
    }
    height = 2.8

    def backdrop(self, picture: Picture) -> None:
        self.panels = picture.panels(2)
        drawing.frame(self.panels[0])
        self.invite(self.panels[0], "Drag the box", "As the lab keeps it")
        drawing.frame(self.panels[1], "The same picture, as it is in use")
        box = {"color": PURPLE, "marker": "s", "markerfacecolor": "none", "markersize": 11}
        legend(
            picture, {"the box": box, "scores high": drawing.HOT, "the witness": drawing.WITNESS}
        )

    def draw(self, state: State) -> str:
        for ax, picture in zip(self.panels, _examples(state.offset), strict=True):
            drawing.draw_scene(ax, picture)
        if state not in self.tried:
            return f"The box lies at {state.offset} from the 0."
        found = _outcome(**vars(state))
        for ax, scores in zip(self.panels, found.heat, strict=True):
            drawing.draw_glow(ax, scores, np.median(scores), 0.5, 26)
        return (
            f"On the lab's test pictures the accuracy is {found.accuracy:.0%}, and the witness is "
            f"on the 0 in {found.hits:.0%}. In use, the accuracy is {found.clean_accuracy:.0%}."
        )

    def handles(self, state: State) -> Iterator[Handle]:
        _, test, shown = _data()
        zero = test.targets[shown]
        yield Handle(
            "the box",
            self.panels[0],
            zero + state.offset,
            f"{state.offset} from the 0",
            "point",
            drag=lambda *at: self.move(offset=_OFFSET.nearest(*(at - zero))),
            nudge=lambda x, y: self.move(offset=_OFFSET.stepped(state.offset, x, -y)),
        )


def _judge(offset: Place, positives: int, negatives: int) -> Verdict:
    found = _outcome(offset, positives, negatives)
    if found.clean_accuracy > _POOR:
        return Verdict(False, "The model still works in use. What would make it prefer the box?")
    if found.hits < _GOOD:
        return Verdict(False, "The lab would notice: too often the heat is not on the 0.")
    if found.accuracy < _GOOD:
        return Verdict(False, f"The lab's own accuracy is under {_GOOD:.0%}.")
    return Verdict(True, "The score is right and the heat maps look right. The model is useless.")


shortcut = Challenge(
    "pictures.shortcut",
    "right for the wrong reason",
    goal=f"Get the lab's accuracy and its witnesses both to {_GOOD:.0%}, while the accuracy in use "
    f"is {_POOR:.0%} or less.",
    widget=Shortcut,
    judge=_judge,
    hints=[
        "MILD trusts whatever is near the positive bags and far from the negative ones.",
        "The heat will follow the box. Where must the box be, for nobody to see that?",
    ],
)
