"""A forest of trees that ask about the shares of a bag's instances."""

import math
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import check_random_state

from milcourse._checks import check_count
from milcourse._docs import documented
from milcourse._fitting import all_or_nothing
from milcourse.bags import BagsLike, Floats, PackedBags
from milcourse.kernels.forest import ask_trees, grow_trees
from milcourse.multi.base import BagClassifier


@documented
class BagForest(BagClassifier):
    """Bag-level randomised trees (Komárek & Somol 2018).

    A node asks of a bag: is the share of its instances whose feature f is at most v above r? It
    draws some such questions at random, and keeps the one that best separates the classes. Every
    tree grows on all the bags, until its leaves are pure. The features need no scaling.

    Two details are ours. A third of the questions have r at an end, so that they ask about any
    instance or about all. And the two classes weigh the same: a bag is positive if the trees' vote
    is above the share of positive training bags.

    Each answer on the way to a leaf raises or lowers the bag's vote. The instances that gave that
    answer split the change, and an instance's score is the sum of its parts.

    No argument turns off our two details, so this is not exactly the paper's method. The steps are
    in ``kernels/forest.py``: ``_grow``, ``_best_question`` and, for a prediction, ``_descend``.

    Parameters
    ----------
    n_estimators : int
        The number of trees.
    max_features : int, optional
        How many features a node tries, of those that vary in it. By default, the square root of
        the number of features.
    n_questions : int
        How many pairs of v and r it draws for each of them.
    $n_jobs
    random_state : int, RandomState or None
        Decides the questions. The result does not depend on ``n_jobs``.
    $pos_label

    Attributes
    ----------
    trees_ : list of named tuples of ndarray
        Each node's ``feature`` (−1 in a leaf), ``v``, ``r``, ``positive_share``, and ``yes``: the
        child for that answer. The child for "no" is ``yes + 1``.

    See Also
    --------
    PooledClassifier : One row for each bag: the baseline.
    MILES : Lets a sparse SVM choose among all instances.

    References
    ----------
    Komárek and Somol (2018). Multiple instance learning with bag-level randomized trees. ECML PKDD,
    LNCS 11051.

    Examples
    --------
    >>> bags = [[[0], [9]], [[1], [8], [2]], [[0], [1]], [[2]], [[1], [3]]]
    >>> model = BagForest(random_state=0).fit(bags, [1, 1, 0, 0, 0])
    >>> model.predict([[[1], [8.5]], [[1], [2]]]), model.witnesses([[[1], [8.5]]])
    (array([1, 0]), array([1]))
    """

    _takes_any_size = True

    def __init__(
        self,
        n_estimators: int = 100,
        *,
        max_features: int | None = None,
        n_questions: int = 16,
        n_jobs: int | None = None,
        random_state: Any = None,
        pos_label: Any = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.max_features = max_features
        self.n_questions = n_questions
        self.n_jobs = n_jobs
        self.random_state = random_state
        self.pos_label = pos_label

    @all_or_nothing
    def fit(self, X: BagsLike, y: ArrayLike) -> Self:
        """Grow the trees on the bags ``X``."""
        n_trees = check_count("n_estimators", self.n_estimators)
        n_questions = check_count("n_questions", self.n_questions)
        bags = self._pack_training(X)
        positive = self._learn_labels(y, len(bags))
        n_features = round(math.sqrt(bags.n_features))
        if self.max_features is not None:
            n_features = min(check_count("max_features", self.max_features), bags.n_features)
        seeds = check_random_state(self.random_state).randint(2**31 - 1, size=n_trees)
        self.trees_ = grow_trees(
            bags.instances, bags.starts, positive, seeds, n_features, n_questions, self.n_jobs
        )
        self._remember_features(bags)
        return self

    def predict(self, X: BagsLike) -> NDArray[Any]:
        """A label for each bag. A tie is negative."""
        return self._as_labels(self._balanced_vote(self._pack_queries(X)) > 0.5)

    def predict_proba(self, X: BagsLike) -> Floats:
        """The trees' vote, as if both classes were equally common, in the order of ``classes_``."""
        return self._as_probabilities(self._balanced_vote(self._pack_queries(X)))

    def _balanced_vote(self, bags: PackedBags) -> Floats:
        votes = ask_trees(self.trees_, bags.instances, bags.starts, self.n_jobs)[0]
        prior = self.trees_[0].positive_share[0]
        # Rounded, so that a vote which equals the prior is a tie.
        return np.round(votes / prior / (votes / prior + (1 - votes) / (1 - prior)), 10)

    def _instance_scores(self, bags: PackedBags) -> Floats:
        return ask_trees(self.trees_, bags.instances, bags.starts, self.n_jobs)[1]
