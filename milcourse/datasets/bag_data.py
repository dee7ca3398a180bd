"""A labelled set of bags."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from milcourse.bags import Floats, Mask


@dataclass(frozen=True, eq=False, repr=False)
class BagData:
    """Bags with their labels and names.

    Attributes
    ----------
    bags : list of ndarray of shape (n_instances, n_features)
    y : ndarray of shape (n_bags,)
    bag_ids : list of str
    feature_names : list of str
    instance_labels : list of boolean ndarray, or None
        Which instances of each bag are truly positive. Only generated data knows.
    """

    bags: list[Floats]
    y: NDArray[Any]
    bag_ids: list[str]
    feature_names: list[str]
    instance_labels: list[Mask] | None = None

    def __repr__(self) -> str:
        n_instances = sum(len(bag) for bag in self.bags)
        return (
            f"BagData({len(self.bags):,} bags, {n_instances:,} instances, "
            f"{len(self.feature_names):,} features)"
        )
