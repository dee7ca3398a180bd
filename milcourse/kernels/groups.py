"""Groups of consecutive bags, small enough for the processor's cache, in each kernel's layout."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from milcourse.kernels.screen import Rounded, rounded
from milcourse.kernels.tiles import Floats, Indices, as_tiles

GROUP_ROWS = 512


@dataclass(eq=False)
class Group:
    """Whole bags, numbered from 0. ``frame`` is the screen's centre and scale, if it may run."""

    bags: slice
    instances: Floats
    starts: Indices
    frame: tuple[Floats, float] | None

    @cached_property
    def sizes(self) -> Indices:
        return np.diff(self.starts)

    @cached_property
    def owners(self) -> Indices:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    @cached_property
    def tiles(self) -> Floats:
        return as_tiles(self.instances)

    @cached_property
    def rounded(self) -> Rounded:
        assert self.frame is not None
        return rounded(self.instances, *self.frame)

    @property
    def mean_size(self) -> float:
        return len(self.instances) / len(self.sizes)


def cut_into_groups(
    instances: Floats, starts: Indices, frame: tuple[Floats, float] | None
) -> Iterator[Group]:
    """As many bags at a time as fit in `GROUP_ROWS` rows; a larger bag is a group by itself."""
    first = 0
    while first < len(starts) - 1:
        fitting = int(np.searchsorted(starts, starts[first] + GROUP_ROWS, side="right")) - 1
        end = max(fitting, first + 1)
        rows = instances[starts[first] : starts[end]]
        yield Group(slice(first, end), rows, starts[first : end + 1] - starts[first], frame)
        first = end
