"""Each bag as one row: how similar its instances are to some landmarks."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import TransformerMixin
from sklearn.metrics import euclidean_distances
from sklearn.utils import check_random_state
from sklearn.utils.random import sample_without_replacement
from sklearn.utils.validation import check_is_fitted

from milcourse._checks import check_count, check_size
from milcourse._fitting import all_or_nothing
from milcourse.bags import BagsLike, Floats, PackedBags, check_scale, mean_row
from milcourse.kernels.gather import gather
from milcourse.multi.base import BagEstimator
from milcourse.multi.pooler import check_statistics
from milcourse.multi.rbf import rbf_blocks

_SAMPLE = 500  # instances, from which the landmarks' widths are found
_NEAREST_SHARE = 0.1
_SAME_POINT = 1e-9  # of the mean squared distance


class BagEmbedding(TransformerMixin, BagEstimator):
    """Turn each bag into one row of similarities. Any model can then follow.

    The landmarks are training instances, drawn at random. An instance at the distance d from one
    has the similarity exp(−d² / s). A tenth of the instances have a d² below that landmark's s,
    not counting its copies. No label is used, and the time is linear in the number of instances.

    Scale the features first, with `BagScaler`. For a linear model, put ``StandardScaler`` after.

    Parameters
    ----------
    n_landmarks : int
        The most landmarks. With fewer training instances, all of them are landmarks.
    statistics : sequence of "max", "mean", "root_mean" and "sum"
        Each gives a column for every landmark, from the similarities of the bag's instances.
        "max" notices a single witness, as MILES does, and "root_mean" a share of them, as the set
        kernel does. To predict a count, add "sum".
    random_state : int, RandomState or None
        Decides the landmarks.

    Attributes
    ----------
    landmarks_ : ndarray of shape (n_landmarks, n_features)
    squared_widths_ : ndarray of shape (n_landmarks,)
        The s of each landmark.

    See Also
    --------
    BagPooler : Rows of plain statistics.
    BagEnsemble : A classifier that has this embedding among its members.

    Examples
    --------
    >>> BagEmbedding(random_state=0).fit_transform([[[0], [1]], [[9]]]).shape
    (2, 6)
    """

    def __init__(
        self,
        n_landmarks: int = 1000,
        *,
        statistics: Sequence[str] = ("max", "root_mean"),
        random_state: Any = None,
    ) -> None:
        self.n_landmarks = n_landmarks
        self.statistics = statistics
        self.random_state = random_state

    @all_or_nothing
    def fit(self, X: BagsLike, y: ArrayLike | None = None) -> Self:
        """Choose the landmarks among the instances of ``X``. The labels are not used."""
        self._statistics = check_statistics(self.statistics, ("max", "mean", "root_mean", "sum"))
        bags, rng = self._pack_unlabeled(X), check_random_state(self.random_state)
        check_scale(bags)
        self.landmarks_ = _draw(bags, check_count("n_landmarks", self.n_landmarks), rng)
        self.squared_widths_ = _squared_widths(self.landmarks_, _draw(bags, _SAMPLE, rng))
        self._remember_features(bags)
        return self

    def transform(self, X: BagsLike) -> Floats:
        """A row for each bag."""
        bags = self._pack_queries(X)
        shape, owners = (len(bags), len(self.landmarks_)), bags.owners
        check_size("The embedding", *shape, copies=4 + len(self._statistics))
        highest, sums = np.zeros(shape), np.zeros(shape)
        for part, block in self._similarities(bags):
            gather(block, owners[part], highest, sums)
        means = sums / bags.sizes[:, None]
        columns = {"max": highest, "mean": means, "root_mean": np.sqrt(means), "sum": sums}
        return np.hstack([columns[name] for name in self._statistics])

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """The columns' names, such as "landmark 3 max"."""
        check_is_fitted(self)
        numbers = range(len(self.landmarks_))
        names = [f"landmark {at} {name}" for name in self._statistics for at in numbers]
        return np.array(names, dtype=object)

    def _similarities(self, bags: PackedBags) -> Iterator[tuple[slice, Floats]]:
        return rbf_blocks(bags.instances, self.landmarks_, 1 / self.squared_widths_)


def _draw(bags: PackedBags, most: int, rng: np.random.RandomState) -> Floats:
    """Some instances, which are the same in any order of the bags."""
    n_instances, order = len(bags.instances), np.argsort(bags.ranks, kind="stable")
    drawn = sample_without_replacement(n_instances, min(most, n_instances), random_state=rng)
    ends = bags.sizes[order].cumsum()
    places = np.searchsorted(ends, drawn, side="right")
    return bags.instances[bags.starts[order[places] + 1] - (ends[places] - drawn)]


def _squared_widths(landmarks: Floats, sample: Floats) -> Floats:
    center = mean_row(sample)  # or a large offset would cost digits
    squares = euclidean_distances(landmarks - center, sample - center, squared=True)
    squares.sort(axis=1)
    n_copies = np.count_nonzero(squares <= _SAME_POINT * squares.mean(), axis=1)
    places = n_copies + (_NEAREST_SHARE * (len(sample) - n_copies)).astype(np.intp)
    widths = np.ones(len(landmarks))  # where the sample has nothing but copies
    has_others = n_copies < len(sample)
    widths[has_others] = squares[has_others, places[has_others]]
    return widths
