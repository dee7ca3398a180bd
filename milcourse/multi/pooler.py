"""Each bag's statistics as one row, for any model of scikit-learn's."""

from collections.abc import Collection, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import TransformerMixin
from sklearn.utils.validation import check_is_fitted

from milcourse._checks import check_choice
from milcourse._fitting import all_or_nothing
from milcourse.bags import BagsLike, Floats, PackedBags
from milcourse.multi.base import BagEstimator

_STATISTICS = "mean", "min", "max", "std", "sum", "size"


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
        self._remember_features(self._pack_unlabeled(X))
        return self

    def transform(self, X: BagsLike) -> Floats:
        """A row for each bag."""
        return pooled(self._pack_queries(X), self._statistics)

    def _extra_bytes(self, bags: PackedBags) -> float:
        return 8 * len(bags) * bags.n_features * (5 + len(self._statistics))  # five are worked out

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
    """A row for each bag, with the columns of each of these statistics in turn."""
    lows, highs, sums = bags.lows_highs_sums()
    sizes = bags.sizes[:, None].astype(float)
    # Where a feature is constant in a bag, its mean is that value exactly, with no rounding.
    means = np.where(lows < highs, sums / sizes, lows)
    columns = {"mean": means, "min": lows, "max": highs, "sum": sums, "size": sizes}
    if "std" in statistics:
        squares = [
            PackedBags(
                (some.instances - means[at][some.owners]) ** 2, some.starts
            ).lows_highs_sums()[2]
            for at, some in bags.blocks()
        ]
        columns["std"] = np.sqrt(np.vstack(squares) / sizes)
    return np.hstack([columns[name] for name in statistics])
