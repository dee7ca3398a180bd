"""Folds of the training bags, so that an estimator can score bags that a fit has not seen."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from milcourse.bags import Indices, Mask, PackedBags

# The positions of the training bags, and those of the test bags.
Split = tuple[Indices, Indices]

_N_FOLDS = 3


def units(bags: PackedBags) -> Indices:
    """A number for each bag. Bags that a fold must keep together have the same.

    Those are the bags of a group, and the copies of a bag. A copy in two groups joins them.
    """
    if bags.groups is None:
        return bags.ranks
    numbers: dict[object, int] = {}
    grouped = [at for at, group in enumerate(bags.groups) if group is not None]
    groups = [numbers.setdefault(bags.groups[at], len(numbers)) for at in grouped]
    n_ranks = bags.ranks.max() + 1
    ends = bags.ranks[grouped], n_ranks + np.array(groups, dtype=np.intp)
    links = sparse.coo_matrix((np.ones(len(groups)), ends), shape=(n_ranks + len(numbers),) * 2)
    return connected_components(links, directed=False)[1][bags.ranks].astype(np.intp)


def deal(kinds: Indices, n_hands: int, rng: np.random.RandomState) -> Indices:
    """Each unit's fold. The units are shuffled, sorted by kind, and dealt out like cards."""
    return np.argsort(np.lexsort([rng.permutation(len(kinds)), kinds])) % n_hands


def held_out_folds(bags: PackedBags, positive: Mask) -> list[Split]:
    """Three folds of whole `units`, each with both classes. They hold the same bags in any order.

    There are two if a class has only two units. There are none if it has one, or under three bags.
    """
    order = bags.order_by_content(positive)
    owners, labels = np.unique(units(bags), return_inverse=True)[1][order], positive[order]
    has_positive, has_negative = (np.bincount(owners, side) > 0 for side in (labels, ~labels))
    n_folds = min(_N_FOLDS, has_positive.sum(), has_negative.sum())
    if n_folds < 2 or np.bincount(positive).min() < _N_FOLDS:
        return []
    # Units with both classes go between the pure ones, so that every fold gets both.
    hands = deal(1 * has_positive - has_negative, n_folds, np.random.RandomState(0))[owners]
    return [(order[hands != hand], order[hands == hand]) for hand in range(n_folds)]
