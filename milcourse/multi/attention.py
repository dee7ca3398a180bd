"""Attention: a small network learns how much each instance should count in its bag's mean."""

from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.utils import check_random_state

from milcourse._checks import check_choice, check_count, check_positive, check_size
from milcourse._docs import documented
from milcourse._progress import bar_if_slow
from milcourse.bags import BagsLike, Floats, Indices, Mask, PackedBags, varying_columns
from milcourse.multi.attention_network import (
    Adam,
    attend,
    in_strips,
    layers,
    loss_and_gradient,
    random_network,
)
from milcourse.multi.attention_warm_up import WarmUp, WholeBags
from milcourse.multi.first_guess import likely_witnesses
from milcourse.multi.size import LARGE_BAG, usual_bytes
from milcourse.multi.threshold import ThresholdClassifier

_BATCH_BAGS = 4


@documented
class AttentionMIL(ThresholdClassifier):
    """Attention-based multiple-instance learning (Ilse, Tomczak & Welling 2018).

    Each instance is embedded as h. Its weight is the softmax, over its bag, of wᵀ tanh(V h). A
    logistic unit reads the weighted mean of the embeddings. The attention is the paper's. The
    embedding, which is one layer here, and the details of training are ours.

    If neither class has under 40% of the bags, ``threshold="auto"`` cuts at a probability of 0.5.

    `instance_scores` gives an instance's evidence: its weight, times the unit's output for its
    embedding. A weight alone has no sign, and the weights of a negative bag add up to 1 too.

    For the paper's method, on our one-layer embedding, pass ``init="random", threshold=0``.

    Parameters
    ----------
    n_hidden : int
        The size of the embedding, and of V.
    n_steps : int
        How many steps Adam takes, each on four bags.
    learning_rate : float
        The size of the first step. It falls in a straight line to 0.
    alpha : float
        The penalty on the squares of the network's parameters. Larger values give a smoother model.
    $class_weight
    $threshold
    $pos_label
    random_state : int, RandomState or None
        Decides the starting weights and the order of the bags.
    init : {"witnesses", "random"}
        "random" is the paper's training, on whole bags from the first step. It can miss a few
        witnesses in large bags. "witnesses" starts on a guess at them, goes on to each bag's
        best-scoring rows, and takes in the others gradually. Predictions always use every row.

    Attributes
    ----------
    network_ : named tuple of ndarray
        The parameters. They apply to the features that vary, centred and with a mean variance of 1.
    loss_curve_ : ndarray of shape (n_steps,)
        The mean log loss of each step's bags.

    See Also
    --------
    MISVM : Finds the witnesses by fitting an SVM again and again.
    PooledClassifier : One row for each bag: the baseline.

    References
    ----------
    Ilse, Tomczak and Welling (2018). Attention-based deep multiple instance learning. ICML,
    3376–3391.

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
        init: str = "witnesses",
    ) -> None:
        self.n_hidden = n_hidden
        self.n_steps = n_steps
        self.learning_rate = learning_rate
        self.alpha = alpha
        self.class_weight = class_weight
        self.threshold = threshold
        self.pos_label = pos_label
        self.random_state = random_state
        self.init = init

    def _fit(self, bags: PackedBags, positive: Mask) -> None:
        n_hidden = check_count("n_hidden", self.n_hidden)
        n_steps = check_count("n_steps", self.n_steps)
        rate = check_positive("learning_rate", self.learning_rate)
        alpha = check_positive("alpha", self.alpha)
        check_choice("init", self.init, ("witnesses", "random"))
        rng = check_random_state(self.random_state)
        costs = self._class_weights(self.class_weight, positive)[positive.astype(int)]
        if self.init == "random":  # a step then holds several layers for each row of whole bags
            n_rows = np.sort(bags.sizes)[-_BATCH_BAGS:].sum()
            check_size(
                "The network's layers", n_rows, n_hidden, copies=7, besides=usual_bytes(bags)
            )
        standard = self._learn_to_standardize(bags)
        shown = WholeBags(standard)
        if self.init == "witnesses":
            shown = WarmUp(standard, positive, likely_witnesses(bags, positive), n_steps, rng)

        net, losses = random_network(len(self._center), n_hidden, rng), []
        adam = Adam(net, penalty=alpha)
        batches = bags.order_by_content(positive)[_batches(len(bags), n_steps, rng)]
        for step, chosen in enumerate(bar_if_slow(batches, "Training")):
            # One step of gradient descent on four bags. A row may stand for `counts` like it.
            batch, counts = shown.batch(step, chosen, net)
            shares = costs[chosen] / len(chosen)  # of the loss
            loss, gradient = loss_and_gradient(net, batch, positive[chosen], shares, counts)
            adam.step(gradient, rate * (1 - step / n_steps))
            losses.append(loss)
        self.network_, self.loss_curve_ = net, np.array(losses)

    def predict_proba(self, X: BagsLike) -> Floats:
        """The logistic unit's probabilities, in the order of ``classes_``."""
        logits = self._raw_scores(self._pack_queries(X))
        return self._probabilities(logits, expit(logits), expit(self.threshold_))

    def attention(self, X: BagsLike) -> list[Floats]:
        """For each bag, the weight of each row. They add up to 1."""
        bags = self._pack_queries(X)
        return bags.split(self._forward(bags)[0])

    def _learn_to_standardize(self, bags: PackedBags) -> list[Floats]:
        """The bags as the network takes them. Large ones are in float32, which is quicker."""
        self._varying = varying_columns(bags.instances)
        self._center = bags.instances.mean(axis=0)[self._varying]
        self._unit = bags.spread / np.sqrt(max(len(self._center), 1))
        return [
            self._standardized(bag).astype(np.float32 if len(bag) > LARGE_BAG else float)
            for bag in bags.split(bags.instances)
        ]

    def _standardized(self, instances: Floats) -> Floats:
        standard = instances.compress(self._varying, axis=1)
        standard -= self._center
        return np.divide(standard, self._unit, out=standard)

    def _forward(self, bags: PackedBags) -> tuple[Floats, Floats, Floats]:
        """The instances' attention and scores, and the bags' log-odds."""
        strips = map(self._standardized, in_strips(self.network_, bags.instances))
        found = [layers(self.network_, rows)[2:] for rows in strips]
        claims, scores = map(np.concatenate, zip(*found, strict=True))
        attention, logits = attend(bags, claims, scores)
        return attention, scores, logits

    def _raw_instance_scores(self, bags: PackedBags) -> tuple[Floats, Floats]:
        """Each instance's evidence: its attention times its score."""
        attention, scores, _ = self._forward(bags)
        return attention * scores, attention

    def _raw_scores(self, bags: PackedBags) -> Floats:
        return self._forward(bags)[2]


def _batches(n_bags: int, n_steps: int, rng: np.random.RandomState) -> Indices:
    """The bags of each step. Every bag has its turn before any has another."""
    needed = n_steps * _BATCH_BAGS
    order = np.concatenate([rng.permutation(n_bags) for _ in range(1 + needed // n_bags)])
    return order[:needed].reshape(n_steps, _BATCH_BAGS)
