"""Learn where a bag's score turns positive, from training bags that were held out of a fit.

A classifier's own zero can leave a whole class on the wrong side: when that class is rare, or when
a few witnesses stand against thousands of negative instances.
"""

import copy
from collections.abc import Mapping
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from milcourse._fitting import all_or_nothing
from milcourse.bags import BagsLike, Floats, Indices, Mask, PackedBags, check_scale
from milcourse.multi.base import ScoringClassifier, has_rare_class
from milcourse.sharing import shared_distances

_FOLDS, _RUNS = 3, 15
_STANDARD_ERRORS = 2


class ThresholdClassifier(ScoringClassifier):
    """A subclass learns in `_fit`, and subtracts ``threshold_`` from the scores that it gives."""

    # These are also the values of a model that was pickled without them.
    threshold: Any = 0.0
    threshold_ = 0.0

    def _fit(self, bags: PackedBags, positive: Mask) -> None:
        raise NotImplementedError

    @all_or_nothing
    def fit(self, X: BagsLike, y: ArrayLike) -> Self:
        """Learn from the bags ``X`` and their labels ``y``."""
        self.threshold_ = _given_threshold(self.threshold)
        bags = self._pack_training(X)
        check_scale(bags)
        positive = self._learn_labels(y, len(bags))
        self._remember_features(bags)
        with shared_distances():
            self._fit(bags, positive)
            if self.threshold == "auto" and self._learns_threshold(positive):
                self.threshold_ = fair_threshold(self._held_out_scores(bags, positive), positive)
        return self

    def _learns_threshold(self, positive: Mask) -> bool:
        """Not if the user has said what each error costs, since a threshold would undo that."""
        weights = [v for name, v in self.get_params().items() if name.endswith("class_weight")]
        has_costs = any(isinstance(weight, Mapping) for weight in weights)
        return not has_costs and np.bincount(positive).min() >= _FOLDS

    def _held_out_scores(self, bags: PackedBags, positive: Mask) -> Floats:
        scores, draft = np.empty(len(bags)), copy.copy(self)
        for train, test in threshold_folds(positive):
            draft._fit(bags.take(train), positive[train])
            scores[test] = draft._positive_score(bags.take(test))
        return scores


def threshold_folds(positive: Mask) -> list[tuple[Indices, Indices]]:
    """Each class is cut into runs of neighbouring bags, and the runs are dealt out like cards.

    So a patient's bags mostly stay together, and yet every fold has some of each part of the list.
    """
    hands = np.empty(len(positive), dtype=int)
    for side in positive, ~positive:
        n_bags = side.sum()
        hands[side] = np.arange(n_bags) * min(_RUNS, n_bags) // n_bags % _FOLDS
    return [(np.flatnonzero(hands != at), np.flatnonzero(hands == at)) for at in range(_FOLDS)]


def fair_threshold(scores: Floats, positive: Mask) -> float:
    """Where both classes are missed equally often, if that is better than 0; or else 0.

    For even classes 0 is usually right, so the gain must be clear. For a rare class it seldom is,
    and there are too few bags to make any gain clear.

    >>> fair_threshold(np.array([-9.0, -8, -7, -3, -2, -1]), np.arange(6) >= 3)
    -5.0
    """
    distinct = np.unique(scores)
    if len(distinct) == 1:
        return 0.0
    cuts = (distinct[:-1] + distinct[1:]) / 2
    below = [
        np.searchsorted(np.sort(scores[side]), cuts) / side.sum() for side in (positive, ~positive)
    ]
    worse_error = np.maximum(below[0], 1 - below[1])
    threshold = float(np.median(cuts[worse_error == worse_error.min()]))
    gains = 1.0 * ((scores > threshold) == positive) - ((scores > 0) == positive)
    by_class = gains[positive], gains[~positive]
    error = np.sqrt(sum(own.var(ddof=1) / len(own) for own in by_class))
    needed = 0 if has_rare_class(positive) else _STANDARD_ERRORS * error
    return threshold if sum(own.mean() for own in by_class) > needed else 0.0


def _given_threshold(threshold: Any) -> float:
    if isinstance(threshold, Real) and np.isfinite(float(threshold)):
        return float(threshold)
    if not (isinstance(threshold, str) and threshold == "auto"):
        raise ValueError(f"threshold must be 'auto' or a finite number, not {threshold!r}.")
    return 0.0
