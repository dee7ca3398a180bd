"""The lesson's Boolean world, in which at least two of the first three switches light a lamp."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from milcourse._checks import check_count, check_size
from milcourse.bags import Floats, Indices
from milcourse.theory import expected_accuracy

RELEVANT, THRESHOLD = 3, 2


def all_points(n_attributes: int) -> Indices:
    """Every row of ``n_attributes`` zeros and ones, in counting order."""
    check_size("The space", 2 ** min(check_count("n_attributes", n_attributes), 64), n_attributes)
    return (np.arange(2**n_attributes)[:, None] >> np.arange(n_attributes)[::-1]) & 1


def m_of_n(X: Indices, m: int, n: int) -> Indices:
    return (X[:, :n].sum(axis=1) >= m).astype(int)


def hamming(A: Indices, B: Indices) -> Indices:
    return (A[:, None] != B).sum(axis=2)


def exact(n_train: ArrayLike, k: ArrayLike, irrelevant: int = 3, **options: Any) -> Floats:
    """The average accuracy of k-NN on the lamp, in per cent."""
    concept: dict[str, Any] = {"threshold": THRESHOLD, "relevant": RELEVANT, **options}
    return 100 * np.asarray(expected_accuracy(n_train, k=k, irrelevant=irrelevant, **concept))


def simulated(
    n_runs: int,
    n_train: int,
    k: int,
    *,
    class_noise: float = 0,
    relevant_noise: float = 0,
    irrelevant_noise: float = 0,
) -> Floats:
    """Each run's accuracy on all 64 points of 2-of-3/3, in per cent, for an odd k.

    Every k meets the same training sets.
    """
    rng, space = np.random.RandomState(n_train), all_points(6)
    truth, noises = m_of_n(space, THRESHOLD, RELEVANT), [relevant_noise, irrelevant_noise]
    distances, accuracies = hamming(space, space).astype(np.uint8), []
    for _ in range(n_runs):
        drawn = rng.randint(len(space), size=n_train)
        labels = truth[drawn] ^ (rng.rand(n_train) < class_noise)
        # A point's number, in binary, is its attributes.
        seen = drawn ^ (rng.rand(n_train, 6) < np.repeat(noises, 3)) @ 2 ** np.arange(6)[::-1]
        # The examples are in random order, so a stable sort breaks ties at random.
        nearest = np.argsort(distances[:, seen], axis=1, kind="stable")[:, :k]
        accuracies.append(np.mean((2 * labels[nearest].sum(axis=1) > k) == truth))
    return 100 * np.array(accuracies)


def one_run(X_train: Indices, y_train: Indices, X_test: Indices, y_test: Indices) -> float:
    """The accuracy of 1-NN, averaged over the ways of breaking its ties."""
    distances = hamming(X_test, X_train)
    nearest = distances == distances.min(axis=1, keepdims=True)
    return np.mean((nearest & (y_train == y_test[:, None])).sum(axis=1) / nearest.sum(axis=1))


def shells(x: Indices, X: Indices, y: Indices) -> tuple[Floats, Floats]:
    """By distance from x: the share of the points that lie there, and their positive share."""
    distances = hamming(x[None], X)[0]
    counts = np.bincount(distances)
    return counts / len(X), np.bincount(distances, y) / counts


def nearest_at(size: Floats, N: int) -> Floats:
    """By distance: the chance that the nearest of N examples lies there."""
    tails = np.append(np.cumsum(size[::-1])[::-1], 0)
    return tails[:-1] ** N - tails[1:] ** N
