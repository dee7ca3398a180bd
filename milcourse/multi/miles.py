"""MILES: describe a bag by its similarity to each training instance, and keep a few of those."""

from typing import Any

import numpy as np
from sklearn.utils import gen_batches

from milcourse._checks import check_positive
from milcourse._docs import documented
from milcourse.bags import Floats, Mask, PackedBags, pack_bags
from milcourse.distances import distances_from_rows
from milcourse.multi.bump import bump
from milcourse.multi.one_norm_svm import one_norm_svm
from milcourse.multi.threshold import ThresholdClassifier


@documented
class MILES(ThresholdClassifier):
    """Multiple-instance learning via embedded instance selection (Chen, Bi & Wang 2006).

    A bag B becomes exp(−d(x, B)² / σ²) for every training instance x. A 1-norm SVM then minimises
    α‖w‖₁ + ½ Σξ, where ξ are the bags' errors (hinge losses). Its few non-zero weights select
    instances.

    An instance scores as it would if it were a bag by itself. Training holds a matrix of
    (training instances) × (training bags).

    For the paper's method, with the same cost for every bag's error, pass ``threshold=0``.

    Parameters
    ----------
    alpha : float
        The paper's λ. Larger values select fewer instances. We chose the default after seeing the
        Musk results, so tune it inside the folds.
    sigma : float, optional
        How fast the similarity falls with distance: an SVM's γ is 1 / σ². By default, σ² is the
        sum of the features' variances.
    $threshold
    $pos_label
    $n_jobs

    Attributes
    ----------
    selected_ : ndarray of shape (n_selected, n_features)
    selected_bags_, selected_rows_, weights_ : ndarray of shape (n_selected,)
        Where each selected instance is in the training bags, and its weight. A positive weight is
        evidence for the positive class.
    intercept_, sigma_ : float

    See Also
    --------
    MILD : Finds the witnesses by their distances to the bags.
    DiverseDensity : Searches for one point that is near every positive bag.

    References
    ----------
    Chen, Bi and Wang (2006). MILES: multiple-instance learning via embedded instance selection.
    IEEE Transactions on Pattern Analysis and Machine Intelligence 28(12), 1931–1947.

    Examples
    --------
    >>> bags = [[[0], [5]], [[9], [5]], [[0]], [[9]], [[0], [9]]]
    >>> MILES().fit(bags, [1, 1, 0, 0, 0]).selected_
    array([[5.]])
    """

    def __init__(
        self,
        alpha: float = 0.05,
        sigma: float | None = None,
        pos_label: Any = None,
        n_jobs: int | None = None,
        *,
        threshold: Any = "auto",
    ) -> None:
        self.alpha = alpha
        self.sigma = sigma
        self.pos_label = pos_label
        self.n_jobs = n_jobs
        self.threshold = threshold

    def _fit(self, bags: PackedBags, positive: Mask) -> None:
        alpha = check_positive("alpha", self.alpha)
        bags = bags.take(order := bags.order_by_content(positive))
        self.sigma_ = bags.spread if self.sigma is None else check_positive("sigma", self.sigma)

        similarity = self._similarity(bags, bags)  # of every instance to every bag
        weights, self.intercept_ = one_norm_svm(similarity, positive[order], alpha)
        kept = np.flatnonzero(weights)
        kept = kept[np.argsort(order[bags.owners[kept]], kind="stable")]  # as the bags were listed
        self.selected_, self.weights_ = bags.instances[kept], weights[kept]
        self.selected_bags_, self.selected_rows_ = order[bags.owners[kept]], bags.rows[kept]

    def _raw_instance_scores(self, bags: PackedBags) -> tuple[Floats, float]:
        return self._raw_scores(bags.singly()), 1

    def _similarity(self, rows: PackedBags, bags: PackedBags) -> Floats:
        distances = distances_from_rows(rows, bags, self.n_jobs)
        for part in gen_batches(len(distances), 1 + 2**16 // len(bags)):  # in place, to save memory
            distances[part] = bump(distances[part], self.sigma_)
        return distances

    def _raw_scores(self, bags: PackedBags) -> Floats:
        scores = np.full(len(bags), self.intercept_)
        if len(self.selected_):
            # One term at a time, so that rounding cannot depend on the other bags in the batch.
            similarity = self._similarity(pack_bags([self.selected_]), bags)
            for weight, row in zip(self.weights_, similarity, strict=True):
                scores += weight * row
        return scores
