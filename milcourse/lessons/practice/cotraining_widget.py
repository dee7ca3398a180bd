"""Co-training, round by round."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from milcourse import BagScaler, MILDCoTraining
from milcourse.bags import Floats, Indices
from milcourse.datasets import load_musk1, make_digit_bags
from milcourse.plots.marks import labeled_points, points, rings
from milcourse.plots.picture import Picture
from milcourse.plots.style import CROSS, GRAY, GREEN, INK, NEGATIVE, PALE, POSITIVE
from milcourse.teaching import Choice, Handle, Prediction, Slider, State, Widget

_N_ROUNDS, _N_TRAIN, _LABELS_PER_CLASS = 10, 60, 5
_DATA = {"digit bags": lambda: make_digit_bags(160, random_state=0), "Musk1": load_musk1}
_WAITING = {"color": GRAY, "marker": "."}
_WRONG = {**CROSS, "markeredgewidth": 1.4}
_NEW = {"color": GREEN, "marker": "o", "fillstyle": "none"}


class _Round(NamedTuple):
    """The state after a round. Labels are NaN where there are none yet."""

    labels: Floats
    new: list[int]
    scores: Floats
    accuracy: float


@cache
def _run(name: str) -> tuple[list[_Round], Indices]:
    """Every round from 0, and the training bags' true labels."""
    data = _DATA[name]()
    train, test = np.split(np.random.RandomState(1).permutation(len(data.y)), [_N_TRAIN])
    scaled = BagScaler().fit([data.bags[at] for at in train]).transform(data.bags)
    bags, test_bags = ([scaled[at] for at in part] for part in (train, test))
    truth, given = data.y[train], np.full(_N_TRAIN, np.nan)
    for label in 0, 1:
        given[np.flatnonzero(truth == label)[:_LABELS_PER_CLASS]] = label

    rounds = []
    for n_rounds in range(_N_ROUNDS + 1):
        model, labels, new = MILDCoTraining(n_rounds).fit(bags, given), given.copy(), []
        for guesses in model.history_:
            new = [guess.bag for guess in guesses]
            labels[new] = [guess.label for guess in guesses]
        scores = [model.views_[level].decision_function(bags) for level in ("bag", "instance")]
        accuracy = 100 * model.score(test_bags, data.y[test])
        rounds.append(_Round(labels, new, np.column_stack(scores), accuracy))
    return rounds, truth


class CoTrainingRounds(Widget):
    prediction = Prediction(
        "On Musk1 the views add 40 labels in ten rounds, always those that they are surest of. "
        "How many of them are wrong?",
        ("about 2", "about 7", "about 14", "about 20"),
        "about 14",
        "A view that was trained on only ten labels can give a very high score to a negative "
        "bag. Its guess is never checked again, and both views learn from it.",
    )
    controls = {
        "data": Choice("data", "digit bags", list(_DATA)),
        "round": Slider("round", 0, 0, _N_ROUNDS),
    }
    slow_controls = ("data",)
    height = 3.5

    def backdrop(self, picture: Picture) -> None:
        self.views, self.curve = picture.panels(2, width_ratios=[3, 2])
        scores = np.vstack([step.scores for step in _run(self.state.data)[0]])
        across, up = np.column_stack([scores.min(axis=0) - 0.2, scores.max(axis=0) + 0.2])
        self.views.set(xlim=across, xlabel="the bag view's score")
        self.views.set(ylim=up, ylabel="the instance view's score")
        self.views.axhline(0, color=PALE, zorder=0)
        self.views.axvline(0, color=PALE, zorder=0)
        self.curve.set(xlim=(-0.5, _N_ROUNDS + 0.5), xticks=range(0, _N_ROUNDS + 1, 2))
        self.curve.set(ylim=(40, 102), xlabel="round", ylabel="accuracy on new bags (%)")
        self.invite(self.curve, "Drag the vertical line")
        labeled = {"labelled 1": POSITIVE, "labelled 0": NEGATIVE}
        picture.add_legend({"unlabelled": _WAITING, **labeled, "this round": _NEW, "wrong": _WRONG})

    def draw(self, state: State) -> str:
        rounds, truth = _run(state.data)
        labels, new, scores, accuracy = rounds[state.round]
        known = ~np.isnan(labels)
        wrong = known & (labels != truth)
        points(self.views, scores[~known], _WAITING, 9)
        labeled_points(self.views, scores[known], labels[known])
        rings(self.views, scores[new], GREEN, 13)
        points(self.views, scores[wrong], _WRONG, 9)
        self.curve.axvline(state.round, color=GRAY, linewidth=1)
        self.curve.plot([step.accuracy for step in rounds[: state.round + 1]], "s-", color=INK)
        return (
            f"After round {state.round}, {known.sum()} of the {_N_TRAIN} training bags have "
            f"labels, with {wrong.sum()} wrong. The accuracy on new bags is {accuracy:.0f}%."
        )

    def handles(self, state: State) -> Iterator[Handle]:
        yield self.line("round", self.curve)
        rounds, truth = _run(state.data)
        labels, _, scores, _ = rounds[state.round]
        for bag, place in enumerate(scores):
            label = "no label yet" if np.isnan(labels[bag]) else f"labelled {labels[bag]:.0f}"
            about = f"{label}, truly {truth[bag]}. It scores {place[0]:.2f} and {place[1]:.2f}"
            yield Handle(f"bag {bag}", self.views, place, about)
