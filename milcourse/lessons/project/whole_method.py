"""Lesson 09's pieces, put together."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.utils import indexable

from milcourse import BagScaler, CitationKNN
from milcourse.bags import Bags, Floats, Indices
from milcourse.experiments import compare
from milcourse.experiments.folds import GroupFolds, Split, check_enough
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake


class BothClassFolds(GroupKFold):
    """``GroupKFold``, but with both classes in every fold, even if a file has few groups."""

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[Split]:
        if y is None or groups is None:
            return super().split(X, y, groups)
        y, groups = map(np.asarray, indexable(y, groups))
        if pd.Series(y).groupby(groups).nunique().min() > 1:  # then any folds have both
            return super().split(X, y, groups)
        check_enough("n_splits", self.n_splits, y, groups)
        return GroupFolds(self.n_splits, self.random_state).split(X, y, groups)


_FOLDS = BothClassFolds(3, shuffle=True, random_state=0)


def _scores(bags: Bags, y: Indices, groups: Indices, ranks: list[int], slip: str = "") -> Floats:
    """The outer folds' scores, or those that come of the slip of that name."""
    if slip == "scaled outside the folds":
        bags = BagScaler().fit_transform(bags)
    steps = [] if slip in ("not scaled", "scaled outside the folds") else [BagScaler()]
    pipeline, grid = make_pipeline(*steps, CitationKNN()), {"citationknn__citer_rank": ranks}
    scoring = "accuracy" if slip == "plain accuracy" else "balanced_accuracy"
    search: Any = GridSearchCV(pipeline, grid, scoring=scoring, cv=_FOLDS)
    if slip == "not nested":
        model, options = search.fit(bags, y, groups=groups).best_estimator_, {}
    else:
        model, options = search, {"params": {"groups": groups}}
    found = cross_validate(model, bags, y, groups=groups, cv=_FOLDS, scoring=scoring, **options)
    return found["test_score"]


def _nested_scores(bags: Bags, y: Indices, groups: Indices, ranks: list[int]) -> Floats:
    return _scores(bags, y, groups, ranks)


def _any_problem(maker: CaseMaker) -> Case:
    """Every group has both classes, so every fold has."""
    n_groups = 6 + maker.size // 4
    order = maker.permutation(3 * n_groups)
    y, groups = np.tile([0, 0, 1], n_groups)[order], np.repeat(np.arange(n_groups), 3)[order]
    bags = [(maker.standard_t(3, (2, 2)) + label).round(2) * [1, 100] for label in y]
    return bags, y, groups, sorted(maker.permutation(range(1, 7))[:2].tolist())


def _problems() -> Iterator[Case]:
    for seed in range(2):
        yield CaseMaker(seed, 1).case(_any_problem)


_ADVICE = {
    "not scaled": "The bags were not scaled. Put `mc.BagScaler()` first in the pipeline.",
    "scaled outside the folds": "The scaler has seen the test bags. Put it in the pipeline.",
    "plain accuracy": 'That is plain accuracy. Give the search `scoring="balanced_accuracy"`.',
    "not nested": "The citer rank was chosen once, with the help of the test bags. Run the "
    "search inside each outer fold.",
}

nested_scores = Exercise(
    "project.nested_scores",
    "a nested search",
    since=2,
    reference=_nested_scores,
    cases=_problems,
    generate=_any_problem,
    n_generated=2,  # each takes 21 fits
    library=[compare],
    hints=[
        "`make_pipeline(mc.BagScaler(), mc.CitationKNN())` uses the class names as step names. "
        'So the grid is `{"citationknn__citer_rank": ranks}`.',
        "Wrap the pipeline in `GridSearchCV`, with that grid, the scoring and `cv=folds`.",
        "Loop over `folds.split(bags, y, groups)`. `bags` is a list, so a part of it is "
        "`[bags[at] for at in train]`.",
        "Fit the search with `groups=groups[train]`, then call its `score` on the test bags.",
    ],
    mistakes=[Mistake(slip, partial(_scores, slip=slip), text) for slip, text in _ADVICE.items()],
)
