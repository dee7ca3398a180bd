"""k-NN's average accuracy the slow way: by listing every training set, or by drawing many."""

import math
from collections import Counter
from itertools import combinations, combinations_with_replacement, product

import numpy as np


def chance_of_positive(distances, labels, k):
    """Every set of k neighbours that the ties allow is equally likely."""
    radius = sorted(distances)[k - 1]
    sure = [label for d, label in zip(distances, labels, strict=True) if d < radius]
    tied = [label for d, label in zip(distances, labels, strict=True) if d == radius]
    votes = [sum(sure) + sum(chosen) for chosen in combinations(tied, k - len(sure))]
    return sum(0.5 if 2 * v == k else 2 * v > k for v in votes) / len(votes)


def enumerated(n_train, k, distances, tests, examples):
    """``tests`` and ``examples`` map (point, label) to its chance."""
    accuracy = 0.0
    for training in combinations_with_replacement(examples, n_train):
        repeats = math.prod(map(math.factorial, Counter(training).values()))
        chance = math.factorial(n_train) / repeats * math.prod(examples[e] for e in training)
        points, labels = zip(*training, strict=True)
        for (point, truth), weight in tests.items():
            positive = chance_of_positive([distances[point][at] for at in points], labels, k)
            accuracy += chance * weight * (positive if truth else 1 - positive)
    return accuracy


def _chance_of(bits, rates):
    return math.prod(rate if bit else 1 - rate for bit, rate in zip(bits, rates, strict=True))


def m_of_n_space(
    relevant, irrelevant, threshold, p, q, class_noise, relevant_noise, irrelevant_noise
):
    """The distances, tests and examples that `enumerated` takes."""
    points = list(product((0, 1), repeat=relevant + irrelevant))
    rates = [p] * relevant + [q] * irrelevant
    noises = [relevant_noise] * relevant + [irrelevant_noise] * irrelevant
    tests, examples = {}, Counter()
    for at, point in enumerate(points):
        truth = int(sum(point[:relevant]) >= threshold)
        tests[at, truth] = _chance_of(point, rates)
        for (seen_at, seen), label in product(enumerate(points), (0, 1)):
            flips = [a != b for a, b in zip((*point, truth), (*seen, label), strict=True)]
            examples[seen_at, label] += tests[at, truth] * _chance_of(flips, [*noises, class_noise])
    distances = [[int(np.not_equal(a, b).sum()) for b in points] for a in points]
    return distances, tests, examples


def simulated(
    rng,
    n_trials,
    n_train,
    k,
    *,
    relevant,
    irrelevant,
    threshold,
    p,
    q,
    class_noise,
    relevant_noise,
    irrelevant_noise,
):
    """The accuracy on 100 fresh test points, for each of many training sets."""
    rates = np.repeat([p, q], [relevant, irrelevant])
    noises = np.repeat([relevant_noise, irrelevant_noise], [relevant, irrelevant])
    accuracies = []
    for _ in range(n_trials):
        X, tests = (rng.rand(n, len(rates)) < rates for n in (n_train, 100))
        y, truth = (rows[:, :relevant].sum(axis=1) >= threshold for rows in (X, tests))
        X, y = X ^ (rng.rand(*X.shape) < noises), y ^ (rng.rand(n_train) < class_noise)
        # The rows are in random order, so a stable sort breaks ties at random.
        distances = (tests[:, None] != X).sum(axis=2, dtype=np.uint8)
        votes = y[np.argsort(distances, axis=1, kind="stable")[:, :k]].sum(axis=1)
        predicted = np.where(2 * votes == k, rng.rand(100) < 0.5, 2 * votes > k)
        accuracies.append(np.mean(predicted == truth))
    return np.array(accuracies)
