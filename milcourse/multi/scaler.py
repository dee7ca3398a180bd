"""Feature scaling for bags."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import OneToOneFeatureMixin, TransformerMixin, clone
from sklearn.preprocessing import FunctionTransformer, MaxAbsScaler, MinMaxScaler, RobustScaler
from sklearn.utils.validation import check_is_fitted

from milcourse._fitting import all_or_nothing
from milcourse.bags import BLOCK, BagsLike, Floats, Mask, PackedBags, listed_bags, named, pack_bags
from milcourse.multi.base import BagEstimator

_MANY_FEATURES = 10


class BagScaler(TransformerMixin, BagEstimator, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Fit one scaler on the instances of all bags, and apply it to each bag.

    Parameters
    ----------
    scaler : scikit-learn transformer or "passthrough", optional
        By default each feature is scaled to run from 0 to 1, however small its unit is. That would
        magnify the rare features of word counts and embeddings. So the features share one scale if
        all instances have the same length, or if most features are 0 in most instances (and ten
        or more of those are not just 0 and 1). Pass ``MinMaxScaler()`` to scale each feature by
        itself in any case, or "passthrough" to change nothing.
        Sparse bags need a transformer that makes them dense, such as ``TruncatedSVD``.

    Attributes
    ----------
    scaler_ : the fitted copy of ``scaler``.

    Examples
    --------
    >>> [bag.tolist() for bag in BagScaler().fit_transform([[[0], [5]], [[10]]])]
    [[[0.0], [0.5]], [[1.0]]]
    """

    def __init__(self, scaler: Any = None) -> None:
        self.scaler = scaler

    @all_or_nothing
    def fit(self, X: BagsLike, y: ArrayLike | None = None) -> Self:
        """Learn the scaling from the bags ``X``. The labels are not used."""
        scaler = self._part("scaler")
        scaler = FunctionTransformer() if scaler == "passthrough" else clone(scaler)
        bags = pack_bags(X, allow_sparse=not _is_one_to_one(scaler))
        self.scaler_ = scaler.fit(bags.instances)
        if sparse.issparse(self.scaler_.transform(bags.instances[:1])):
            raise ValueError(
                f"{type(scaler).__name__} gives sparse features, but distances need dense ones. "
                "Follow it with TruncatedSVD, in a pipeline."
            )
        _scale_tiny_features(self.scaler_, bags.instances)
        self._remember_features(bags)
        return self

    def transform(self, X: BagsLike) -> list[Floats]:
        """The bags, scaled."""
        check_is_fitted(self)
        if not _is_one_to_one(self.scaler_):
            bags = self._pack_queries(pack_bags(X, allow_sparse=True))
            return self._like(bags, self.scaler_.transform(bags.instances))
        bags = self._pack_queries(pack_bags(listed_bags(X)))  # a copy, which is scaled in place
        for _, some in bags.blocks():
            some.instances[:] = self.scaler_.transform(some.instances)
        return self._like(bags, bags.instances)

    def inverse_transform(self, X: BagsLike) -> list[Floats]:
        """Scaled bags, back in their own units."""
        check_is_fitted(self)
        bags = pack_bags(X)
        return self._like(bags, self.scaler_.inverse_transform(bags.instances))

    def _default(self, part: str) -> Any:
        return RangeScaler() if part == "scaler" else super()._default(part)

    def _like(self, bags: PackedBags, instances: Floats) -> list[Floats]:
        """``instances`` in the same bags, under the same names if each is the same feature."""
        names = bags.columns if _is_one_to_one(self.scaler_) else None
        return [named(bag, names, bags.patch) for bag in bags.split(instances)]


class RangeScaler(MinMaxScaler):
    """Min-max scaling, except that features which share a unit also share a range."""

    def fit(self, X: Floats, y: Any = None) -> Self:
        super().fit(X)
        self.shares_range_ = _have_one_unit(X[:: 1 + X.size // (16 * BLOCK)], self.data_range_ > 0)
        if self.shares_range_:
            # The widest few keep their own, since a column such as a length may be among them.
            shared = np.quantile(self.data_range_[self.data_range_ > 0], 0.98, method="lower")
            low, high = self.feature_range
            self.scale_ = (high - low) / np.maximum(self.data_range_, shared)
            self.min_ = low - self.data_min_ * self.scale_
        return self


def _have_one_unit(instances: Floats, varies: Mask) -> bool:
    """Whether these look like word counts or embeddings, rather than separate measurements."""
    n_zeros, n_ones = (instances == 0).sum(axis=0), (instances == 1).sum(axis=0)
    rare = varies & (n_zeros > len(instances) / 2)
    counted = rare & (n_zeros + n_ones < len(instances))  # a table's categories are rare too
    if rare.sum() > varies.sum() / 2 and counted.sum() >= _MANY_FEATURES:
        return True
    # Lengths may also be alike because one column is far from 0, so the instances must be spread.
    lengths = np.linalg.norm(instances, axis=1)
    reach = np.linalg.norm(instances - instances[0], axis=1).max()
    are_alike = np.ptp(lengths) < 0.01 * reach and reach > 0.1 * lengths.max()
    return bool(varies.sum() >= _MANY_FEATURES <= len(instances) and are_alike)


def _is_one_to_one(scaler: Any) -> bool:
    is_identity = isinstance(scaler, FunctionTransformer) and scaler.func is None
    return is_identity or isinstance(scaler, OneToOneFeatureMixin)


def _scale_tiny_features(scaler: Any, instances: Floats) -> None:
    """These scalers take a spread under about 2e-15 for a constant, whatever the feature's unit.

    So fit such features again in a unit near their own size. A power of two changes no digit.
    """
    if not isinstance(scaler, MinMaxScaler | MaxAbsScaler | RobustScaler) or scaler.scale_ is None:
        return
    if getattr(scaler, "shares_range_", False):
        return
    spread = np.ptp(instances, axis=0)
    if (tiny := (spread > 1e-290) & (spread < 1e-12)).any():
        units = np.ldexp(1.0, np.frexp(np.abs(instances[:, tiny]).max(axis=0))[1])
        again = clone(scaler).fit(instances[:, tiny] / units)
        if isinstance(scaler, MinMaxScaler):
            scaler.scale_[tiny], scaler.min_[tiny] = again.scale_ / units, again.min_
        else:
            scaler.scale_[tiny] = again.scale_ * units
