"""Attention: a small network learns how much each instance should count in its bag's mean."""

from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.utils import check_random_state

from milcourse._checks import check_count, check_positive
from milcourse._docs import documented
from milcourse._progress import bar_if_slow
from milcourse.bags import BagsLike, Floats, Indices, Mask, PackedBags
from milcourse.multi.attention_network import (
    Adam,
    Pass,
    embedded,
    forward,
    loss_and_gradient,
    random_network,
)
from milcourse.multi.first_guess import likely_witnesses
from milcourse.multi.threshold import ThresholdClassifier

_BATCH_BAGS = 4
# Until these shares of the steps: a positive bag is its guessed witness; a bag is its best few
# rows; and those rows grow to the whole bag. At a sudden step, the witnesses can be lost again.
_GUESSING, _NARROW, _WIDENING = 0.1, 0.3, 0.7
_FEW_ROWS = 0.02
_SMALL_BAG = 10  # its mean shows even one witness well enough, so it is always shown whole
_NEARLY_EVEN = 0.4


@documented
class AttentionMIL(ThresholdClassifier):
    """Attention-based multiple-instance learning (Ilse, Tomczak & Welling 2018).

    Each instance is embedded as h. Its weight is the softmax, over its bag, of wᵀ tanh(V h). A
    logistic unit reads the weighted mean of the embeddings. The attention is the paper's. The
    embedding, which is one layer here, and the details of training are ours.

    An untrained network takes the mean of a bag. In a large bag, a few witnesses then change the
    mean too little to learn from, and it finds them only by luck. So training starts on a guess at
    the witnesses, goes on to the best-scoring rows of each large bag, and takes in the others
    gradually.

    An instance's score is its share of the bag's log-odds: its weight, times the unit's output for
    its embedding. A weight alone has no sign, and the weights of a negative bag add up to 1 too.

    Parameters
    ----------
    n_hidden : int
        The size of the embedding, and of V.
    n_steps : int
        How many steps Adam takes, each on four bags.
    learning_rate : float
        The size of the first step. It falls in a straight line to 0.
    alpha : float
        The penalty on the squared weights. Larger values give a smoother model.
    $class_weight
    $threshold
    $pos_label
    random_state : int, RandomState or None
        Decides the starting weights and the order of the bags.

    Attributes
    ----------
    network_ : named tuple of ndarray
        The weights. They apply to the features that vary, centred and with a mean variance of 1.
    loss_curve_ : ndarray of shape (n_steps,)
        The mean log loss of each step's bags.

    Examples
    --------
    >>> bags = [[[0], [5]], [[9], [5]], [[0]], [[9]], [[0], [9]]]
    >>> model = AttentionMIL(random_state=0).fit(bags, [1, 1, 0, 0, 0])
    >>> model.predict([[[9], [5.2], [0]], [[9]]]), model.witnesses([[[9], [5.2], [0]]])
    (array([1, 0]), array([1]))
    """

    def __init__(
        self,
        n_hidden: int = 32,
        *,
        n_steps: int = 1000,
        learning_rate: float = 0.01,
        alpha: float = 0.001,
        class_weight: Any = None,
        threshold: Any = "auto",
        pos_label: Any = None,
        random_state: Any = None,
    ) -> None:
        self.n_hidden = n_hidden
        self.n_steps = n_steps
        self.learning_rate = learning_rate
        self.alpha = alpha
        self.class_weight = class_weight
        self.threshold = threshold
        self.pos_label = pos_label
        self.random_state = random_state

    def _fit(self, bags: PackedBags, positive: Mask) -> None:
        n_hidden = check_count("n_hidden", self.n_hidden)
        n_steps = check_count("n_steps", self.n_steps)
        rate = check_positive("learning_rate", self.learning_rate)
        alpha = check_positive("alpha", self.alpha)
        rng = check_random_state(self.random_state)
        weights = self._class_weights(self.class_weight, positive)[positive.astype(int)]
        self._varying = np.ptp(bags.instances, axis=0) > 0
        self._center = bags.instances.mean(axis=0)[self._varying]
        self._unit = bags.spread / np.sqrt(max(len(self._center), 1))
        standard = bags.split(self._standardized(bags.instances))
        guessed = list(standard)
        for at, row in zip(np.flatnonzero(positive), likely_witnesses(bags, positive), strict=True):
            if len(standard[at]) > _SMALL_BAG:
                guessed[at] = standard[at][[row]]

        self.network_, losses = random_network(len(self._center), n_hidden, rng), []
        adam = Adam(self.network_, penalty=alpha)
        for step, batch in enumerate(bar_if_slow(_batches(len(bags), n_steps, rng), "Training")):
            shown = [(guessed if step < _GUESSING * n_steps else standard)[at] for at in batch]
            if (share := _FEW_ROWS ** np.interp(step / n_steps, [_NARROW, _WIDENING], [1, 0])) < 1:
                shown = [self._best_rows(bag, share) for bag in shown]
            some = PackedBags(np.concatenate(shown), np.cumsum([0, *map(len, shown)]))
            loss, gradient = loss_and_gradient(
                self.network_, some, positive[batch], weights[batch] / len(batch)
            )
            adam.step(gradient, rate * (1 - step / n_steps))
            losses.append(loss)
        self.loss_curve_ = np.array(losses)

    def predict_proba(self, X: BagsLike) -> Floats:
        """The logistic unit's probabilities, in the order of ``classes_``."""
        logits = self._positive_score(self._pack_queries(X))
        return self._agreeing_probabilities(expit(logits), logits)

    def attention(self, X: BagsLike) -> list[Floats]:
        """For each bag, the weight of each row. They add up to 1."""
        bags = self._pack_queries(X)
        return bags.split(self._forward(bags).attention)

    def _learns_threshold(self, positive: Mask) -> bool:
        """The log loss puts 0 in the right place for even classes, which spares three trainings."""
        is_even = _NEARLY_EVEN <= positive.mean() <= 1 - _NEARLY_EVEN
        return not is_even and super()._learns_threshold(positive)

    def _best_rows(self, bag: Floats, share: float) -> Floats:
        if len(bag) <= _SMALL_BAG:
            return bag
        opinions = embedded(self.network_, bag) @ self.network_.u
        return bag[np.argsort(-opinions, kind="stable")[: max(1, int(share * len(bag)))]]

    def _standardized(self, instances: Floats) -> Floats:
        return (instances[:, self._varying] - self._center) / self._unit

    def _forward(self, bags: PackedBags) -> Pass:
        return forward(self.network_, PackedBags(self._standardized(bags.instances), bags.starts))

    def _instance_scores(self, bags: PackedBags) -> Floats:
        found = self._forward(bags)
        return found.attention * (found.opinions - self.threshold_)

    def _positive_score(self, bags: PackedBags) -> Floats:
        return self._forward(bags).logits - self.threshold_


def _batches(n_bags: int, n_steps: int, rng: np.random.RandomState) -> Indices:
    """The bags of each step. Every bag has its turn before any has another."""
    needed = n_steps * _BATCH_BAGS
    order = np.concatenate([rng.permutation(n_bags) for _ in range(1 + needed // n_bags)])
    return order[:needed].reshape(n_steps, _BATCH_BAGS)
