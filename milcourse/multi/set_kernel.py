"""An SVM on whole bags, which are alike if their instances are alike on average."""

from typing import Any

import numpy as np
from sklearn.model_selection import cross_val_predict
from sklearn.svm import SVC

from milcourse._checks import check_positive, check_size
from milcourse._docs import documented
from milcourse.bags import Floats, Mask, PackedBags
from milcourse.multi.rbf import gamma_for, rbf_blocks, rbf_sums
from milcourse.multi.threshold import ThresholdClassifier, threshold_folds


@documented
class SetKernelSVM(ThresholdClassifier):
    """An SVM with the normalised set kernel (Gärtner, Flach, Kowalczyk & Smola 2002).

    The kernel of two bags is the mean of the Gaussian kernel over all their pairs of instances,
    divided so that each bag has 1 with itself. It is mean pooling in the Gaussian kernel's space.

    A bag's score is the mean of its instances' scores.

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
        weights = dict(enumerate(self._class_weights(self.class_weight, positive)))
        svm = SVC(C=check_positive("C", self.C), kernel="precomputed", class_weight=weights)
        self.gamma_ = gamma_for(self.gamma, bags)
        sums = self._pair_sums(bags)
        norms = np.sqrt(sums.diagonal())  # dividing by these cancels the bags' sizes too
        kernel = sums / norms / norms[:, None]
        if self.threshold == "auto" and self._learns_threshold(positive):
            self._held_out = cross_val_predict(
                svm, kernel, positive * 1, cv=threshold_folds(positive), method="decision_function"
            )
        svm.fit(kernel, positive.astype(int))

        bag_weights = np.zeros(len(bags))
        bag_weights[svm.support_] = svm.dual_coef_[0] / norms[svm.support_]
        kept = np.isin(bags.owners, svm.support_)
        self._instances, self._weights = bags.instances[kept], bag_weights[bags.owners[kept]]
        self.support_, self.intercept_ = np.sort(svm.support_), float(svm.intercept_[0])

    def _held_out_scores(self, bags: PackedBags, positive: Mask) -> Floats:
        """Found in `_fit`, while the kernel matrix was at hand."""
        return self._held_out

    def _pair_sums(self, bags: PackedBags) -> Floats:
        """For every two bags, the sum of the kernel over their pairs of instances."""
        check_size("The kernel matrix", len(bags), len(bags))
        sums, owners = np.zeros((len(bags), len(bags))), bags.owners
        for part, block in rbf_blocks(bags.instances, bags.instances, self.gamma_):
            np.add.at(sums, owners[part], np.add.reduceat(block, bags.starts[:-1], axis=1))
        return sums

    def _instance_scores(self, bags: PackedBags) -> Floats:
        own_sums = [
            rbf_sums(bag, bag, np.ones(len(bag)), self.gamma_).sum()
            for bag in bags.split(bags.instances)
        ]
        pulls = rbf_sums(bags.instances, self._instances, self._weights, self.gamma_)
        pulls *= (bags.sizes / np.sqrt(own_sums))[bags.owners]
        return pulls + self.intercept_ - self.threshold_

    def _positive_score(self, bags: PackedBags) -> Floats:
        return np.add.reduceat(self._instance_scores(bags), bags.starts[:-1]) / bags.sizes
