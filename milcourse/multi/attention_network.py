"""The attention network's forward pass and its gradient, for a few bags at a time."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from milcourse.bags import Floats, PackedBags
from milcourse.kernels.adam import adam_step

_STRIP = 2**18  # numbers


class Network(NamedTuple):
    """h = relu(x W + b) embeds an instance, and tanh(h V) · w is its claim to attention.

    The softmax of a bag's claims weighs its embeddings, and u, c are the logistic unit that reads
    their weighted mean.
    """

    W: Floats
    b: Floats
    V: Floats
    w: Floats
    u: Floats
    c: Floats


class Layers(NamedTuple):
    """For each instance, the values on the way to its claim and its score.

    The lesson on attention calls the score s. Its claims and scores are linear in x, so it has no
    W and no V, and its v is the u here.
    """

    embeddings: Floats
    keys: Floats
    claims: Floats
    scores: Floats


def random_network(n_features: int, n_hidden: int, rng: np.random.RandomState) -> Network:
    def layer(*shape: int) -> Floats:
        return rng.normal(size=shape) / np.sqrt(shape[0])

    W, V = layer(n_features, n_hidden), layer(n_hidden, n_hidden)
    return Network(W, np.zeros(n_hidden), V, layer(n_hidden), layer(n_hidden), np.zeros(1))


def embedded(net: Network, instances: Floats) -> Floats:
    sums = instances @ net.W
    sums += net.b
    return np.maximum(sums, 0, out=sums)


def layers(net: Network, instances: Floats) -> Layers:
    embeddings = embedded(net, instances)
    keys = np.tanh(embeddings @ net.V)
    return Layers(embeddings, keys, keys @ net.w, embeddings @ net.u + net.c)


def attend(
    bags: PackedBags, claims: Floats, scores: Floats, counts: Floats | float = 1
) -> tuple[Floats, Floats]:
    """Each instance's attention α, and each bag's log-odds z of being positive.

    ``counts`` says how many instances each row stands for.
    """
    firsts, owners = bags.starts[:-1], bags.owners
    # The softmax of each bag's claims. Taking off their largest keeps exp from overflowing.
    attention = counts * np.exp(claims - np.maximum.reduceat(claims, firsts)[owners])
    attention /= np.add.reduceat(attention, firsts)[owners]
    # The paper scores the weighted mean of the embeddings, which is the weighted mean of scores.
    return attention, np.add.reduceat(attention * scores, firsts)


def in_strips(net: Network, rows: Floats) -> list[Floats]:
    """So few rows at a time that their layers stay in the processor's cache."""
    step = 1 + _STRIP // max(net.W.shape)
    return [rows[first : first + step] for first in range(0, len(rows), step)]


def loss_and_gradient(
    net: Network, bags: PackedBags, labels: Floats, weights: Floats, counts: Floats | float = 1
) -> tuple[float, Network]:
    """The bags' weighted sum of log losses. Below, ``by_x`` is its derivative by ``x``."""
    embeddings, keys, claims, scores = layers(net, bags.instances)
    attention, logits = attend(bags, claims, scores, counts)
    loss = weights @ (np.logaddexp(0, logits) - labels * logits)
    by_logits, owners = weights * (expit(logits) - labels), bags.owners  # the error, p - y
    by_scores = by_logits[owners] * attention
    by_claims = by_scores * (scores - logits[owners])
    by_key_sums = np.outer(by_claims, net.w) * (1 - keys**2)
    by_embedding_sums = (np.outer(by_scores, net.u) + by_key_sums @ net.V.T) * (embeddings > 0)
    return float(loss), Network(
        W=bags.instances.T @ by_embedding_sums,
        b=by_embedding_sums.sum(axis=0),
        V=embeddings.T @ by_key_sums,
        w=by_claims @ keys,
        u=by_scores @ embeddings,
        c=by_scores.sum(keepdims=True),
    )


class Adam:
    """Changes a network in place (Kingma & Ba 2015). Each weight has its own size of step."""

    def __init__(self, net: Network, penalty: float) -> None:
        self._net, self._penalty, self._n_steps = net, penalty, 0
        self._means, self._squares = ([np.zeros(part.size) for part in net] for _ in range(2))

    def step(self, gradient: Network, rate: float) -> None:
        self._n_steps += 1
        rate *= math.sqrt(1 - 0.999**self._n_steps) / (1 - 0.9**self._n_steps)  # both start at 0
        parts = zip(self._net, gradient, self._means, self._squares, strict=True)
        for weights, slopes, means, squares in parts:
            adam_step(weights.reshape(-1), slopes.ravel(), means, squares, self._penalty, rate)
