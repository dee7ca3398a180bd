"""The exact average accuracy of k-NN on m-of-n/l concepts."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import binom

from milcourse._checks import check_count, check_probability
from milcourse.bags import Floats
from milcourse.theory._shells import (
    MAX_STEPS,
    View,
    average_accuracy,
    check_sizes,
    check_work,
    flipped,
)


def expected_accuracy(
    n_train: ArrayLike,
    *,
    k: ArrayLike,
    relevant: int,
    irrelevant: int,
    threshold: int,
    p: float = 0.5,
    q: float = 0.5,
    class_noise: float = 0,
    relevant_noise: float = 0,
    irrelevant_noise: float = 0,
    max_steps: float = MAX_STEPS,
) -> float | Floats:
    """The accuracy of k-NN on an m-of-n/l concept, averaged over all training sets.

    An instance has n relevant and l irrelevant Boolean attributes, all independent, and is positive
    when at least m of the relevant ones are 1. Distance is Hamming. Training examples are drawn
    independently and suffer noise; test examples are clean. Ties in distance and in the vote are
    broken at random. Nothing is sampled: the result is exact, up to rounding.

    This is a reconstruction. The setting is that of the papers below, and the derivation is ours.

    Parameters
    ----------
    n_train, k : int or array-like of int
        The numbers of training examples and of neighbours, with ``k <= n_train``. Arrays broadcast
        against each other, so one call gives a whole learning curve.
    relevant, irrelevant, threshold : int
        n, l and m.
    p, q : float, default=0.5
        The chance that a relevant attribute is 1, and that an irrelevant one is.
    class_noise : float, default=0
        The chance that a training example's label is flipped.
    relevant_noise, irrelevant_noise : float, default=0
        The chance that each attribute of that kind is flipped, after the example got its label.
    max_steps : float, default=1e10
        A question that could need more arithmetic than this is refused at once. The work grows
        with k² and with the numbers of attributes, but not with ``n_train``.

    Returns
    -------
    float, or ndarray with the broadcast shape of ``n_train`` and ``k``

    See Also
    --------
    finite_space_accuracy : The same for any concept, distribution and distance.

    References
    ----------
    Langley and Iba (1993). Average-case analysis of a nearest neighbor algorithm. *IJCAI*.

    Okamoto and Yugami (1997). An average-case analysis of the k-nearest neighbor classifier for
    noisy domains. *IJCAI*.

    Examples
    --------
    >>> import milcourse as mc
    >>> concept = dict(threshold=2, relevant=2, irrelevant=1, class_noise=0.1)
    >>> round(mc.theory.expected_accuracy(3, k=1, **concept), 7)
    0.7046875
    >>> mc.theory.expected_accuracy([3, 30, 3000], k=3, **concept).round(3)
    array([0.642, 0.945, 0.972])
    """
    sizes, ks = check_sizes(n_train, k)
    relevant = check_count("relevant", relevant)
    irrelevant = check_count("irrelevant", irrelevant, least=0)
    if check_count("threshold", threshold) > relevant:
        raise ValueError(
            f"threshold = {threshold} is more than relevant = {relevant}, so no instance would be "
            "positive. Lower the threshold."
        )
    p, q = check_probability("p", p), check_probability("q", q)
    class_noise = check_probability("class_noise", class_noise)
    relevant_noise = check_probability("relevant_noise", relevant_noise)
    seen_q = float(flipped(q, check_probability("irrelevant_noise", irrelevant_noise)))

    # Test points differ only in how many attributes of each kind are 1. Where the irrelevant ones
    # are fair coins in training, even their count makes no difference.
    n_counts = 1 if seen_q == 0.5 else irrelevant + 1
    n_shells = (relevant + 1) * n_counts * (relevant + irrelevant + 1)
    check_work(sizes, ks, n_shells, 5 * relevant**3, max_steps)

    label = flipped(_truly_positive(relevant, threshold, p, relevant_noise), class_noise)
    seen_p = float(flipped(p, relevant_noise))
    by_relevant = [_relevant_shells(ones, relevant, seen_p, label) for ones in range(relevant + 1)]
    by_irrelevant = [
        np.convolve(*_mismatches(ones, irrelevant, seen_q)) for ones in range(n_counts)
    ]
    irrelevant_weight = _binomial(irrelevant, q) if n_counts > 1 else np.ones(1)
    view = View(
        weight=np.outer(_binomial(relevant, p), irrelevant_weight).ravel(),
        truth=np.repeat(np.arange(relevant + 1) >= threshold, n_counts).astype(float),
        at=np.array([np.convolve(at, more) for at, _ in by_relevant for more in by_irrelevant]),
        positive_at=np.array(
            [np.convolve(positive, more) for _, positive in by_relevant for more in by_irrelevant]
        ),
    )
    return average_accuracy(view, sizes, ks)


def _binomial(n: int, chance: float) -> Floats:
    # By way of logarithms, because `binom.pmf` overflows on the very smallest chances.
    return np.exp(binom.logpmf(np.arange(n + 1), n, chance))


def _mismatches(ones: int, n: int, seen_one: float) -> tuple[Floats, Floats]:
    """How many of a test point's ones a training example lacks, and how many of its zeros."""
    return _binomial(ones, seen_one)[::-1], _binomial(n - ones, seen_one)


def _truly_positive(n: int, threshold: int, p: float, noise: float) -> Floats:
    """The chance that a training example is positive, by how many relevant ones it shows."""

    def share(was_one: float, was_zero: float) -> float:
        return was_one / (was_one + was_zero) if was_one else 0.0

    behind_a_one = share(p * (1 - noise), (1 - p) * noise)
    behind_a_zero = share(p * noise, (1 - p) * (1 - noise))
    true_ones = [
        np.convolve(_binomial(shown, behind_a_one), _binomial(n - shown, behind_a_zero))
        for shown in range(n + 1)
    ]
    return np.minimum(np.array(true_ones)[:, threshold:].sum(axis=1), 1)


def _relevant_shells(ones: int, n: int, seen_one: float, label: Floats) -> tuple[Floats, Floats]:
    """By distance in the relevant attributes: the chance of an example, and of a positive one."""
    chance = np.outer(*_mismatches(ones, n, seen_one))
    lost, gained = np.indices(chance.shape)
    distance, positive = (lost + gained).ravel(), chance * label[ones - lost + gained]
    at, positive_at = (np.bincount(distance, c.ravel()).astype(float) for c in (chance, positive))
    return at, positive_at
