"""Random bags of the kinds that break shortcuts in distance arithmetic."""

import numpy as np


def _near_duplicates(rng, shape):
    originals = rng.normal(size=(3, shape[1]))
    return originals[rng.randint(3, size=shape[0])] + 1e-9 * rng.normal(size=shape)


def _near_ties(rng, shape, gap):
    """Pairs of rows so close that a shortcut's rounding can put them in the wrong order."""
    pairs = np.repeat(rng.normal(size=shape), 2, axis=0)[: shape[0]]
    return pairs + gap * rng.normal(size=shape)


def _low_rank(rng, shape):
    signal = rng.normal(size=(shape[0], 4)) @ rng.normal(size=(4, shape[1]))
    return signal + 0.01 * rng.normal(size=shape)


def _with_strays(rng, shape):
    """A few rows far outside the leading components, each with a near twin in another bag."""
    rows = _low_rank(rng, shape)
    strays = 50 * rng.normal(size=(3, shape[1]))
    rows[rng.randint(shape[0], size=6)] = np.vstack([strays, strays + 1e-3])
    return rows


LOW_RANK = {
    "low rank": _low_rank,
    "exactly low rank": lambda rng, shape: (
        1.0 * rng.randint(9, size=(shape[0], 3)) @ rng.randint(3, size=(3, shape[1]))
    ),
    "low rank, huge offset": lambda rng, shape: 1e9 + _low_rank(rng, shape),
    "low rank, near-duplicates": lambda rng, shape: (
        _low_rank(rng, (300, shape[1]))[rng.randint(300, size=shape[0])]
        + 1e-9 * rng.normal(size=shape)
    ),
    "low rank, mixed scales": lambda rng, shape: (
        _low_rank(rng, shape) * np.logspace(-8, 8, shape[1])
    ),
    "low rank, with strays": _with_strays,
}

VALUES = {
    **LOW_RANK,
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
    "squares underflow": lambda rng, shape: np.vstack(
        [1e-161 * rng.normal(size=(shape[0] - 1, shape[1])), np.full(shape[1], 1e-139)]
    ),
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
