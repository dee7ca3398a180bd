"""Accuracy and balanced accuracy, as the classes grow unequal."""

from collections.abc import Iterator

import numpy as np
from sklearn.metrics import balanced_accuracy_score

from milcourse._wording import counted
from milcourse.bags import Indices
from milcourse.plots.marks import RING_KEY, labeled_points, note, rings
from milcourse.plots.picture import Picture
from milcourse.plots.style import BLUE, GRAY, GREEN, NEGATIVE, POSITIVE
from milcourse.teaching import Challenge, Handle, Prediction, Slider, State, Verdict, Widget
from milcourse.teaching.widgets.goal import beside

_N_BAGS = 100
_PLACES = np.column_stack(np.divmod(np.arange(_N_BAGS), 10))
_KINDS = ("no owl, and no alarm", "a false alarm"), ("a missed owl", "an owl, found")


def _outcome(owls: int, found: int, alarms: int) -> tuple[Indices, Indices]:
    """The true and the predicted labels. ``found`` is a percentage, rounded down to whole owls."""
    at = np.arange(_N_BAGS)
    called = (at < owls * found // 100) | (at >= _N_BAGS - alarms)
    return (at < owls).astype(int), called.astype(int)


def _scores(y: Indices, predicted: Indices) -> tuple[int, int, float]:
    """In per cent: the baseline's accuracy, and the detector's accuracy and balanced accuracy."""
    balanced = round(100 * balanced_accuracy_score(y, predicted), 6)
    return int(np.sum(y == 0)), int(np.sum(y == predicted)), balanced


class Scores(Widget):
    prediction = Prediction(
        "Five recordings in 100 hold an owl. One detector misses one owl and gives no false "
        "alarm. Another finds all five, with 15 false alarms. Which has the higher balanced "
        "accuracy?",
        ("the first", "the second", "they are equal"),
        "the second",
        "The missed owl costs 10 points. The 15 false alarms cost only 8, because each is one bag"
        " in 95.",
    )
    controls = {
        "owls": Slider("recordings with an owl", 40, 2, 50),
        "found": Slider("owls found (%)", 80, 0, 100, 5),
        "alarms": Slider("false alarms", 6, 0, 30),
    }

    def backdrop(self, picture: Picture) -> None:
        self.bags, self.bars = picture.panels(2)
        self.bags.set(xlim=(-0.6, 9.6), ylim=(9.6, -0.6), aspect="equal", title="100 recordings")
        self.bags.set_axis_off()
        self.bars.set(xlim=(-0.6, 2.6), ylim=(0, 110), ylabel="score (%)")
        names = ['accuracy of\nalways "no"', "detector's\naccuracy", "its balanced\naccuracy"]
        self.bars.set_xticks(range(3), names)
        picture.add_legend(
            {"owl": POSITIVE, "no owl": NEGATIVE, 'the detector says "owl"': RING_KEY}
        )

    def draw(self, state: State) -> str:
        y, predicted = _outcome(state.owls, state.found, state.alarms)
        labeled_points(self.bags, _PLACES, y, 7)
        rings(self.bags, _PLACES[predicted == 1], size=12)
        scores = _scores(y, predicted)
        self.bars.bar(range(3), scores, color=[GRAY, BLUE, GREEN], width=0.6)
        for at, score in enumerate(scores):
            note(self.bars, (at, score), beside(score, 90, decimals=0), (0, 7))
        return (
            f"The detector finds {predicted[y == 1].sum()} of {state.owls} owls, with "
            f"{counted(state.alarms, 'false alarm')}: accuracy {scores[1]}%, "
            f"balanced {beside(scores[2], 90, decimals=1)}%."
        )

    def handles(self, state: State) -> Iterator[Handle]:
        y, predicted = _outcome(state.owls, state.found, state.alarms)
        for at, place in enumerate(_PLACES):
            kind, worth = _KINDS[y[at]][predicted[at]], 50 / np.sum(y == y[at])
            about = f"{kind}. It is 1 point of accuracy, {worth:.1f} of balanced"
            yield Handle(f"recording {at}", self.bags, place, about)


def _judge(owls: int, found: int, alarms: int) -> Verdict:
    y, predicted = _outcome(owls, found, alarms)
    baseline, accuracy, balanced = _scores(y, predicted)
    if balanced < 90:
        return Verdict(False, "The balanced accuracy is under 90%.")
    if accuracy > baseline - 10:
        return Verdict(False, 'Its accuracy is not yet 10 points below that of always saying "no".')
    return Verdict(
        True,
        "When owls are rare, a few false alarms lower the accuracy more than finding every owl "
        "raises it. A search that uses accuracy would reject this detector.",
    )


rare = Challenge(
    "project.rare",
    "a good detector that looks bad",
    goal="Make a detector whose balanced accuracy is 90% or more, but whose accuracy is at least "
    '10 points below that of always saying "no".',
    widget=Scores,
    judge=_judge,
    hints=[
        'When does always saying "no" have a high accuracy?',
        "Every mistake lowers the accuracy equally. A mistake in the small class lowers the "
        "balanced accuracy much more than one in the large class.",
        "Make owls rare and miss none. Then add false alarms.",
    ],
)
