"""Feature scaling for bags."""

from dataclasses import replace
from typing import Any, Self

from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import OneToOneFeatureMixin, TransformerMixin, clone
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.validation import check_is_fitted

from milcourse._fitting import all_or_nothing
from milcourse.bags import BagsLike, Floats, PackedBags, find_unusable, listed_bags, pack_bags
from milcourse.multi.base import BagEstimator
from milcourse.multi.range_scaler import RangeScaler, fit_tiny_features


class BagScaler(TransformerMixin, BagEstimator, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Fit one scaler on the instances of all bags, and apply it to each bag.

    Parameters
    ----------
    scaler : scikit-learn transformer or "passthrough", optional
        By default each feature is scaled to run from 0 to 1, however small its unit is. There are
        two exceptions, which set in gradually, so that like data is always scaled alike.

        - Counts share one scale, so that the rare ones are not magnified. There are counts if
          ten features that are not just 0 and 1 are 0 in half of the instances or more. Then any
          feature that is 0 in a tenth of them is a count. A measurement beside them keeps its own
          scale. If all instances have one length, as embeddings often do, all features share one.
        - A few wild cells do not set a feature's range. They are put just outside it, between -1
          and 2. A cell is wild at 30 times the width of the middle 98% away from that middle.

        Pass ``MinMaxScaler()`` for neither exception, or "passthrough" to change nothing.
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
        # Another scaler might change what it is given.
        bags = pack_bags(X, allow_sparse=not _is_one_to_one(scaler), copy=self.scaler is not None)
        self.scaler_ = scaler.fit(self._pack_unlabeled(bags).instances)
        if sparse.issparse(self.scaler_.transform(bags.instances[:1])):
            raise ValueError(
                f"{type(scaler).__name__} gives sparse features, but distances need dense ones. "
                "Follow it with TruncatedSVD, in a pipeline."
            )
        if not isinstance(scaler, RangeScaler):  # which has done this itself
            fit_tiny_features(self.scaler_, bags.instances)
        self._remember_features(bags)
        return self

    def transform(self, X: BagsLike) -> list[Floats]:
        """The bags, scaled."""
        return self._transformed(X).as_list()

    def _scaled(self, X: BagsLike) -> PackedBags:
        """`transform` for the library's own estimators, which then need not pack the bags again."""
        bags = self._transformed(X)
        is_usable = isinstance(self.scaler_, RangeScaler) and not find_unusable(bags.instances)
        return bags if is_usable else pack_bags(bags.as_list(), copy=False)

    def _transformed(self, X: BagsLike) -> PackedBags:
        check_is_fitted(self)
        if not _is_one_to_one(self.scaler_):
            bags = self._pack_queries(pack_bags(X, allow_sparse=True))
            return self._like(bags, self.scaler_.transform(bags.instances))
        bags = self._pack_queries(pack_bags(listed_bags(X)))  # a copy, which is scaled in place
        for _, some in bags.blocks():
            if isinstance(self.scaler_, RangeScaler):
                self.scaler_.scale_in_place(some.instances)
            else:
                some.instances[:] = self.scaler_.transform(some.instances)
        return self._like(bags, bags.instances)

    def inverse_transform(self, X: BagsLike) -> list[Floats]:
        """Scaled bags, back in their own units."""
        check_is_fitted(self)
        bags = pack_bags(X)
        return self._like(bags, self.scaler_.inverse_transform(bags.instances)).as_list()

    def _default(self, part: str) -> Any:
        return RangeScaler() if part == "scaler" else super()._default(part)

    def _like(self, bags: PackedBags, instances: Floats) -> PackedBags:
        """``instances`` in the same bags and groups. The names stay if the features do."""
        names = bags.columns if _is_one_to_one(self.scaler_) else None
        return replace(bags, instances=instances, columns=names)


def _is_one_to_one(scaler: Any) -> bool:
    is_identity = isinstance(scaler, FunctionTransformer) and scaler.func is None
    return is_identity or isinstance(scaler, OneToOneFeatureMixin)
