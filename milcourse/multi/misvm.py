"""mi-SVM and MI-SVM: guess which instances are positive, fit an SVM, and guess again."""

import warnings
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC

from milcourse._checks import check_choice, check_count, check_positive
from milcourse._docs import documented
from milcourse._progress import bar_if_slow
from milcourse.bags import Floats, Mask, PackedBags, mean_row
from milcourse.multi.first_guess import likely_witnesses
from milcourse.multi.rbf import gamma_for, rbf_sums
from milcourse.multi.size import LARGE_BAG
from milcourse.multi.threshold import ThresholdClassifier
from milcourse.multi.working_set import first_examples, most_needed

_NEW_ROWS_PER_STEP = 500
_SHORTLIST = 100
_TOLERANCE = 1e-3  # the solver's own


@documented
class MISVM(ThresholdClassifier):
    """SVMs that work out for themselves which instances are positive (Andrews et al. 2002).

    Every instance of a negative bag is a negative example. A bag scores as its best instance.

    Keep ``C`` small. With a large one the SVM can fit the first guess, however wrong, and so never
    leaves it. We chose the default after seeing results on Musk and on microscope pictures.

    Parameters
    ----------
    level : {"bag", "instance"}
        "bag" is MI-SVM. One instance stands for each positive bag: after each fit, its best one.
        "instance" is mi-SVM. Every instance starts with its bag's label. After each fit, those of
        positive bags take the SVM's label, but the best of each bag stays positive. It suits bags
        in which witnesses are common.
    init : {"witnesses", "mean"}
        What stands for a positive bag in the first fit of MI-SVM. "witnesses" takes an instance
        that is near the other positive bags and far from the negative ones. "mean" is the paper's
        start. It can fail in large bags, whose means show little of their few witnesses.
    $svm
    max_iter : int
        The most fits. It stops sooner when the guesses settle, and warns if they do not.
    $class_weight
    $threshold
    $pos_label

    Attributes
    ----------
    instance_labels_ : list of boolean ndarray
        For each training bag, the instances that were taken as positive in the end.
    support_vectors_ : ndarray of shape (n_support, n_features)
    dual_coef_ : ndarray of shape (n_support,)
    gamma_, intercept_ : float
    n_iter_ : int
        How many fits it took. With bags of over 2,000 rows, on their last shortlists.

    Examples
    --------
    >>> bags = [[[0], [5]], [[9], [5]], [[0]], [[9]], [[0], [9]]]
    >>> MISVM().fit(bags, [1, 1, 0, 0, 0]).instance_labels_[:2]
    [array([False,  True]), array([False,  True])]
    """

    init = "mean"  # for models that were pickled without it

    def __init__(
        self,
        level: str = "bag",
        *,
        init: str = "witnesses",
        C: float = 3.0,
        gamma: Any = "scale",
        max_iter: int = 50,
        class_weight: Any = "auto",
        threshold: Any = "auto",
        pos_label: Any = None,
    ) -> None:
        self.level = level
        self.init = init
        self.C = C
        self.gamma = gamma
        self.max_iter = max_iter
        self.class_weight = class_weight
        self.threshold = threshold
        self.pos_label = pos_label

    @property
    def _takes_any_size(self) -> bool:  # type: ignore[override]
        return self.level != "instance"

    def _fit(self, bags: PackedBags, positive: Mask) -> None:
        check_choice("level", self.level, ("instance", "bag"))
        check_count("max_iter", self.max_iter)
        check_choice("init", self.init, ("witnesses", "mean"))
        self.gamma_ = gamma_for(self.gamma, bags)
        weights = dict(enumerate(self._class_weights(self.class_weight, positive)))
        svm = SVC(C=check_positive("C", self.C), gamma=self.gamma_, class_weight=weights)

        guess = positive[bags.owners]
        if self.level == "bag" and self.init == "witnesses":
            guess = np.zeros_like(guess)
            guess[bags.starts[:-1][positive] + likely_witnesses(bags, positive)] = True
        settle = self._settle
        if self.level == "bag" and bags.sizes.max() > LARGE_BAG:
            settle = self._settle_on_shortlists
        self.instance_labels_ = bags.split(settle(svm, bags, positive, guess))

    def _settle(self, svm: SVC, bags: PackedBags, positive: Mask, guess: Mask) -> Mask:
        """Fit and guess in turn, until the guess stays the same."""
        in_positive_bag = positive[bags.owners]
        rounds = range(1, self.max_iter + 1)
        for self.n_iter_ in bar_if_slow(rounds, "Rounds"):
            if self.level == "instance":
                self._fit_svm(svm, bags.instances, guess)
            else:  # the mean of what is guessed in a bag: one row, or at first all of them
                chosen = zip(bags.split(bags.instances), bags.split(guess), strict=True)
                stand_ins = [mean_row(bag[own]) for bag, own in chosen if own.any()]
                examples = np.vstack([*stand_ins, bags.instances[~in_positive_bag]])
                self._fit_svm(svm, examples, np.arange(len(examples)) < len(stand_ins))
            before, guess = guess, in_positive_bag & self._guess(bags)
            if np.array_equal(guess, before):
                return guess
        message = f"The guesses had not settled after max_iter={self.max_iter} fits. Raise it."
        warnings.warn(message, ConvergenceWarning, stacklevel=5)
        return guess

    def _settle_on_shortlists(
        self, svm: SVC, bags: PackedBags, positive: Mask, guess: Mask
    ) -> Mask:
        """`_settle` on some rows of each large bag, which grow until no other row would matter.

        One matters if it beats a positive bag's witness, or lies in a negative bag's margin.
        """
        firsts, owners = bags.starts[:-1], bags.owners
        steps = np.where(bags.sizes > LARGE_BAG, bags.sizes // _SHORTLIST, 1)
        listed = guess | (bags.rows % steps[owners] == 0)
        while True:
            starts = np.r_[0, np.bincount(owners[listed]).cumsum()]
            some = PackedBags(bags.instances[listed], starts)
            guess[listed] = self._settle(svm, some, positive, guess[listed])
            scores = self._decisions(bags.instances)
            best = np.maximum.reduceat(np.where(listed, scores, -np.inf), firsts)
            if (listed | (scores <= np.where(positive, best, _TOLERANCE - 1)[owners])).all():
                return guess
            for own, is_listed in zip(bags.split(scores), bags.split(listed), strict=True):
                is_listed[most_needed(own - own.min() + 1, is_listed, _SHORTLIST)] = True

    def _guess(self, bags: PackedBags) -> Mask:
        scores = self._decisions(bags.instances)
        guess = (scores > 0) & (self.level == "instance")
        guess[bags.starts[:-1] + bags.best_rows(scores)] = True
        return guess

    def _fit_svm(self, svm: SVC, examples: Floats, positive: Mask) -> None:
        """The SVM of all the examples, found by fitting only those that could be in its margin.

        The others have no say. So start with a few, and add those that lie deepest on the wrong
        side of the margin until none is left there.
        """
        signs = np.where(positive, 1, -1)
        active = first_examples(positive, _NEW_ROWS_PER_STEP)
        center = mean_row(examples)  # the solver loses digits to a large offset
        while True:
            svm.fit(examples[active] - center, positive[active].astype(int))
            self.support_vectors_ = examples[active][svm.support_]
            self.dual_coef_, self.intercept_ = svm.dual_coef_[0], float(svm.intercept_[0])
            depths = 1 - _TOLERANCE - signs * self._decisions(examples)
            if not len(deepest := most_needed(depths, active, _NEW_ROWS_PER_STEP)):
                return
            active[deepest] = True

    def _decisions(self, rows: Floats) -> Floats:
        return rbf_sums(rows, self.support_vectors_, self.dual_coef_, self.gamma_) + self.intercept_

    def _instance_scores(self, bags: PackedBags) -> Floats:
        return self._decisions(bags.instances) - self.threshold_

    def _positive_score(self, bags: PackedBags) -> Floats:
        return np.maximum.reduceat(self._instance_scores(bags), bags.starts[:-1])
