"""An order of bags that comes from their numbers, and not from their places in a list."""

from collections import Counter
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

_MANY_NUMBERS = 2**20


def by_bag(operation: np.ufunc, instances: NDArray[Any], starts: NDArray[np.intp]) -> NDArray[Any]:
    """One row for each bag, such as its features' maxima."""
    if instances.size > _MANY_NUMBERS:  # reduceat would go down each column, which is then slow
        return np.array([operation.reduce(instances[a:b]) for a, b in pairwise(starts.tolist())])
    return operation.reduceat(instances, starts[:-1])


def content_ranks(instances: Any, starts: NDArray[np.intp]) -> NDArray[np.intp]:
    """Each bag's rank. Copies of a bag share one, even if their rows are in another order.

    Bags are ranked by their features' maxima and minima. A digest would be quicker, but it would
    give another order on a computer that rounds one value differently.
    """
    cuts = list(pairwise(starts.tolist()))
    keys: list[Any]
    if sparse.issparse(instances):
        keys = [_sparse_rows(instances[a:b].tolil()) for a, b in cuts]
    else:
        ends = np.hstack([by_bag(end, instances, starts) for end in (np.maximum, np.minimum)])
        keys = list(map(tuple, ends.tolist()))
        counts = Counter(keys)
        keys = [
            (key, _rows(instances[a:b]) if counts[key] > 1 else b"")
            for key, (a, b) in zip(keys, cuts, strict=True)
        ]
    ranks = {key: rank for rank, key in enumerate(sorted(set(keys)))}
    return np.array([ranks[key] for key in keys])


def _rows(bag: NDArray[Any]) -> bytes:
    return b"".join(sorted(row.tobytes() for row in bag + 0.0))  # -0.0 + 0.0 is 0.0


def _sparse_rows(bag: Any) -> tuple[Any, ...]:
    return tuple(sorted(zip(map(tuple, bag.rows), map(tuple, bag.data), strict=True)))
