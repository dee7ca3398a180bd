"""What pooling and MILD share: bags become rows, for any classifier of scikit-learn's."""

from typing import Any

import numpy as np
from sklearn.base import clone, is_classifier
from sklearn.utils.metaestimators import available_if

from milcourse.bags import BagsLike, Floats, Mask, PackedBags
from milcourse.multi.rbf import rough_decisions
from milcourse.multi.threshold import ThresholdClassifier


class ReducingClassifier(ThresholdClassifier):
    """A subclass makes a row for each bag, or for each instance, and fits ``estimator_``."""

    estimator: Any
    estimator_: Any
    _scale_gamma = 0.0  # see `rough_decisions`
    origin_: Any = 0.0  # taken from each row before the classifier sees it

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
        # A classifier's probabilities may be calibrated apart from its decisions, and disagree.
        return self._agreeing_probabilities(share, self._score_bags(features, bags))

    def _learns_threshold(self, positive: Mask) -> bool:
        """A classifier that gives probabilities keeps them, and so its own decisions too."""
        return not hasattr(self, "predict_proba") and super()._learns_threshold(positive)

    def _new_estimator(self) -> Any:
        estimator = self._part("estimator")
        if not (hasattr(estimator, "fit") and is_classifier(estimator)):
            raise ValueError(f"estimator must be a scikit-learn classifier, not {estimator!r}.")
        return clone(estimator)

    def _score_rows(self, features: Floats) -> Floats:
        return self._own_scores(features - self.origin_) - self.threshold_

    def _own_scores(self, features: Floats) -> Floats:
        if hasattr(self.estimator_, "decision_function"):
            return self.estimator_.decision_function(features)
        if hasattr(self.estimator_, "predict_proba"):
            return 2 * self.estimator_.predict_proba(features)[:, 1] - 1
        return 2.0 * self.estimator_.predict(features) - 1

    def _positive_score(self, bags: PackedBags) -> Floats:
        return self._score_bags(self._features_of(bags), bags)

    def _score_bags(self, features: Floats, bags: PackedBags) -> Floats:
        if len(features) == len(bags):
            return self._score_rows(features)
        return _per_bag(bags, self._score_instances(features, bags))

    def _score_instances(self, features: Floats, bags: PackedBags) -> Floats:
        """`_score_rows`, but quicker. Every sign, and each bag's best, are the classifier's own."""
        if not (rough := rough_decisions(self.estimator_, features, self._scale_gamma)):
            return self._score_rows(features)
        scores, error = rough[0] - self.threshold_, rough[1]
        best = np.maximum.reduceat(scores, bags.starts[:-1])[bags.owners]
        is_sure = (np.abs(scores) > error) & (scores < best - 2 * error)
        scores[~is_sure] = self._score_rows(features[~is_sure])
        return scores


def _per_bag(bags: PackedBags, values: Floats) -> Floats:
    return values if len(values) == len(bags) else np.maximum.reduceat(values, bags.starts[:-1])
