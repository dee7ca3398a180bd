"""The k-nearest-neighbour rule on bags."""

from typing import Any

import numpy as np

from milcourse._checks import check_count
from milcourse._docs import documented
from milcourse.bags import BagsLike, Floats, Indices
from milcourse.multi.neighbors import Distances, NeighborClassifier, check_at_most, neighborhoods


@documented
class BagKNN(NeighborClassifier):
    """Label a bag by the majority of its nearest training bags (Wang & Zucker 2000).

    Every bag tied with the k-th nearest is a neighbour too. A tied vote is negative.

    The paper has ``distance="minimal"`` and ``distance="maximal"``. Our rules for ties are the only
    addition.

    Parameters
    ----------
    n_neighbors : int
        k: how many of the nearest training bags vote.
    $distance
    $pos_label
    $n_jobs

    Attributes
    ----------
    classes_ : the two labels, sorted.
    pos_label_ : the positive one.

    See Also
    --------
    BayesianKNN : Learns what each count of positive neighbours means.
    CitationKNN : Also asks the bags that have the query as a neighbour.

    References
    ----------
    Wang and Zucker (2000). Solving the multiple-instance problem: a lazy learning approach. ICML,
    1119–1125.

    Examples
    --------
    >>> bags = [[[0], [5]], [[9], [5]], [[0]], [[9]]]
    >>> model = BagKNN(n_neighbors=1).fit(bags, [1, 1, 0, 0])
    >>> model.predict([[[20], [5.5]]]), model.witnesses([[[20], [5.5]]])
    (array([1]), array([1]))
    """

    def __init__(
        self,
        n_neighbors: int = 3,
        distance: str = "minimal",
        rank: int | None = None,
        pos_label: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.distance = distance
        self.rank = rank
        self.pos_label = pos_label
        self.n_jobs = n_jobs

    def neighbors(self, X: "BagsLike | None") -> list[Indices]:
        """For each bag, the positions of its neighbours among the training bags, nearest first."""
        self._check_ready()
        return self._distances(X, self.n_neighbors).nearest(self.n_neighbors)

    def _check_enough_bags(self, n_bags: int) -> None:
        check_at_most("n_neighbors", check_count("n_neighbors", self.n_neighbors), n_bags, n_bags)

    def _positive_share(self, X: "BagsLike | None") -> Floats:
        k = self.n_neighbors
        positives, totals = self._tally(self._distances(X, k), k)
        return positives / totals

    def _tally(self, distances: Distances, k: int) -> Indices:
        """For each bag, how many of its neighbours are positive; and how many it has."""

        def tally(block: Floats) -> Indices:
            near = neighborhoods(block, k)
            return np.column_stack([(near & self._positive).sum(axis=1), near.sum(axis=1)])

        return distances.per_row(tally).T
