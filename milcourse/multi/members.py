"""The members of `BagEnsemble`. Each scores held-out bags first, and is fitted only if trusted."""

from typing import Any, NamedTuple

import numpy as np

from milcourse.bags import BagsLike, Floats, Mask, PackedBags
from milcourse.multi.forest import BagForest
from milcourse.multi.held_out import Split
from milcourse.multi.misvm import MISVM
from milcourse.multi.pooling import PooledClassifier

_PENALTIES = np.array([0.01, 0.1, 1, 10])  # times the number of columns


class Views(NamedTuple):
    """Scaled bags, and their standardised embedding. All members and all classes share these."""

    bags: PackedBags
    rows: Floats


def scores_of(model: Any, bags: BagsLike) -> Floats:
    """A fitted classifier's score for each bag. Higher means more probably positive."""
    if hasattr(model, "decision_function"):
        return model.decision_function(bags)
    return model.predict_proba(bags)[:, 1]


class Member:
    """One of the library's classifiers."""

    def __init__(self, model: Any, *, scores_instances: bool = True) -> None:
        self.model, self.scores_instances = model, scores_instances

    def held_out_scores(self, views: Views, positive: Mask, folds: list[Split]) -> Floats:
        scores = np.empty(len(positive))
        for train, test in folds:
            self.model.fit(views.bags.take(train), positive[train])
            scores[test] = scores_of(self.model, views.bags.take(test))
        return scores

    def fit(self, views: Views, positive: Mask) -> None:
        self.model.fit(views.bags, positive)

    def scores(self, views: Views) -> Floats:
        return scores_of(self.model, views.bags)

    def instance_scores(self, bags: PackedBags) -> Floats:
        return np.concatenate(self.model.instance_scores(bags))


class ForestMember(Member):
    """A forest that is kept gets more trees than those that are only judged."""

    def held_out_scores(self, views: Views, positive: Mask, folds: list[Split]) -> Floats:
        scores = super().held_out_scores(views, positive, folds)
        self.model.set_params(n_estimators=300)
        return scores


class RidgeMember(Member):
    """Ridge regression on the embedding. The held-out bags also choose its penalty."""

    def held_out_scores(self, views: Views, positive: Mask, folds: list[Split]) -> Floats:
        scores = np.empty((len(positive), len(_PENALTIES)))
        for train, test in folds:
            weights, intercepts = ridge(views.rows[train], positive[train], _PENALTIES)
            scores[test] = views.rows[test] @ weights + intercepts
        best = ((scores - positive[:, None]) ** 2).sum(axis=0).argmin()
        self._penalty = _PENALTIES[[best]]
        return scores[:, best]

    def fit(self, views: Views, positive: Mask) -> None:
        weights, intercepts = ridge(views.rows, positive, self._penalty)
        self._weights, self._intercept = weights[:, 0], intercepts[0]

    def scores(self, views: Views) -> Floats:
        return views.rows @ self._weights + self._intercept


def ridge(rows: Floats, positive: Mask, penalties: Floats) -> tuple[Floats, Floats]:
    """A column of weights, and an intercept, for each penalty.

    scikit-learn's ``Ridge`` gives the same, but multiplies the rows again for each penalty.
    """
    center, targets = rows.mean(axis=0), positive - positive.mean()
    rows, is_wide = rows - center, len(rows) < rows.shape[1]
    products, right = (rows @ rows.T, targets) if is_wide else (rows.T @ rows, targets @ rows)
    identity = rows.shape[1] * np.eye(len(products))
    # NumPy's solver, since SciPy's has threads of its own, which would compete with NumPy's.
    solutions = np.transpose(
        [np.linalg.solve(products + own * identity, right) for own in penalties]
    )
    weights = rows.T @ solutions if is_wide else solutions
    return weights, positive.mean() - center @ weights


class _ShortMISVM(MISVM):
    """It stops early, to save time. Its held-out scores say how good it is then."""

    def _finish(self, bags: PackedBags, positive: Mask) -> None:
        pass


def new_members(n_jobs: int | None, seed: int) -> dict[str, Member]:
    return {
        "forest": ForestMember(BagForest(n_jobs=n_jobs, random_state=seed)),
        "embedding": RidgeMember(None, scores_instances=False),
        "MI-SVM": Member(_ShortMISVM(max_iter=2, threshold=0)),
        "pooling": Member(PooledClassifier(threshold=0), scores_instances=False),
    }
