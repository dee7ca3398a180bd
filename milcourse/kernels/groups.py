"""Groups of bags, small enough for the processor's cache, in each kernel's layout."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from milcourse.kernels.frames import Frame, Rounded, rounded
from milcourse.kernels.tiles import Floats, Indices, as_tiles

GROUP_ROWS = 512


@dataclass(eq=False)
class Group:
    """Whole bags, numbered from 0."""

    bags: slice | Indices
    instances: Floats
    starts: Indices
    _rounded: dict[Frame, Rounded] = field(default_factory=dict)

    @cached_property
    def sizes(self) -> Indices:
        return np.diff(self.starts)

    @cached_property
    def owners(self) -> Indices:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    @cached_property
    def tiles(self) -> Floats:
        return as_tiles(self.instances)

    def rounded(self, frame: Frame) -> Rounded:
        if frame not in self._rounded:
            self._rounded[frame] = rounded(self.instances, frame)
        return self._rounded[frame]

    def bare(self) -> "Group":
        """The same bags, with none of their layouts made yet."""
        return Group(self.bags, self.instances, self.starts)

    def head(self, n_rows: int) -> "Group":
        """Its first rows, as a sample."""
        starts = np.unique(np.minimum(self.starts, n_rows))
        return Group(self.bags, self.instances[:n_rows], starts)

    @property
    def mean_size(self) -> float:
        return len(self.instances) / len(self.sizes)

    @property
    def has_big_bags(self) -> bool:
        """A few rows of each bag survive any screen, so big bags gain more from a projection."""
        return self.mean_size >= 80


def cut_into_groups(
    instances: Floats, starts: Indices, n_rows: int = GROUP_ROWS
) -> Iterator[Group]:
    """As many bags at a time as fit in ``n_rows``; a larger bag is a group by itself."""
    first = 0
    while first < len(starts) - 1:
        fitting = int(np.searchsorted(starts, starts[first] + n_rows, side="right")) - 1
        end = max(fitting, first + 1)
        rows = instances[starts[first] : starts[end]]
        yield Group(slice(first, end), rows, starts[first : end + 1] - starts[first])
        first = end


def group_by_size(instances: Floats, starts: Indices) -> Iterator[Group]:
    """Like `cut_into_groups`, but each has bags of about one size, so one route suits them all."""
    sizes = np.diff(starts)
    order = np.argsort(sizes, kind="stable")
    new_starts = np.cumsum([0, *sizes[order]], dtype=np.intp)
    for group in cut_into_groups(instances, new_starts, 2 * GROUP_ROWS):
        own = [instances[starts[at] : starts[at + 1]] for at in order[group.bags]]
        rows = own[0] if len(own) == 1 else np.concatenate(own)  # a large bag needs no copy
        yield Group(order[group.bags], rows, group.starts)
