"""Plain twins of the kernels and of the k-NN methods on bags, written from their definitions.

They import nothing from milcourse.
"""

import math

import numpy as np


def distance(a, b):
    total = 0.0
    for x, y in zip(a, b, strict=True):
        total += (float(x) - float(y)) * (float(x) - float(y))
    return math.sqrt(total)


def to_bag(t, bag):
    return min(distance(t, b) for b in bag)


def _sum_in_order(values):
    total = 0.0
    for value in values:  # since Python 3.12, sum() compensates for rounding
        total += value
    return total


def all_to_bags(bags):
    """For each bag, `to_bag` from its instances to all bags. The same sums, on whole arrays."""
    instances, cuts = np.vstack(bags), np.cumsum([len(bag) for bag in bags])[:-1]
    total = np.zeros((len(instances), len(instances)))
    for values in instances.T:
        total += (values[:, None] - values) * (values[:, None] - values)
    nearest = [columns.min(axis=1) for columns in np.split(np.sqrt(total), cuts, axis=1)]
    return np.split(np.transpose(nearest), cuts)


def hausdorff(a, b, kind, rank=None):
    return summary([to_bag(t, b) for t in a], [to_bag(t, a) for t in b], kind, rank)


def summary(there, back, kind, rank):
    if kind == "minimal":
        return min(*there, *back)
    if kind == "maximal":
        return max(*there, *back)
    if kind == "ranked":
        return max(sorted(side)[min(rank, len(side)) - 1] for side in (there, back))
    return (_sum_in_order(there) + _sum_in_order(back)) / (len(there) + len(back))


def best_threshold(distances, positive):
    """Try 0, every distance, and a value in every gap between them and beyond."""
    steps = sorted({0.0, *map(float, distances)})
    gaps = [(low + high) / 2 for low, high in zip(steps, [*steps[1:], steps[-1] + 2], strict=True)]

    def right(threshold):
        return sum((d <= threshold) == bool(p) for d, p in zip(distances, positive, strict=True))

    best = max(sorted(steps + gaps), key=right)
    return right(best) / len(distances), best


def neighbors(query, bags, k):
    distances = [hausdorff(query, bag, "minimal") for bag in bags]
    return [at for at, d in enumerate(distances) if k and d <= sorted(distances)[k - 1]]


def _majority(votes):
    return 2 * sum(votes) > len(votes)


def bag_knn(query, bags, y, k):
    return _majority([y[at] for at in neighbors(query, bags, k)])


def bayesian_knn(query, bags, y, k):
    def count(bag, others, labels):
        votes = [labels[at] for at in neighbors(bag, others, k)]
        return k * sum(votes) // len(votes)

    own = count(query, bags, y)
    row = [y[at] for at, bag in enumerate(bags) if count(bag, *without(at, bags, y)) == own]
    return _majority(row) if row else bag_knn(query, bags, y, k)


def citation_knn(query, bags, y, n_references, citer_rank):
    voters = neighbors(query, bags, n_references)
    for at, bag in enumerate(bags):
        reach = hausdorff(bag, query, "minimal")
        others, _ = without(at, bags, y)
        if sum(hausdorff(bag, other, "minimal") < reach for other in others) < citer_rank:
            voters.append(at)
    return _majority([y[at] for at in voters])


def without(at, bags, y):
    return [*bags[:at], *bags[at + 1 :]], [*y[:at], *y[at + 1 :]]


def log_diverse_density(t, scales, bags, positive):
    product = 1.0
    for bag, is_positive in zip(bags, positive, strict=True):
        none_positive = 1.0
        for x in bag:
            square = sum((s * (a - b)) ** 2 for s, a, b in zip(scales, x, t, strict=True))
            none_positive *= 1 - math.exp(-square)
        product *= 1 - none_positive if is_positive else none_positive
    return math.log(product)
