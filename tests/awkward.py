"""Random bags of the kinds that break shortcuts in distance arithmetic."""

import numpy as np


def _near_duplicates(rng, shape):
    originals = rng.normal(size=(3, shape[1]))
    return originals[rng.randint(3, size=shape[0])] + 1e-9 * rng.normal(size=shape)


def _near_ties(rng, shape, gap):
    """Pairs of rows so close that a shortcut's rounding can put them in the wrong order."""
    pairs = np.repeat(rng.normal(size=shape), 2, axis=0)[: shape[0]]
    return pairs + gap * rng.normal(size=shape)


VALUES = {
    "ordinary": lambda rng, shape: rng.normal(size=shape),
    "ties": lambda rng, shape: rng.randint(3, size=shape) * 0.1,
    "all equal": lambda rng, shape: np.full(shape, 0.3),
    "near-duplicates": _near_duplicates,
    "near ties": lambda rng, shape: _near_ties(rng, shape, 1e-7),
    "last-bit ties": lambda rng, shape: _near_ties(rng, shape, 2e-16),
    "huge offset": lambda rng, shape: 1e9 + rng.normal(size=shape),
    "two far clusters": lambda rng, shape: (
        1e8 * rng.randint(2, size=(shape[0], 1)) + rng.normal(size=shape)
    ),
    "mixed scales": lambda rng, shape: rng.normal(size=shape) * np.logspace(-8, 8, shape[1]),
    "beyond float32": lambda rng, shape: 1e120 * rng.normal(size=shape),
    "below float32": lambda rng, shape: 1e-60 * rng.normal(size=shape),
    "squares underflow": lambda rng, shape: 1e-161 * rng.normal(size=shape),
    "one outlier": lambda rng, shape: np.vstack(
        [rng.normal(size=(shape[0] - 1, shape[1])), np.full(shape[1], 1e30)]
    ),
}


def random_bags(rng, values, sizes, n_features):
    instances = VALUES[values](rng, (sum(sizes), n_features))
    return np.split(instances, np.cumsum(sizes)[:-1])


def gridded_problem(rng, n_bags):
    """Small bags on a coarse grid, so that ties are common, with both labels present."""
    bags = random_bags(rng, "ordinary", rng.randint(1, 4, n_bags), 2)
    return [np.round(2 * bag) for bag in bags], rng.permutation(np.arange(n_bags) % 3 == 0) * 1
