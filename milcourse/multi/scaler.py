"""Feature scaling for bags."""

from typing import Any, Self

from numpy.typing import ArrayLike
from sklearn.base import TransformerMixin, clone
from sklearn.preprocessing import MinMaxScaler
from sklearn.utils.validation import check_is_fitted

from milcourse.bags import BagsLike, Floats, pack_bags
from milcourse.multi.base import BagEstimator


class BagScaler(TransformerMixin, BagEstimator, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Fit one scaler on the instances of all bags, and apply it to each bag.

    Parameters
    ----------
    scaler : scikit-learn transformer, optional
        Min-max scaling by default.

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

    def fit(self, X: BagsLike, y: ArrayLike | None = None) -> Self:
        """Learn the scaling from the bags ``X``. The labels are not used."""
        bags = pack_bags(X)
        scaler = MinMaxScaler() if self.scaler is None else clone(self.scaler)
        self.scaler_ = scaler.fit(bags.instances)
        self._remember_features(bags)
        return self

    def transform(self, X: BagsLike) -> list[Floats]:
        """The bags, scaled."""
        bags = self._pack_queries(X)
        return bags.split(self.scaler_.transform(bags.instances))

    def inverse_transform(self, X: BagsLike) -> list[Floats]:
        """Scaled bags, back in their own units."""
        check_is_fitted(self)
        bags = pack_bags(X)
        return bags.split(self.scaler_.inverse_transform(bags.instances))
