"""One classifier for any bags, and for two classes, many classes or several labels."""

from collections.abc import Callable
from numbers import Real
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.preprocessing import StandardScaler
from sklearn.utils import Tags, check_random_state, gen_batches

from milcourse._docs import documented
from milcourse._fitting import all_or_nothing
from milcourse._progress import bar_if_slow
from milcourse._warning import warn_the_user
from milcourse.bags import BagsLike, Floats, Indices, Mask, PackedBags, distinct_labels
from milcourse.instance_scoring import witnesses
from milcourse.labels import as_label_columns, has_label_columns
from milcourse.multi.base import BagClassifier
from milcourse.multi.embedding import BagEmbedding
from milcourse.multi.held_out import held_out_folds
from milcourse.multi.members import Views, new_members
from milcourse.multi.scaler import BagScaler
from milcourse.multi.size import check_memory, svm_bytes
from milcourse.multi.vote import NoVote, Vote

_BAGS_AT_A_TIME = 5000


def _n_landmarks(n_bags: int) -> int:
    """Fewer for very many bags, so that their embedding takes at most about 300 MB."""
    return int(np.clip(20_000_000 // n_bags, 1, 1000))


@documented
class BagEnsemble(BagClassifier):
    """Try four methods on held-out training bags, and let the best of them vote.

    The members are `BagForest`, ridge regression on a `BagEmbedding`, `MISVM` and mean pooling.
    Those whose held-out AUCs cannot be told apart share the vote, and a clearly worse one has none.
    A logistic curve, fitted to the held-out votes, gives the probability. The method is our own.
    To save time, MI-SVM takes only two rounds. With over 20,000 bags, the embedding has fewer
    landmarks.

    ``y`` may have two classes, many classes, or a column of 0 and 1 for each of several labels.
    Each class or label has a vote of its own, and needs three bags with it and three without.
    Of several labels, one with fewer is named in a warning, and gets its share as its probability.

    An instance's score is the standardised score of the forest and MI-SVM, which can tell
    instances apart, plus the logarithm of its bag's probability. With many classes or several
    labels, a bag's scores are a table of rows × classes, all on one scale.

    Parameters
    ----------
    threshold : "auto" or float
        The probability above which a bag is positive. "auto" is the share of positive training
        bags. That aims at balanced accuracy, and gives many false alarms if a class is rare. 0.5
        aims at plain accuracy. Of many classes, 0.5 chooses the likeliest, and "auto" the one whose
        probability is highest for its share.
    scaler : scikit-learn transformer or "passthrough", optional
        Given to `BagScaler`, which is part of this model.
    $n_jobs
    random_state : int, RandomState or None
        Decides the landmarks and the trees. The result does not depend on ``n_jobs``.
    $pos_label

    Attributes
    ----------
    weights_ : Series
        Each member's share of the vote. With many classes or several labels, it is a DataFrame with
        a row for each.
    threshold_ : ndarray
        The threshold in use: one for two classes, and otherwise one for each class or label.

    See Also
    --------
    milcourse.experiments.compare : Measures how good it is on your bags.

    Examples
    --------
    >>> from milcourse.datasets import make_digit_bags
    >>> old, new = (make_digit_bags(80, 20, random_state=seed) for seed in (0, 1))
    >>> model = BagEnsemble(random_state=0).fit(old.bags, old.y)
    >>> model.weights_.idxmax(), model.score(new.bags, new.y) > 0.9
    ('MI-SVM', True)
    """

    _takes_any_size = True

    def __init__(
        self,
        *,
        threshold: Any = "auto",
        scaler: Any = None,
        n_jobs: int | None = None,
        random_state: Any = None,
        pos_label: Any = None,
    ) -> None:
        self.threshold = threshold
        self.scaler = scaler
        self.n_jobs = n_jobs
        self.random_state = random_state
        self.pos_label = pos_label

    @all_or_nothing
    def fit(self, X: BagsLike, y: ArrayLike) -> Self:
        """Learn from the bags ``X`` and their labels ``y``."""
        bags = self._pack_training(X)
        columns = self._learn_columns(y, len(bags))
        self.threshold_ = self._thresholds(columns.mean(axis=0))
        self._remember_features(bags)
        seed = check_random_state(self.random_state).randint(2**31 - 1)

        self._scaler = BagScaler(self.scaler).fit(bags)
        bags = self._scaler._scaled(bags)
        names = (
            self.classes_[[self._positive_column]] if self._kind == "two" else self.classes_
        ).tolist()
        folds = [held_out_folds(bags, positive) for positive in columns.T]
        if unlearnt := [name for name, own in zip(names, folds, strict=True) if not own]:
            problem = (
                f"Too few bags have the labels {unlearnt}, or too few lack them. Each side needs "
                "three bags, in two groups or more."
            )
            if self._kind != "labels" or not any(folds):
                raise ValueError(problem)
            warn_the_user(f"{problem} For those, every bag gets the same probability.")
        n_landmarks = _n_landmarks(len(bags))
        embedding_bytes = 8 * len(bags) * 2 * min(n_landmarks, bags.starts[-1])
        check_memory(bags, svm_bytes(bags) + 3.2 * embedding_bytes)  # a fold makes two copies
        self._embedding = BagEmbedding(n_landmarks, random_state=seed).fit(bags)
        rows = self._embedding.transform(bags)
        self._standardizer = StandardScaler(copy=False).set_output(transform="default").fit(rows)
        views = Views(bags, self._standardizer.transform(rows))

        self._votes: list[Vote | NoVote] = []
        tasks = list(zip(columns.T, folds, strict=True))
        for positive, own_folds in tasks if self._kind == "two" else bar_if_slow(tasks, "Classes"):
            members = new_members(self.n_jobs, seed)
            self._votes.append(
                Vote(members, views, positive, own_folds)
                if own_folds
                else NoVote(members, positive)
            )
        weights = pd.DataFrame([vote.weights for vote in self._votes], names, list(members))
        self.weights_ = weights.iloc[0].rename(None) if self._kind == "two" else weights
        return self

    def predict_proba(self, X: BagsLike) -> Floats:
        """A column for each of ``classes_``. For several labels, a row need not add up to 1."""
        found = self._probabilities(X)
        return self._as_probabilities(found[:, 0]) if self._kind == "two" else found

    def predict(self, X: BagsLike) -> NDArray[Any]:
        """A class for each bag, or a row of 0 and 1 for several labels."""
        found = self._probabilities(X)
        if self._kind == "many":
            return self.classes_[(found / self.threshold_).argmax(axis=1)]
        is_above = (found > self.threshold_) | (found == 1)  # a label that every bag had
        return self._as_labels(is_above[:, 0]) if self._kind == "two" else is_above.astype(int)

    def witnesses(self, bags: BagsLike) -> Indices:
        """Each bag's best row, for its predicted class, or for each of several labels."""
        return witnesses(self, bags)

    def _instance_scores(self, bags: PackedBags) -> Floats:
        scores = self._of_each_vote(bags, lambda vote, views: vote.instance_scores(views))
        return scores[:, 0] if self._kind == "two" else scores

    def _probabilities(self, X: BagsLike) -> Floats:
        found = self._of_each_vote(
            self._pack_queries(X), lambda vote, views: vote.probabilities(views)
        )
        return found / found.sum(axis=1, keepdims=True) if self._kind == "many" else found

    def _of_each_vote(self, bags: PackedBags, ask: Callable[[Any, Views], Floats]) -> Floats:
        """A column for each vote. Some bags are taken at a time, so that the embedding is small."""
        parts = []
        for part in gen_batches(len(bags), _BAGS_AT_A_TIME):
            some = self._scaler._scaled(bags.take(np.arange(part.start, part.stop)))
            views = Views(some, self._standardizer.transform(self._embedding.transform(some)))
            parts.append(np.column_stack([ask(vote, views) for vote in self._votes]))
        return np.vstack(parts)

    def _extra_bytes(self, bags: PackedBags) -> float:
        return svm_bytes(bags)

    def _learn_columns(self, y: ArrayLike, n_bags: int) -> Mask:
        """Whether each bag has each class or label. Two classes need only the positive one."""
        if has_label_columns(y):
            columns = as_label_columns(y, n_bags)
            self._kind, self.classes_ = "labels", np.arange(columns.shape[1])
        else:
            labels, self.classes_ = distinct_labels(y, n_bags)
            self._kind = "many" if len(self.classes_) > 2 else "two"
            if self._kind == "two":
                return self._learn_labels(y, n_bags)[:, None]
            columns = labels[:, None] == self.classes_
        if self.pos_label is not None:
            raise ValueError("pos_label is only for two classes. Leave it out.")
        return columns

    def _thresholds(self, shares: Floats) -> Floats:
        if isinstance(self.threshold, str) and self.threshold == "auto":
            return shares
        if not (isinstance(self.threshold, Real) and 0 < float(self.threshold) < 1):
            raise ValueError(
                f"threshold must be 'auto' or a number between 0 and 1, not {self.threshold!r}."
            )
        return np.full(len(shares), float(self.threshold))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = tags.classifier_tags.multi_label = True
        return tags
