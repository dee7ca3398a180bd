"""An SVM on whole bags, which are alike if their instances are alike on average."""

from typing import Any

import numpy as np
from sklearn.svm import SVC

from milcourse._checks import check_positive, check_size
from milcourse._docs import documented
from milcourse.bags import BLOCK, Floats, Mask, PackedBags
from milcourse.multi.held_out import Split
from milcourse.multi.rbf import gamma_for, rbf_blocks, rbf_sums
from milcourse.multi.size import usual_bytes
from milcourse.multi.threshold import ThresholdClassifier


@documented
class SetKernelSVM(ThresholdClassifier):
    """An SVM with the normalised set kernel (Gärtner, Flach, Kowalczyk & Smola 2002).

    The kernel of two bags is the mean of the Gaussian kernel over all their pairs of instances,
    divided so that each bag has 1 with itself. It is mean pooling in the Gaussian kernel's space.

    A bag's score is the mean of its instances' scores.

    For the paper's method, pass ``class_weight=None, threshold=0``.

    Parameters
    ----------
    $svm
    $class_weight
    $threshold
    $pos_label

    Attributes
    ----------
    support_ : ndarray of shape (n_support,)
        The positions of the training bags that the SVM keeps.
    gamma_, intercept_ : float

    See Also
    --------
    PooledClassifier : One row for each bag: the baseline.
    MISVM : Finds the witnesses by fitting an SVM again and again.

    References
    ----------
    Gärtner, Flach, Kowalczyk and Smola (2002). Multi-instance kernels. ICML.

    Examples
    --------
    >>> bags = [[[0], [5]], [[9], [5]], [[0]], [[9]], [[0], [9]]]
    >>> SetKernelSVM().fit(bags, [1, 1, 0, 0, 0]).predict([[[8.5], [5.2]], [[8.5]]])
    array([1, 0])
    """

    def __init__(
        self,
        C: float = 10.0,
        *,
        gamma: Any = "scale",
        class_weight: Any = "auto",
        threshold: Any = "auto",
        pos_label: Any = None,
    ) -> None:
        self.C = C
        self.gamma = gamma
        self.class_weight = class_weight
        self.threshold = threshold
        self.pos_label = pos_label

    def _fit(self, bags: PackedBags, positive: Mask) -> None:
        bags = bags.take(order := bags.order_by_content(positive))
        self.gamma_ = gamma_for(self.gamma, bags)

        # K(A, B) = k(A, B) / √(k(A, A) k(B, B)), where k adds exp(−γ‖a − b‖²) over all the pairs.
        sums = self._pair_sums(bags)
        norms = np.sqrt(sums.diagonal())  # dividing by these cancels the bags' sizes too
        self._kernel = sums / norms / norms[:, None]
        svm = self._new_svm(positive).fit(self._kernel, positive[order].astype(int))

        # For predictions, each instance of a support bag gets that bag's weight.
        bag_weights = np.zeros(len(bags))
        bag_weights[svm.support_] = svm.dual_coef_[0] / norms[svm.support_]
        kept = np.isin(bags.owners, svm.support_)
        self._instances, self._weights = bags.instances[kept], bag_weights[bags.owners[kept]]
        self.support_, self.intercept_ = np.sort(order[svm.support_]), float(svm.intercept_[0])

    def _new_svm(self, positive: Mask) -> SVC:
        weights = dict(enumerate(self._class_weights(self.class_weight, positive)))
        return SVC(C=check_positive("C", self.C), kernel="precomputed", class_weight=weights)

    def _held_out_scores(self, bags: PackedBags, positive: Mask, folds: list[Split]) -> Floats:
        """The kernel takes nearly all the time, and the folds need only parts of it."""
        scores, places = np.empty(len(bags)), np.argsort(bags.order_by_content(positive))
        for train, test in folds:
            known, new = (
                self._kernel[np.ix_(places[rows], places[train])] for rows in (train, test)
            )
            svm = self._new_svm(positive).fit(known, positive[train].astype(int))
            scores[test] = svm.decision_function(new)
        return scores

    def _finish(self, bags: PackedBags, positive: Mask) -> None:
        del self._kernel

    def _pair_sums(self, bags: PackedBags) -> Floats:
        """For every two bags, the sum of the kernel over their pairs of instances."""
        check_size("The kernel matrix", len(bags), len(bags), copies=4, besides=usual_bytes(bags))
        sums = np.zeros((len(bags), len(bags)))
        # The table is symmetric, so each group of bags meets only itself and the later ones.
        for at, some in bags.blocks(8 * BLOCK // len(bags.instances) + 1):
            first, owners = bags.starts[at.start], at.start + some.owners
            for part, block in rbf_blocks(some.instances, bags.instances[first:], self.gamma_):
                by_bag = np.add.reduceat(block, bags.starts[at.start : -1] - first, axis=1)
                np.add.at(sums[:, at.start :], owners[part], by_bag)
        return np.triu(sums) + np.triu(sums, 1).T

    def _raw_instance_scores(self, bags: PackedBags) -> tuple[Floats, float]:
        """A bag's score is Σ weight × K(bag, support bag) + intercept. It is the mean of these."""
        own_sums = [
            rbf_sums(bag, bag, np.ones(len(bag)), self.gamma_).sum()
            for bag in bags.split(bags.instances)
        ]
        parts = rbf_sums(bags.instances, self._instances, self._weights, self.gamma_)
        parts *= (bags.sizes / np.sqrt(own_sums))[bags.owners]
        return parts + self.intercept_, 1

    def _raw_scores(self, bags: PackedBags) -> Floats:
        return np.add.reduceat(self._raw_instance_scores(bags)[0], bags.starts[:-1]) / bags.sizes
