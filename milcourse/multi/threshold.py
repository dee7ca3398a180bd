"""The one place where a score meets its threshold, and where that threshold is learnt.

A classifier's own zero can leave a whole class on the wrong side: when that class is rare, or when
a few witnesses stand against thousands of negative instances. So a better one is found from the
scores of training bags that were held out of a fit.
"""

import copy
from collections.abc import Mapping
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from milcourse._fitting import all_or_nothing
from milcourse._migrations import restore_estimator
from milcourse.bags import BagsLike, Floats, Mask, PackedBags, check_scale
from milcourse.multi.base import TIE_NUDGE, ScoringClassifier, has_rare_class
from milcourse.multi.held_out import Split, held_out_folds
from milcourse.sharing import shared_distances

_STANDARD_ERRORS = 2
_NEARLY_EVEN = 0.4


class ThresholdClassifier(ScoringClassifier):
    """A subclass learns in `_fit`, and gives raw scores. This class subtracts the threshold."""

    threshold: Any
    __setstate__ = restore_estimator

    def _fit(self, bags: PackedBags, positive: Mask) -> None:
        raise NotImplementedError

    def _raw_scores(self, bags: PackedBags) -> Floats:
        raise NotImplementedError

    def _raw_instance_scores(self, bags: PackedBags) -> tuple[Floats, Floats | float]:
        """The instances' scores, and the share of the threshold to subtract from each.

        The share is 1 if an instance is scored as a bag is. Where the instances' scores add up to
        their bag's, their shares add up to 1.
        """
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
            if self._learns_threshold(positive) and (folds := held_out_folds(bags, positive)):
                scores = self._held_out_scores(bags, positive, folds)
                self.threshold_ = fair_threshold(scores, positive)
        self._finish(bags, positive)
        return self

    def _learns_threshold(self, positive: Mask) -> bool:
        settings = self.get_params()
        weights = [value for name, value in settings.items() if name.endswith("class_weight")]
        # The user's own costs, or their own classifier's probabilities, already say where to cut.
        has_costs = any(isinstance(weight, Mapping) for weight in weights)
        if (
            self.threshold != "auto"
            or has_costs
            or hasattr(settings.get("estimator"), "predict_proba")
        ):
            return False
        # For even classes, a log loss puts 0 in the right place. That spares three trainings.
        is_even = _NEARLY_EVEN <= positive.mean() <= 1 - _NEARLY_EVEN
        return not (is_even and hasattr(self, "predict_proba"))

    def _held_out_scores(self, bags: PackedBags, positive: Mask, folds: list[Split]) -> Floats:
        """Each bag's raw score, from a fit on the other folds."""
        scores, draft = np.empty(len(bags)), copy.copy(self)
        for train, test in folds:
            draft._fit(bags.take(train), positive[train])
            scores[test] = draft._raw_scores(bags.take(test))
        return scores

    def _finish(self, bags: PackedBags, positive: Mask) -> None:
        """Whatever is done once, and not in each of the held-out fits."""

    def _positive_score(self, bags: PackedBags) -> Floats:
        return self._less_threshold(self._raw_scores(bags))

    def _instance_scores(self, bags: PackedBags) -> Floats:
        return self._less_threshold(*self._raw_instance_scores(bags))

    def _less_threshold(self, raw: Floats, share: Floats | float = 1) -> Floats:
        return raw - share * self.threshold_

    def _probabilities(self, raw: Floats, own: Floats, own_at_threshold: float) -> Floats:
        """A method's ``own`` probabilities, with their odds scaled to be even at the threshold.

        The columns are in the order of ``classes_``. Where a probability would disagree with its
        ``raw`` score, it is put just on the right side of a half, in the order of the scores.
        """
        if self.threshold_ and 0 < own_at_threshold < 1:
            weighted = own * (1 - own_at_threshold)
            own = weighted / (weighted + (1 - own) * own_at_threshold)
        scores = self._less_threshold(raw)
        least_gap = TIE_NUDGE * (1 + 100 * np.tanh(np.abs(scores) / 10))
        above, below = np.maximum(own, 0.5 + least_gap), np.minimum(own, 0.5 - least_gap)
        return self._as_probabilities(np.where(scores > 0, above, below))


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
    by_class = np.sort(gains[positive]), np.sort(gains[~positive])  # so that order rounds nothing
    error = np.sqrt(sum(own.var(ddof=1) / len(own) for own in by_class))
    needed = 0 if has_rare_class(positive) else _STANDARD_ERRORS * error
    return threshold if sum(own.mean() for own in by_class) > needed else 0.0


def _given_threshold(threshold: Any) -> float:
    if isinstance(threshold, Real) and np.isfinite(float(threshold)):
        return float(threshold)
    if not (isinstance(threshold, str) and threshold == "auto"):
        raise ValueError(f"threshold must be 'auto' or a finite number, not {threshold!r}.")
    return 0.0
