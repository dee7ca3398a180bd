"""MILD: find the true positive instances, then learn as if nothing were ambiguous.

The bell curve, and the link between σ and θ, are in bump.py. Prediction is in reduction.py.
"""

from typing import Any

import numpy as np
from sklearn.svm import SVC

from milcourse._checks import check_choice, check_count
from milcourse._docs import documented
from milcourse.bags import BagsLike, Floats, Mask, PackedBags, pack_bags
from milcourse.distances import check_matrix, distances_from_rows
from milcourse.multi.bump import sigma_from_threshold
from milcourse.multi.rbf import scale_gamma
from milcourse.multi.reduction import ReducingClassifier
from milcourse.sweep import threshold_sweep

_DEFAULT_C = {"instance": 100.0, "bag": 10.0}
_LevelsC = float  # pickles of 0.3 ask for this


def default_svm(level: str) -> SVC:
    check_choice("level", level, _DEFAULT_C)
    return SVC(C=_DEFAULT_C[level])


@documented
class MILD(ReducingClassifier):
    """Multiple-instance learning via disambiguation (Li & Yeung 2010).

    Every instance t of a positive bag is a *candidate*, scored by P*(t): see `threshold_sweep`.
    The best candidate of each positive bag (the first, in a tie) is its *prototype*. Distances then
    turn the bags into an ordinary two-class problem.

    At instance level, an instance's score is the classifier's. At bag level it is the score that a
    typical negative bag, with the median distance to each prototype, would get if that instance
    were added to it.

    The model and the score are the paper's. The choice of prototypes and the details of both
    feature maps are a reconstruction, and we chose the default classifiers after seeing the Musk
    results.

    For the paper's method, as far as we could reconstruct it, pass ``threshold=0``.

    Parameters
    ----------
    level : {"instance", "bag"}
        "instance": an instance becomes its distances to all training bags. The prototypes are the
        positive examples, and all instances of negative bags the negative ones. A bag scores as
        its best instance. "bag": a bag becomes its distances to the prototypes.
    estimator : scikit-learn classifier, optional
        By default ``SVC(C=100)`` at instance level, and ``SVC(C=10)`` at bag level. MILD has
        `predict_proba` if this has, and then learns no threshold.
    $threshold
    $pos_label
    $n_jobs
    n_prototypes : int, optional
        Trust only this many prototypes: those with the highest P*. In large bags with few
        witnesses the weaker ones are often background. By default every positive bag has one.

    Attributes
    ----------
    candidate_bags_, candidate_rows_ : ndarray of shape (n_candidates,)
        Where each candidate is in the training bags.
    precisions_, thresholds_, sigmas_ : ndarray of shape (n_candidates,)
        P*, θ and σ of each candidate. θ and σ can be 0. θ is a distance, and has nothing to do
        with ``threshold``.
    prototypes_ : ndarray of shape (n_prototypes, n_features)
    prototype_bags_, prototype_rows_, prototype_candidates_ : ndarray of shape (n_prototypes,)
        Where each prototype is in the training bags, and among the candidates.
    estimator_ : the fitted classifier, whose classes are 0 (negative) and 1 (positive).

    See Also
    --------
    MILDCoTraining : MILD, when few bags have labels.
    DiverseDensity : Searches for one point that is near every positive bag.
    MILES : Lets a sparse SVM choose among all instances.

    References
    ----------
    Li and Yeung (2010). MILD: multiple-instance learning via disambiguation. IEEE Transactions on
    Knowledge and Data Engineering 22(1), 76–89.

    Examples
    --------
    >>> bags = [[[0], [5]], [[9], [5]], [[0]], [[9]], [[0], [9]]]
    >>> model = MILD().fit(bags, [1, 1, 0, 0, 0])
    >>> model.prototype_rows_, model.precisions_[model.prototype_candidates_]
    (array([1, 1]), array([1., 1.]))
    >>> model.predict([[[8.5], [5.2]], [[8.5]]])
    array([1, 0])
    """

    def __init__(
        self,
        level: str = "instance",
        estimator: Any = None,
        pos_label: Any = None,
        n_jobs: int | None = None,
        *,
        n_prototypes: int | None = None,
        threshold: Any = "auto",
    ) -> None:
        self.level = level
        self.estimator = estimator
        self.pos_label = pos_label
        self.n_jobs = n_jobs
        self.n_prototypes = n_prototypes
        self.threshold = threshold

    def _fit(self, bags: PackedBags, positive: Mask) -> None:
        check_choice("level", self.level, _DEFAULT_C)
        if self.n_prototypes is not None:
            check_count("n_prototypes", self.n_prototypes)
        estimator = self._new_estimator()
        self._check_sizes(bags, positive)

        from_prototypes = self._disambiguate(bags, positive)
        # The classifier gets its rows in an order that does not depend on the list of bags.
        order = bags.order_by_content(positive)
        if self.level == "bag":
            features, labels = from_prototypes.T[order], positive[order]
        else:
            places = np.argsort(order)[self.prototype_bags_]  # of their bags, in that order
            positives = from_prototypes[np.argsort(places)]
            negatives = self._measure(bags.take(order[~positive[order]]), bags)
            features = np.vstack([positives, negatives])
            labels = np.arange(len(features)) < len(positives)
        self.estimator_ = estimator.fit(features, labels.astype(int))
        self._bags, self.origin_, self._scale_gamma = bags, 0.0, scale_gamma(features)

    def bag_features(self, X: BagsLike) -> Floats:
        """Each bag's distances to the prototypes, as (n_bags, n_prototypes)."""
        bags = self._pack_queries(X)
        return self._measure(pack_bags([self.prototypes_]), bags).T

    def instance_features(self, X: BagsLike) -> list[Floats]:
        """For each bag, its instances' distances to the training bags, as (n_rows, n_bags)."""
        bags = self._pack_queries(X)
        return bags.split(self._measure(bags, self._bags))

    def _default(self, part: str) -> Any:
        return default_svm(self.level) if part == "estimator" else super()._default(part)

    def _check_sizes(self, bags: PackedBags, positive: Mask) -> None:
        """Refuse at once if the candidates' distances, or the examples', would not fit."""
        check_matrix(bags.sizes[positive].sum(), bags, bags)
        if self.level == "instance":
            check_matrix(positive.sum() + bags.sizes[~positive].sum(), bags, bags, copies=4)

    def _disambiguate(self, bags: PackedBags, positive: Mask) -> Floats:
        """Choose the prototypes, and return their distances to the bags."""
        candidates = bags.select(positive)
        distances = self._measure(candidates, bags)  # d(t, B), for every candidate t and bag B
        self.precisions_, self.thresholds_ = threshold_sweep(
            distances, positive, n_jobs=self.n_jobs
        )
        self.sigmas_ = sigma_from_threshold(self.thresholds_)
        self.candidate_bags_ = np.flatnonzero(positive)[candidates.owners]
        self.candidate_rows_ = candidates.rows
        # Each positive bag's prototype is its candidate with the highest P*.
        best = candidates.starts[:-1] + candidates.best_rows(self.precisions_)
        # All are kept, unless n_prototypes is set.
        trusted = np.lexsort([bags.ranks[positive], -self.precisions_[best]])[: self.n_prototypes]
        self.prototype_candidates_ = chosen = best[np.sort(trusted)]
        self.prototype_bags_ = self.candidate_bags_[chosen]
        self.prototype_rows_ = self.candidate_rows_[chosen]
        self.prototypes_ = candidates.instances[chosen]
        return distances[chosen]

    def _measure(self, rows: PackedBags, bags: PackedBags) -> Floats:
        return distances_from_rows(rows, bags, self.n_jobs)

    def _features_of(self, bags: PackedBags) -> Floats:
        if self.level == "bag":
            return self.bag_features(bags)
        return self._measure(bags, self._bags)

    def _raw_instance_scores(self, bags: PackedBags) -> tuple[Floats, float]:
        if self.level == "instance":
            return self._score_instances(self._features_of(bags), bags), 1
        negative = np.ones(len(self._bags), dtype=bool)
        negative[self.candidate_bags_] = False
        typical = np.median(self.bag_features(self._bags.select(negative)), axis=0)
        own = self._measure(bags, pack_bags([self.prototypes_]).singly())
        return self._score_instances(np.minimum(own, typical, out=own), bags), 1
