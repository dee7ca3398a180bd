"""Lesson 12's pieces, joined into an estimator."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone

from milcourse import BagEnsemble
from milcourse.bags import Bags, Floats, Indices
from milcourse.lessons.beyond.exercises import (
    any_training_set,
    held_out_scores,
    weighted_vote,
    weights_of,
)
from milcourse.lessons.beyond.members import three_folds, toy_members
from milcourse.multi.members import scores_of
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake


class OurEnsemble(ClassifierMixin, BaseEstimator):
    """Stands in for the student's ``MyEnsemble`` until that has passed its check."""

    def __init__(self, members: Sequence[Any]) -> None:
        self.members = members

    def fit(self, bags: Bags, y: Indices) -> Self:
        self.classes_, folds = np.array([0, 1]), three_folds(y)
        self.held_ = np.column_stack([held_out_scores(m, bags, y, folds) for m in self.members])
        self.weights_ = weights_of(self.held_, y)
        self.models_ = [clone(member).fit(bags, y) for member in self.members]
        return self

    def decision_function(self, bags: Bags) -> Floats:
        return weighted_vote(self.held_, _table(self.models_, bags), self.weights_)

    def predict(self, bags: Bags) -> Indices:
        return (self.decision_function(bags) > 0).astype(int)


def _table(models: Sequence[Any], bags: Bags) -> Floats:
    return np.column_stack([scores_of(model, bags) for model in models])


def _ensemble(bags: Bags, y: Indices, new_bags: Bags) -> Floats:
    return OurEnsemble(toy_members()).fit(bags, y).decision_function(new_bags)


def _with(change: Callable[[OurEnsemble, Bags, Indices], dict[str, Any]]) -> Callable[..., Floats]:
    """The ensemble, with some of what it has learnt replaced."""

    def ensemble(bags: Bags, y: Indices, new_bags: Bags) -> Floats:
        model = OurEnsemble(toy_members()).fit(bags, y)
        for name, value in change(model, bags, y).items():
            setattr(model, name, value)
        return model.decision_function(new_bags)

    return ensemble


def _from_training_scores(model: OurEnsemble, bags: Bags, y: Indices) -> dict[str, Any]:
    seen = _table(model.models_, bags)
    return {"held_": seen, "weights_": weights_of(seen, y)}


def _any_problem(maker: CaseMaker) -> Case | None:
    bags, y = any_training_set(maker)
    held = [held_out_scores(member, bags, y, three_folds(y)) for member in toy_members()]
    # A tie between two held-out scores could fall either way, by rounding.
    is_clear = np.diff(np.sort(held)).min() > 1e-6
    return (bags, y, maker.bags(3, 2)) if is_clear else None


def _problems() -> Iterator[Case]:
    yield from (CaseMaker(seed, 1).case(_any_problem) for seed in range(2))


ensemble = Exercise(
    "beyond.ensemble",
    "an ensemble of your own",
    reference=_ensemble,
    cases=_problems,
    generate=_any_problem,
    n_generated=6,
    library=[OurEnsemble, BagEnsemble],
    hints=[
        "Call `score_held_out(member, bags, y, folds)` for each of `self.members`. "
        "`np.column_stack` makes a table from that list, with a column for each member.",
        "`self.weights_` comes from `weigh(self.held_, y)`.",
        "`self.models_` is a list, with `clone(member).fit(bags, y)` for each member.",
    ],
    mistakes=[
        Mistake(
            "training scores",
            _with(_from_training_scores),
            "`held_` has the scores of models that have seen these bags. Use `score_held_out`.",
        ),
        Mistake(
            "equal weights",
            _with(lambda *_: {"weights_": np.array([0.5, 0.5])}),
            "Your members have equal weights. Get the weights from `weigh`.",
        ),
    ],
)
