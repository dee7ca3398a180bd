"""Each bag's statistics as one row, for any model of scikit-learn's."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import TransformerMixin
from sklearn.utils.validation import check_is_fitted

from milcourse._checks import check_choice
from milcourse._content_order import by_bag
from milcourse._fitting import all_or_nothing
from milcourse.bags import BLOCK, BagsLike, Floats, PackedBags, mean_row, pack_bags
from milcourse.multi.base import BagEstimator


class BagPooler(TransformerMixin, BagEstimator):
    """Turn each bag into one row of its features' statistics. Any model can then follow.

    Parameters
    ----------
    statistics : sequence of "mean", "min", "max", "std", "sum" and "size"
        Each gives a column for every feature, in this order. "size" gives one column: the number
        of instances. The "std" of a single instance is 0.

    See Also
    --------
    BagEmbedding : Rows that also show which features occur together in an instance.
    PooledClassifier : Pooling and a classifier in one, with instance scores.

    Examples
    --------
    >>> BagPooler(["mean", "max", "size"]).fit_transform([[[1], [5]], [[2]]])
    array([[3., 5., 2.],
           [2., 2., 1.]])
    """

    def __init__(self, statistics: Sequence[str] = ("mean", "min", "max", "std", "size")) -> None:
        self.statistics = statistics

    @all_or_nothing
    def fit(self, X: BagsLike, y: ArrayLike | None = None) -> Self:
        """Note the features of the bags ``X``. Nothing else is learnt."""
        self._statistics = check_statistics(self.statistics, _STATISTICS)
        self._remember_features(pack_bags(X, copy=False))
        return self

    def transform(self, X: BagsLike) -> Floats:
        """A row for each bag."""
        return pooled(self._pack_queries(X), self._statistics)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """The columns' names, such as "pitch max"."""
        check_is_fitted(self)
        known = self._features.columns or [f"x{at}" for at in range(self.n_features_in_)]
        features = known if input_features is None else input_features
        names = [
            ["size"] if own == "size" else [f"{feature} {own}" for feature in features]
            for own in self._statistics
        ]
        return np.concatenate(names).astype(object)


def check_statistics(statistics: Any, known: Collection[str]) -> list[str]:
    if not (listed := [statistics] if isinstance(statistics, str) else list(statistics)):
        raise ValueError(f"statistics is empty. Choose from {list(known)}.")
    for name in listed:
        check_choice("Each of the statistics", name, known)
    return listed


def pooled(bags: PackedBags, statistics: Sequence[str]) -> Floats:
    return np.hstack([_STATISTICS[name](bags) for name in statistics])


def _means(bags: PackedBags) -> Floats:
    if bags.instances.size > BLOCK:
        return np.array([mean_row(bag) for bag in bags.split(bags.instances)])
    # Where a feature is constant in a bag, its mean is that value exactly, with no rounding.
    lowest, highest, sums = np.hsplit(pooled(bags, ["min", "max", "sum"]), 3)
    return np.where(lowest < highest, sums / bags.sizes[:, None], lowest)


def _standard_deviations(bags: PackedBags) -> Floats:
    squares = [
        by_bag(np.add, (some.instances - _means(some)[some.owners]) ** 2, some.starts)
        for _, some in bags.blocks()
    ]
    return np.sqrt(np.vstack(squares) / bags.sizes[:, None])


_STATISTICS: dict[str, Callable[[PackedBags], Floats]] = {
    "mean": _means,
    "min": lambda bags: by_bag(np.minimum, bags.instances, bags.starts),
    "max": lambda bags: by_bag(np.maximum, bags.instances, bags.starts),
    "std": _standard_deviations,
    "sum": lambda bags: by_bag(np.add, bags.instances, bags.starts),
    "size": lambda bags: bags.sizes[:, None].astype(float),
}
