"""Learning from unlabelled bags, with MILD's two levels as two views."""

from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from milcourse._checks import check_count
from milcourse._docs import documented
from milcourse._fitting import all_or_nothing
from milcourse._progress import bar_if_slow
from milcourse.bags import BagsLike, Floats, Indices, Mask, PackedBags, as_labels
from milcourse.multi.base import ScoringClassifier
from milcourse.multi.mild import MILD, default_svm


class Guess(NamedTuple):
    """A label that the view at ``level`` gave to a training bag, and that view's score for it."""

    bag: int
    label: Any
    level: str
    score: float


def surest(scores: Floats, unlabeled: Mask, n_per_class: int) -> Indices:
    """The unlabelled bags with the highest positive scores, then those with the lowest negative."""
    picks = []
    for sureness in scores, -scores:
        eligible = np.flatnonzero(unlabeled & (sureness > 0))
        picks.append(eligible[np.argsort(-sureness[eligible], kind="stable")[:n_per_class]])
    return np.concatenate(picks)


@documented
class MILDCoTraining(ScoringClassifier):
    """Let bag-level and instance-level `MILD` label unlabelled bags for each other.

    In each round the bag view, then the instance view, labels the bags that it is surest are
    positive and those that it is surest are negative. Then both are refitted. A new bag's score is
    the mean of the two views' scores. Instances are scored by the instance view.

    Li and Yeung (2010) proposed the two views. This procedure is a reconstruction.

    Parameters
    ----------
    n_rounds : int
        The most rounds. It stops sooner if nothing is left to label. 0 learns from the labelled
        bags alone.
    n_per_class : int
        The most bags of each class that one view labels in one round.
    bag_estimator, instance_estimator : scikit-learn classifier, optional
        The classifier of each view: by default ``SVC(C=10)`` and ``SVC(C=100)``.
    $pos_label
    $n_jobs

    Attributes
    ----------
    views_ : dict
        The final `MILD` models, under "bag" and "instance". Their labels are True and False, and
        their bag numbers count only the bags that had a label by then.
    history_ : list of list of (bag, label, level, score)
        The labels that were given in each round. A score above 0 means the positive class.

    See Also
    --------
    MILD : Finds the witnesses by their distances to the bags.

    References
    ----------
    Li and Yeung (2010). MILD: multiple-instance learning via disambiguation. IEEE Transactions on
    Knowledge and Data Engineering 22(1), 76–89.

    Examples
    --------
    NaN or None marks an unlabelled bag, since −1 is a common negative label.

    >>> bags = [[[0], [5]], [[0], [1]], [[5.5], [0]], [[0.5]]]
    >>> model = MILDCoTraining().fit(bags, [1, 0, None, None])
    >>> [(guess.bag, guess.label) for guess in model.history_[0]]
    [(2, 1), (3, 0)]
    """

    def __init__(
        self,
        n_rounds: int = 10,
        n_per_class: int = 1,
        bag_estimator: Any = None,
        instance_estimator: Any = None,
        pos_label: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_rounds = n_rounds
        self.n_per_class = n_per_class
        self.bag_estimator = bag_estimator
        self.instance_estimator = instance_estimator
        self.pos_label = pos_label
        self.n_jobs = n_jobs

    @all_or_nothing
    def fit(self, X: BagsLike, y: ArrayLike) -> Self:
        """Learn from the bags ``X``. NaN or None in ``y`` marks an unlabelled bag."""
        check_count("n_rounds", self.n_rounds, least=0)
        check_count("n_per_class", self.n_per_class)
        bags = self._pack_training(X)
        labels = as_labels(y, len(bags))
        unlabeled = np.array(pd.isna(labels))
        if unlabeled.all():
            raise ValueError("Every label is missing. Label at least one bag of each class.")
        positive = np.zeros(len(bags), dtype=bool)
        positive[~unlabeled] = self._learn_labels(labels[~unlabeled], int(np.sum(~unlabeled)))

        self.history_: list[list[Guess]] = []
        self._fit_views(bags, positive, unlabeled)
        for _ in bar_if_slow(range(self.n_rounds), "Rounds"):
            guesses = self._label_surest(bags, positive, unlabeled) if unlabeled.any() else []
            if not guesses:
                break
            self.history_.append(guesses)
            self._fit_views(bags, positive, unlabeled)
        self._remember_features(bags)
        return self

    def _instance_scores(self, bags: PackedBags) -> Floats:
        return np.concatenate(self.views_["instance"].instance_scores(bags))

    def _default(self, part: str) -> Any:
        level, _, kind = part.partition("_")
        return default_svm(level) if kind == "estimator" else super()._default(part)

    def _fit_views(self, bags: PackedBags, positive: Mask, unlabeled: Mask) -> None:
        known, labels = bags.select(~unlabeled), positive[~unlabeled]
        estimators = {"bag": self.bag_estimator, "instance": self.instance_estimator}
        self.views_ = {
            level: MILD(level, estimator, n_jobs=self.n_jobs, threshold=0).fit(known, labels)
            for level, estimator in estimators.items()
        }

    def _label_surest(self, bags: PackedBags, positive: Mask, unlabeled: Mask) -> list[Guess]:
        """One round. It writes its labels into ``positive`` and ``unlabeled``."""
        guesses, waiting = [], np.flatnonzero(unlabeled)
        queries = bags.select(unlabeled)
        for level, view in self.views_.items():
            scores = np.zeros(len(bags))
            scores[waiting] = view.decision_function(queries)
            picks = surest(scores, unlabeled, self.n_per_class)
            positive[picks], unlabeled[picks] = scores[picks] > 0, False
            for bag, label in zip(picks, self._as_labels(positive[picks]).tolist(), strict=True):
                guesses.append(Guess(int(bag), label, level, float(scores[bag])))
        return guesses

    def _positive_score(self, bags: PackedBags) -> Floats:
        return np.mean([view.decision_function(bags) for view in self.views_.values()], axis=0)
