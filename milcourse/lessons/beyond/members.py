"""What the ensemble's exercises are given: folds, and tiny members."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator

from milcourse.bags import Bags, Floats, Indices


def three_folds(y: Indices) -> Indices:
    """Each bag's fold: 0, 1 or 2. Each class is dealt out in turn, so every fold has both."""
    folds = np.empty(len(y), dtype=np.intp)
    folds[np.argsort(y, kind="stable")] = np.arange(len(y)) % 3
    return folds


@dataclass(repr=False)
class NearestMean(BaseEstimator):
    """A tiny classifier that looks at each bag's mean in one column.

    The score is the distance to the nearest negative training bag, minus that to the nearest
    positive one. So it is right about every bag that it was trained on.
    """

    column: int
    _must_be_cloned = False

    def fit(self, bags: Bags, y: Indices) -> Self:
        if self._must_be_cloned:
            raise ValueError("This would change one of the members. Fit `clone(member)` instead.")
        self.means_, self.is_positive_ = self._means(bags), np.asarray(y) == 1
        return self

    def decision_function(self, bags: Bags) -> Floats:
        if not hasattr(self, "means_"):
            raise ValueError("This model was never fitted. Write `clone(model).fit(bags, y)`.")
        gaps = abs(self._means(bags)[:, None] - self.means_)
        return gaps[:, ~self.is_positive_].min(axis=1) - gaps[:, self.is_positive_].min(axis=1)

    def _means(self, bags: Bags) -> Floats:
        return np.array([np.mean(np.asarray(bag)[:, self.column]) for bag in bags])


def toy_members() -> list[NearestMean]:
    """Two members that are quick enough for a check. Only their clones can be fitted."""
    members = [NearestMean(0), NearestMean(1)]
    for member in members:
        member._must_be_cloned = True
    return members
