"""Exact distances between bags, and from instances to bags.

Every distance between two instances is, bit for bit, the root of the float64 sum of squared
differences in feature order. Results depend neither on the processor nor on the number of threads.
"""

import numpy as np
from numpy.typing import ArrayLike

from milcourse._checks import check_choice, check_count, check_size
from milcourse._docs import documented
from milcourse.bags import (
    BagsLike,
    Floats,
    PackedBags,
    check_same_features,
    check_scale,
    pack_bags,
    pack_named,
)
from milcourse.kernels.pairwise import LEAST_WORK_FOR_BOUNDS, Packed, bag_matrix, instance_matrix
from milcourse.sharing import is_shared, shared

KINDS = ("minimal", "maximal", "ranked", "average")
_THINNING = 8
_LAYOUTS = 3.5  # copies of the bags


def hausdorff(
    a: ArrayLike, b: ArrayLike, *, kind: str = "minimal", rank: int | None = None
) -> float:
    """The distance between two bags.

    Each instance of either bag has a Euclidean distance to the nearest instance of the other.
    ``kind`` says how those become one number.

    Parameters
    ----------
    a, b : array-like of shape (n_instances, n_features)
        The bags. They may differ in their numbers of instances.
    kind : {"minimal", "maximal", "ranked", "average"}
        "minimal" is the smallest of them all, and "maximal" the largest: the Hausdorff metric.
        "ranked" takes the ``rank``-th smallest in each direction (the largest, in a bag with fewer
        rows), then the larger of the two. "average" is the mean over the instances of both bags.
    rank : int, optional
        Needed by ``kind="ranked"``, and ignored by the other kinds.

    Examples
    --------
    >>> a, b = [[0], [10]], [[1], [4]]
    >>> [hausdorff(a, b, kind=kind) for kind in ("minimal", "maximal", "average")]
    [1.0, 6.0, 3.0]
    """
    both = pack_named([a, b], ["a", "b"])
    first, second = both.split(both.instances)
    return float(bag_distances([first], [second], kind=kind, rank=rank)[0, 0])


@documented
def bag_distances(
    bags: BagsLike,
    others: "BagsLike | None" = None,
    *,
    kind: str = "minimal",
    rank: int | None = None,
    n_jobs: int | None = None,
) -> Floats:
    """The distance from every bag to every other, as an array of (len(bags), len(others)).

    Parameters
    ----------
    bags, others : list of array-like of shape (n_instances, n_features)
        Without ``others``, the bags are compared with themselves.
    kind : {"minimal", "maximal", "ranked", "average"}
        Each instance of either bag has a distance to the nearest instance of the other. This takes
        the smallest of those, the largest, the ``rank``-th or their mean, as `hausdorff` does.
    rank : int, optional
        Needed by ``kind="ranked"``, and ignored by the other kinds.
    $n_jobs

    Examples
    --------
    >>> bag_distances([[[0], [10]], [[1], [4]], [[12]]])
    array([[0., 1., 2.],
           [1., 0., 8.],
           [2., 8., 0.]])
    """
    checked_rank = check_kind(kind, rank)
    left = pack_bags(bags, copy=False)
    right = left if others is None else pack_bags(others, "others", copy=False)
    check_same_features(left, "bags", right, "others")
    check_scale(left, right)
    check_matrix(len(left), left, right)

    def measure(left: PackedBags, right: PackedBags) -> Floats:
        return bag_matrix(*_sides(left, right), kind, checked_rank, n_jobs)

    return shared((kind, checked_rank), left, right, len(left), measure)


@documented
def instance_bag_distances(
    instances: ArrayLike, bags: BagsLike, *, n_jobs: int | None = None
) -> Floats:
    """d(t, B), from each instance t to the nearest instance of each bag B.

    Parameters
    ----------
    instances : array-like of shape (n_instances, n_features)
    bags : list of array-like of shape (n_rows, n_features)
    $n_jobs

    Returns
    -------
    ndarray of shape (n_instances, n_bags)

    Examples
    --------
    >>> instance_bag_distances([[0], [7]], [[[1], [4]], [[12]]])
    array([[ 1., 12.],
           [ 3.,  5.]])
    """
    queries, packed = pack_named([instances], ["instances"]), pack_bags(bags)
    check_same_features(queries, "instances", packed, "bags")
    check_scale(queries, packed)
    return distances_from_rows(queries, packed, n_jobs)


def distances_from_rows(left: PackedBags, right: PackedBags, n_jobs: int | None) -> Floats:
    """`instance_bag_distances` from every row of the bags ``left``."""
    check_matrix(len(left.instances), left, right)

    def measure(left: PackedBags, right: PackedBags) -> Floats:
        return instance_matrix(left.instances, (right.instances, right.starts), n_jobs)

    return shared("rows", left, right, len(left.instances), measure)


def minimal_distances_to_nearest(
    left: PackedBags, right: PackedBags, k: int, radii: Floats | float, n_jobs: int | None
) -> Floats:
    """Minimal distances that are exact for each row's ``k`` nearest, and within a column's radius.

    The rest may be too high, or infinite. Bags with rows left out are never nearer, so a cheap
    matrix between thinned bags says how far each row's nearest can be.
    """
    check_matrix(len(left), left, right)
    is_large = left.instances.size * len(right.instances) >= LEAST_WORK_FOR_BOUNDS
    can_thin = left.sizes.mean() * right.sizes.mean() >= 2 * _THINNING**2
    if not (is_large and can_thin and 0 < k < len(right)) or is_shared(left, right, len(left)):
        return bag_distances(left, right, n_jobs=n_jobs)
    thin = _thinned(left)
    rough = bag_distances(thin, None if right is left else _thinned(right), n_jobs=n_jobs)
    rough.partition(k - 1, axis=1)
    reach = rough[:, k - 1].copy()
    del rough
    ceilings = reach, np.maximum(reach if right is left else np.zeros(len(right)), radii)
    return bag_matrix(*_sides(left, right), "minimal", 1, n_jobs, ceilings=ceilings)


def _thinned(bags: PackedBags) -> PackedBags:
    starts = np.concatenate([[0], np.cumsum(-(-bags.sizes // _THINNING))])
    return PackedBags(bags.instances[bags.rows % _THINNING == 0], starts)


def _sides(left: PackedBags, right: PackedBags) -> tuple[Packed, Packed | None]:
    return (left.instances, left.starts), None if right is left else (right.instances, right.starts)


def check_matrix(n_rows: int, left: PackedBags, right: PackedBags, copies: float = 2) -> None:
    """Refuse to measure if ``copies`` of the matrix, and the kernels' layouts, would not fit."""
    layouts = _LAYOUTS * (left.instances.nbytes + right.instances.nbytes)
    check_size("The distance matrix", n_rows, len(right), copies=copies, besides=layouts)


def check_kind(kind: str, rank: int | None) -> int:
    """Validate a kind of distance, and return the rank that the kernels should get."""
    check_choice("kind", kind, KINDS)
    if kind != "ranked":
        return 1
    if rank is None:
        raise ValueError("The ranked distance needs a rank, such as rank=2.")
    return check_count("rank", rank)
