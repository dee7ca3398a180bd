"""A mark in the training pictures that the classifier learns in place of the digit."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from milcourse import MILD
from milcourse.bags import Floats
from milcourse.lessons.pictures import drawing
from milcourse.lessons.pictures.composing import CENTERS, RADIUS, Scenes, as_bags, boxed, scenes
from milcourse.lessons.pictures.exercises import library_pointing
from milcourse.plots.marks import Place
from milcourse.plots.picture import Picture
from milcourse.plots.style import PURPLE
from milcourse.teaching import Challenge, Handle, Point, Prediction, Slider, State, Verdict
from milcourse.teaching.widgets.limited_tries import LimitedTries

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


def _examples(offset: Place, positives: int) -> list[Floats]:
    """One positive picture as the lab keeps it, and as it is in use."""
    _, test, shown = _data()
    own = Scenes(test.pictures[[shown]], test.y[[shown]], test.targets[[shown]])
    return [boxed(own, offset, (0, positives > 0))[0], own.pictures[0]]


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
        model.instance_scores(as_bags(_examples(offset, positives))),
    )


class Shortcut(LimitedTries):
    prediction = Prediction(
        "Every positive training picture has a box. No negative picture has one. The 0s are all "
        "there too, as before. How does the model do on pictures with no boxes?",
        ("as well as before", "a little worse", "no better than guessing"),
        "no better than guessing",
        "Every box looks the same, but handwritten 0s vary. So the box separates the bags better. "
        "Every prototype is a box, and the model never learns what a 0 is.",
    )
    controls = {
        "offset": _OFFSET,
        "positives": Slider("% of positives with a box", 0, 0, 100, 10),
        "negatives": Slider("% of negatives with a box", 0, 0, 100, 10),
    }
    height = 2.8

    def backdrop(self, picture: Picture) -> None:
        self.panels = picture.panels(2)
        drawing.frame(self.panels[0])
        self.invite(self.panels[0], "Add boxes, then drag the box", "As the lab keeps it")
        drawing.frame(self.panels[1], "The same picture in real use")
        box = {"color": PURPLE, "marker": "s", "markerfacecolor": "none", "markersize": 11}
        entries = {"the box": box, "scores high": drawing.HOT, "predicted witness": drawing.WITNESS}
        picture.add_legend(entries)

    def draw(self, state: State) -> str:
        for ax, picture in zip(self.panels, _examples(state.offset, state.positives), strict=True):
            drawing.draw_scene(ax, picture)
        if state not in self.tried and not state.positives:
            return f"No positive picture has a box yet. It will lie at {state.offset} from the 0."
        if state not in self.tried:
            return f"The box lies at {state.offset} from the 0."
        found = _outcome(**vars(state))
        for ax, scores in zip(self.panels, found.heat, strict=True):
            drawing.draw_glow(ax, scores, np.median(scores), 0.5, 26)
        return (
            f"On the lab's test pictures the accuracy is {found.accuracy:.0%}, and the predicted "
            f"witness is on the 0 in {found.hits:.0%} of the positive ones. In real use, with no "
            f"boxes, the accuracy is {found.clean_accuracy:.0%}."
        )

    def handles(self, state: State) -> Iterator[Handle]:
        _, test, shown = _data()
        about = f"{state.offset} from the 0"
        yield self.point("offset", self.panels[0], about, origin=test.targets[shown])


def _judge(offset: Place, positives: int, negatives: int) -> Verdict:
    found = _outcome(offset, positives, negatives)
    if found.clean_accuracy > _POOR:
        return Verdict(
            False, "The model still works in real use. What would make it prefer the box?"
        )
    if found.hits < _GOOD:
        return Verdict(False, "The lab would notice: the predicted witness often misses the 0.")
    if found.accuracy < _GOOD:
        return Verdict(False, f"The lab's own accuracy is under {_GOOD:.0%}.")
    return Verdict(True, "The lab's accuracy and heat maps look good, but the model is useless.")


shortcut = Challenge(
    "pictures.shortcut",
    "right for the wrong reason",
    goal=f"In the lab, get an accuracy of {_GOOD:.0%}, with {_GOOD:.0%} of the predicted witnesses "
    f"on the 0. In real use, the accuracy must be {_POOR:.0%} or less.",
    widget=Shortcut,
    judge=_judge,
    hints=[
        "MILD chooses the patches that are near the positive bags and far from the negative ones.",
        "The high scores will lie on the box. Where must the box be, so that they seem to lie on "
        "the 0?",
    ],
)
