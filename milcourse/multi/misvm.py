"""mi-SVM and MI-SVM: guess which instances are positive, fit an SVM, and guess again."""

from functools import partial
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC

from milcourse._checks import check_choice, check_count, check_positive
from milcourse._docs import documented
from milcourse._progress import bar_if_slow
from milcourse._warning import warn_the_user
from milcourse.bags import Floats, Mask, PackedBags
from milcourse.multi.first_guess import likely_witnesses
from milcourse.multi.large_svm import FittedSVM, Rounds, fit_svm, on_shortlists
from milcourse.multi.pooler import pooled
from milcourse.multi.rbf import gamma_for
from milcourse.multi.size import svm_bytes
from milcourse.multi.threshold import ThresholdClassifier
from milcourse.multi.working_set import at_most

_MOST_BAGS_PER_CLASS = 2000


@documented
class MISVM(ThresholdClassifier):
    """SVMs that work out for themselves which instances are positive (Andrews et al. 2002).

    Every instance of a negative bag is a negative example. A bag scores as its best instance.

    Keep ``C`` small. With a large one the SVM can fit the first guess, however wrong, and so never
    leaves it. We chose the default after seeing results on Musk and on microscope pictures.

    An SVM's time grows faster than its examples. So MI-SVM learns from at most 2,000 bags of each
    class, which are spread evenly over all of them.

    For the paper's method, pass ``init="mean", class_weight=None, threshold=0``.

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
        How many fits it took. If a bag has over 2,000 rows, the loop runs several times, on more
        and more of them, and this counts the last run.

    See Also
    --------
    MILD : Finds the witnesses by their distances to the bags.
    AttentionMIL : Learns how much each instance counts.

    References
    ----------
    Andrews, Tsochantaridis and Hofmann (2002). Support vector machines for multiple-instance
    learning. Advances in Neural Information Processing Systems 15.

    Examples
    --------
    >>> bags = [[[0], [5]], [[9], [5]], [[0]], [[9]], [[0], [9]]]
    >>> MISVM().fit(bags, [1, 1, 0, 0, 0]).instance_labels_[:2]
    [array([False,  True]), array([False,  True])]
    """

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
        order = bags.order_by_content(positive)
        if self.level == "bag":
            order = order[at_most(positive[order], _MOST_BAGS_PER_CLASS)]
        self._seen = order
        bags, positive = bags.take(order), positive[order]
        weights = dict(enumerate(self._class_weights(self.class_weight, positive)))
        C, gamma = check_positive("C", self.C), gamma_for(self.gamma, bags)
        loop = partial(self._fit_and_guess, SVC(C=C, gamma=gamma, class_weight=weights), positive)

        guess = self._first_guess(bags, positive)
        rounds = (
            on_shortlists(loop, bags, positive, guess) if self.level == "bag" else loop(bags, guess)
        )

        self.support_vectors_, self.dual_coef_, self.gamma_, self.intercept_ = rounds.svm
        self.n_iter_, self._has_settled = rounds.n_fits, rounds.have_settled
        self.instance_labels_ = bags.split(rounds.guess)

    def _extra_bytes(self, bags: PackedBags) -> float:
        return svm_bytes(bags, has_shortlists=self.level == "bag")

    def _first_guess(self, bags: PackedBags, positive: Mask) -> Mask:
        """Which instances are taken as positive at first.

        The paper takes all of a positive bag. For MI-SVM, the bag's stand-in is then its mean.
        """
        if self.level == "instance" or self.init == "mean":
            return positive[bags.owners]
        guess = np.zeros(len(bags.instances), dtype=bool)
        guess[bags.starts[:-1][positive] + likely_witnesses(bags, positive)] = True
        return guess

    def _fit_and_guess(self, solver: SVC, positive: Mask, bags: PackedBags, guess: Mask) -> Rounds:
        """The paper's loop: fit an SVM to the guess, and guess again, until nothing changes."""
        in_positive_bag = positive[bags.owners]
        for n_fits in bar_if_slow(range(1, self.max_iter + 1), "Rounds"):
            if self.level == "bag":
                # A positive bag's stand-in is its guessed witness, or at first its mean.
                starts = np.r_[
                    0, np.bincount(bags.owners[guess], minlength=len(bags))[positive].cumsum()
                ]
                stand_ins = pooled(PackedBags(bags.instances[guess], starts), ["mean"])
                svm = fit_svm(solver, stand_ins, bags.instances[~in_positive_bag])
            else:
                svm = fit_svm(solver, bags.instances[guess], bags.instances[~guess])

            scores = svm.decision_function(bags.instances)
            is_chosen = _best_of_each(bags, scores) | ((scores > 0) & (self.level == "instance"))
            before, guess = guess, is_chosen & in_positive_bag
            if np.array_equal(guess, before):
                return Rounds(svm, guess, n_fits, have_settled=True)
        return Rounds(svm, guess, self.max_iter, have_settled=False)

    def _finish(self, bags: PackedBags, positive: Mask) -> None:
        """Label the bags that the fit did not see, and put all the labels in the bags' order."""
        if len(unseen := np.setdiff1d(np.arange(len(bags)), self._seen)):
            others = bags.take(unseen)
            is_best = _best_of_each(others, self._raw_instance_scores(others)[0])
            self.instance_labels_ += others.split(is_best & positive[unseen][others.owners])
        places = np.argsort(np.append(self._seen, unseen))
        self.instance_labels_ = [self.instance_labels_[at] for at in places]
        if not self._has_settled:
            message = (
                f"The guesses had not settled after max_iter={self.max_iter} fits. Raise it. If "
                "that does not help, the guesses probably go round in a circle."
            )
            warn_the_user(message, ConvergenceWarning)

    def _raw_instance_scores(self, bags: PackedBags) -> tuple[Floats, float]:
        svm = FittedSVM(self.support_vectors_, self.dual_coef_, self.gamma_, self.intercept_)
        return svm.decision_function(bags.instances), 1

    def _raw_scores(self, bags: PackedBags) -> Floats:
        """A bag scores as its best instance."""
        return np.maximum.reduceat(self._raw_instance_scores(bags)[0], bags.starts[:-1])


def _best_of_each(bags: PackedBags, scores: Floats) -> Mask:
    return bags.rows == bags.best_rows(scores)[bags.owners]
