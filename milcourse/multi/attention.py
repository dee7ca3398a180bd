"""Attention: a small network learns how much each instance should count in its bag's mean."""

import math
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.utils import check_random_state

from milcourse._checks import check_count, check_positive
from milcourse._docs import documented
from milcourse._progress import bar_if_slow
from milcourse.bags import BagsLike, Floats, Indices, Mask, PackedBags, varying_columns
from milcourse.multi.attention_network import (
    Adam,
    Network,
    embedded,
    forward,
    loss_and_gradient,
    random_network,
)
from milcourse.multi.first_guess import likely_witnesses
from milcourse.multi.size import LARGE_BAG
from milcourse.multi.threshold import ThresholdClassifier

_BATCH_BAGS = 4
# Until these shares of the steps: a positive bag is its guessed witness; a bag is its best few
# rows; and those rows grow to the whole bag. At a sudden step, the witnesses can be lost again.
_GUESSING, _NARROW, _WIDENING = 0.1, 0.3, 0.7
_FEW_ROWS = 0.02
_SMALL_BAG = 10  # its mean shows even one witness well enough, so it is always shown whole
_NEARLY_EVEN = 0.4
_SAMPLE = 128


@documented
class AttentionMIL(ThresholdClassifier):
    """Attention-based multiple-instance learning (Ilse, Tomczak & Welling 2018).

    Each instance is embedded as h. Its weight is the softmax, over its bag, of wᵀ tanh(V h). A
    logistic unit reads the weighted mean of the embeddings. The attention is the paper's. The
    embedding, which is one layer here, and the details of training are ours.

    An untrained network takes the mean of a bag. In a large bag, a few witnesses then change the
    mean too little to learn from, and it finds them only by luck. So training starts on a guess at
    the witnesses, goes on to the best-scoring rows of each large bag, and takes in the others
    gradually. Of a bag with over 2,000 rows, a step takes the best 128 and a weighted sample of
    the rest. Predictions always use every row.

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

    _takes_any_size = True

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
        self._varying = varying_columns(bags.instances)
        self._center = bags.instances.mean(axis=0)[self._varying]
        self._unit = bags.spread / np.sqrt(max(len(self._center), 1))
        standard = [
            self._standardized(bag).astype(np.float32 if len(bag) > LARGE_BAG else float)
            for bag in bags.split(bags.instances)
        ]
        guessed = list(standard)
        for at, row in zip(np.flatnonzero(positive), likely_witnesses(bags, positive), strict=True):
            if len(standard[at]) > _SMALL_BAG:
                guessed[at] = standard[at][[row]]

        self.network_, losses = random_network(len(self._center), n_hidden, rng), []
        adam, guessing = Adam(self.network_, penalty=alpha), math.ceil(_GUESSING * n_steps)
        for step, batch in enumerate(bar_if_slow(_batches(len(bags), n_steps, rng), "Training")):
            if step % len(bags) == 0 or step == guessing:  # about every fourth turn of a bag
                rankings: dict[int, Indices] = {}
            source = guessed if step < guessing else standard
            share = _FEW_ROWS ** np.interp(step / n_steps, [_NARROW, _WIDENING], [1, 0])
            parts = (self._shown(source, at, share, rankings, rng) for at in batch)
            shown, counts = zip(*parts, strict=True)
            some = PackedBags(np.concatenate(shown, dtype=float), np.cumsum([0, *map(len, shown)]))
            loss, gradient = loss_and_gradient(
                self.network_, some, positive[batch], weights[batch] / len(batch), np.hstack(counts)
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
        return bags.split(self._forward(bags)[0])

    def _learns_threshold(self, positive: Mask) -> bool:
        """The log loss puts 0 in the right place for even classes, which spares three trainings."""
        is_even = _NEARLY_EVEN <= positive.mean() <= 1 - _NEARLY_EVEN
        return not is_even and super()._learns_threshold(positive)

    def _shown(
        self, bags: list[Floats], at: int, share: float, rankings: dict[int, Indices], rng: Any
    ) -> tuple[Floats, Floats]:
        """The best-scoring ``share`` of a bag's rows, and how many rows each stands for.

        A large bag's ranking is costly, so it is kept for a while in ``rankings``.
        """
        bag = bags[at]
        is_large, n_rows = len(bag) > LARGE_BAG, max(1, int(share * len(bag)))
        if len(bag) <= _SMALL_BAG or (share == 1 and not is_large):
            return bag, np.ones(len(bag))
        if not (is_large and at in rankings):
            net = Network(*(np.asarray(part, bag.dtype) for part in self.network_))
            # A stable sort is several times as slow, which tells in a large bag.
            rankings[at] = np.argsort(embedded(net, bag) @ -net.u, stable=not is_large)
        best = rankings[at][:n_rows]
        if not is_large or n_rows <= 2 * _SAMPLE:
            return bag[best], np.ones(n_rows)
        rows = np.r_[best[:_SAMPLE], rng.choice(best[_SAMPLE:], _SAMPLE)]
        return bag[rows], np.repeat([1, n_rows / _SAMPLE - 1], _SAMPLE)

    def _standardized(self, instances: Floats) -> Floats:
        standard = instances.compress(self._varying, axis=1)
        standard -= self._center
        return np.divide(standard, self._unit, out=standard)

    def _forward(self, bags: PackedBags) -> list[Floats]:
        """The instances' attention and opinions, and the bags' log-odds."""
        passes = (
            forward(self.network_, PackedBags(self._standardized(some.instances), some.starts))
            for _, some in bags.blocks()
        )
        found = [(each.attention, each.opinions, each.logits) for each in passes]
        return [np.concatenate(parts) for parts in zip(*found, strict=True)]

    def _instance_scores(self, bags: PackedBags) -> Floats:
        attention, opinions, _ = self._forward(bags)
        return attention * (opinions - self.threshold_)

    def _positive_score(self, bags: PackedBags) -> Floats:
        return self._forward(bags)[2] - self.threshold_


def _batches(n_bags: int, n_steps: int, rng: np.random.RandomState) -> Indices:
    """The bags of each step. Every bag has its turn before any has another."""
    needed = n_steps * _BATCH_BAGS
    order = np.concatenate([rng.permutation(n_bags) for _ in range(1 + needed // n_bags)])
    return order[:needed].reshape(n_steps, _BATCH_BAGS)
