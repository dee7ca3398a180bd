"""Folds that suit a student's file, even if it has few groups."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold
from sklearn.utils import indexable

from milcourse.experiments.folds import GroupFolds, Split, check_enough


class BothClassFolds(GroupKFold):
    """``GroupKFold``, but with both classes in every fold."""

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[Split]:
        if y is None or groups is None:
            return super().split(X, y, groups)
        y, groups = map(np.asarray, indexable(y, groups))
        if pd.Series(y).groupby(groups).nunique().min() > 1:  # then any folds have both
            return super().split(X, y, groups)
        check_enough("n_splits", self.n_splits, y, groups)
        return GroupFolds(self.n_splits, self.random_state).split(X, y, groups)
