"""What pooling and MILD share: bags become rows, for any classifier of scikit-learn's."""

from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.base import clone, is_classifier
from sklearn.utils.metaestimators import available_if

from milcourse.bags import BagsLike, Floats, PackedBags
from milcourse.multi.rbf import rough_decisions
from milcourse.multi.threshold import ThresholdClassifier


class ReducingClassifier(ThresholdClassifier):
    """A subclass makes a row for each bag, or for each instance, and fits ``estimator_``."""

    estimator: Any
    estimator_: Any
    origin_: Any  # taken from each row before the classifier sees it
    _scale_gamma: float  # of the classifier's rows, where those are instances

    def _features_of(self, bags: PackedBags) -> Floats:
        raise NotImplementedError

    @available_if(lambda self: hasattr(self.estimator, "predict_proba"))
    def predict_proba(self, X: BagsLike) -> Floats:
        """The classifier's probabilities, in the order of ``classes_``.

        Where it classifies instances, they are those of the bag's likeliest instance.
        """
        bags = self._pack_queries(X)
        features = self._features_of(bags)
        share = _per_bag(bags, self.estimator_.predict_proba(features - self.origin_)[:, 1])
        # Its scores are taken for log-odds, or else they are 2p - 1.
        has_scores = hasattr(self.estimator_, "decision_function")
        at_threshold = expit(self.threshold_) if has_scores else (self.threshold_ + 1) / 2
        return self._probabilities(self._score_bags(features, bags), share, at_threshold)

    def _new_estimator(self) -> Any:
        estimator = self._part("estimator")
        if not (hasattr(estimator, "fit") and is_classifier(estimator)):
            raise ValueError(f"estimator must be a scikit-learn classifier, not {estimator!r}.")
        return clone(estimator)

    def _score_rows(self, features: Floats) -> Floats:
        features = features - self.origin_
        if hasattr(self.estimator_, "decision_function"):
            return self.estimator_.decision_function(features)
        if hasattr(self.estimator_, "predict_proba"):
            return 2 * self.estimator_.predict_proba(features)[:, 1] - 1
        return 2.0 * self.estimator_.predict(features) - 1

    def _raw_scores(self, bags: PackedBags) -> Floats:
        return self._score_bags(self._features_of(bags), bags)

    def _score_bags(self, features: Floats, bags: PackedBags) -> Floats:
        if len(features) == len(bags):
            return self._score_rows(features)
        return _per_bag(bags, self._score_instances(features, bags))

    def _score_instances(self, features: Floats, bags: PackedBags) -> Floats:
        """`_score_rows`, but quicker. A bag's best, and any near the threshold, are exact."""
        if not (rough := rough_decisions(self.estimator_, features, self._scale_gamma)):
            return self._score_rows(features)
        scores, error = rough
        best = np.maximum.reduceat(scores, bags.starts[:-1])[bags.owners]
        is_sure = (np.abs(self._less_threshold(scores)) > error) & (scores < best - 2 * error)
        scores[~is_sure] = self._score_rows(features[~is_sure])
        return scores


def _per_bag(bags: PackedBags, values: Floats) -> Floats:
    return values if len(values) == len(bags) else np.maximum.reduceat(values, bags.starts[:-1])
