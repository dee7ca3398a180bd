"""Whole distance matrices, from the kernels: the bags are cut into groups, and the pairs of groups
are shared out among threads. Memory beyond the result is one copy of the input and a small block
per thread."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from milcourse.kernels.summaries import ranked_distances, summed_distances
from milcourse.kernels.threads import Stop, run_tasks
from milcourse.kernels.tiles import Floats, Indices, as_tiles, nearest_squares

_GROUP_ROWS = 512


@dataclass
class _Group:
    """Consecutive whole bags, numbered from 0."""

    bags: slice
    instances: Floats
    starts: Indices

    @cached_property
    def sizes(self) -> Indices:
        return np.diff(self.starts)

    @cached_property
    def owners(self) -> Indices:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    @cached_property
    def tiles(self) -> Floats:
        return as_tiles(self.instances)


def _groups(instances: Floats, starts: Indices) -> Iterator[_Group]:
    first = 0
    while first < len(starts) - 1:
        fitting = int(np.searchsorted(starts, starts[first] + _GROUP_ROWS, side="right")) - 1
        end = max(fitting, first + 1)
        rows = instances[starts[first] : starts[end]]
        yield _Group(slice(first, end), rows, starts[first : end + 1] - starts[first])
        first = end


def _between(a: _Group, b: _Group, kind: str, rank: int, stop: Stop) -> Floats:
    both_ways = kind != "minimal"
    from_b, from_a = nearest_squares(a.instances, a.owners, b.tiles, b.owners, both_ways, stop)
    if kind == "minimal":
        return ranked_distances(from_b, b.starts, 1)
    if kind == "average":
        total = summed_distances(from_b, b.starts) + summed_distances(from_a, a.starts).T
        return total / (a.sizes[:, None] + b.sizes)
    most = max(len(a.instances), len(b.instances))
    rank = most if kind == "maximal" else min(rank, most)
    return np.maximum(
        ranked_distances(from_b, b.starts, rank), ranked_distances(from_a, a.starts, rank).T
    )


def bag_matrix(
    bags: tuple[Floats, Indices],
    others: tuple[Floats, Indices] | None,
    kind: str,
    rank: int,
    n_jobs: int | None,
) -> Floats:
    """Distances between packed bags. Without ``others``, only one triangle is computed."""
    left = list(_groups(*bags))
    right = left if others is None else list(_groups(*others))
    result = np.empty((left[-1].bags.stop, right[-1].bags.stop))

    def work_on(pair: tuple[_Group, _Group], stop: Stop) -> None:
        a, b = pair
        result[a.bags, b.bags] = block = _between(a, b, kind, rank, stop)
        if others is None:
            result[b.bags, a.bags] = block.T

    pairs = (
        (a, b)
        for a, b in product(left, right)
        if others is not None or a.bags.start <= b.bags.start
    )
    run_tasks(work_on, pairs, work=bags[0].size * len((others or bags)[0]), n_jobs=n_jobs)
    return result


def instance_matrix(instances: Floats, bags: tuple[Floats, Indices], n_jobs: int | None) -> Floats:
    """Distances from instances to packed bags: the minimal distance, with one-row bags."""
    return bag_matrix(bags, (instances, np.arange(len(instances) + 1)), "minimal", 1, n_jobs).T
