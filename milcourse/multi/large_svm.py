"""What makes MI-SVM quick on many rows. The results are those of a plain SVM on all of them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from sklearn.svm import SVC

from milcourse.bags import Floats, Mask, PackedBags, mean_row
from milcourse.multi.rbf import rbf_sums
from milcourse.multi.size import LARGE_BAG
from milcourse.multi.working_set import first_examples, most_needed

_NEW_ROWS_PER_STEP = 500
_SHORTLIST = 100
_TOLERANCE = 1e-3  # the solver's own


class FittedSVM(NamedTuple):
    support_vectors: Floats
    dual_coef: Floats
    gamma: float
    intercept: float

    def decision_function(self, rows: Floats) -> Floats:
        return rbf_sums(rows, self.support_vectors, self.dual_coef, self.gamma) + self.intercept


class Rounds(NamedTuple):
    """Where MI-SVM's loop ended. ``guess`` has the instances that it takes as positive."""

    svm: FittedSVM
    guess: Mask
    n_fits: int
    have_settled: bool


def fit_svm(svm: SVC, positives: Floats, negatives: Floats) -> FittedSVM:
    """The SVM of all the examples, found by fitting only those that could be in its margin.

    The others do not change it. So start with a few, and add those that lie deepest on the wrong
    side of the margin until none is left there.
    """
    examples = np.vstack([positives, negatives])
    is_positive = np.arange(len(examples)) < len(positives)
    signs, active = np.where(is_positive, 1, -1), first_examples(is_positive, _NEW_ROWS_PER_STEP)
    center = mean_row(examples)  # the solver loses digits to a large offset
    while True:
        svm.fit(examples[active] - center, is_positive[active].astype(int))
        support = examples[active][svm.support_]
        fitted = FittedSVM(support, svm.dual_coef_[0], svm.gamma, float(svm.intercept_[0]))
        depths = 1 - _TOLERANCE - signs * fitted.decision_function(examples)
        if not len(deepest := most_needed(depths, active, _NEW_ROWS_PER_STEP)):
            return fitted
        active[deepest] = True


def on_shortlists(
    loop: Callable[[PackedBags, Mask], Rounds], bags: PackedBags, positive: Mask, guess: Mask
) -> Rounds:
    """Run ``loop`` on some rows of each large bag, which grow until no other row would matter.

    One matters if it beats a positive bag's witness, or lies in a negative bag's margin.
    """
    if bags.sizes.max() <= LARGE_BAG:
        return loop(bags, guess)
    firsts, owners, guess = bags.starts[:-1], bags.owners, guess.copy()
    steps = np.where(bags.sizes > LARGE_BAG, bags.sizes // _SHORTLIST, 1)
    listed = guess | (bags.rows % steps[owners] == 0)
    while True:
        starts = np.r_[0, np.bincount(owners[listed]).cumsum()]
        rounds = loop(PackedBags(bags.instances[listed], starts), guess[listed])
        guess[listed], scores = rounds.guess, rounds.svm.decision_function(bags.instances)
        best = np.maximum.reduceat(np.where(listed, scores, -np.inf), firsts)
        if (listed | (scores <= np.where(positive, best, _TOLERANCE - 1)[owners])).all():
            return rounds._replace(guess=guess)
        for own, is_listed in zip(bags.split(scores), bags.split(listed), strict=True):
            is_listed[most_needed(own - own.min() + 1, is_listed, _SHORTLIST)] = True
