"""Bayesian-KNN: learn what each count of positive neighbours means."""

from typing import Any

import numpy as np

from milcourse._checks import check_count
from milcourse._docs import documented
from milcourse.bags import BagsLike, Floats, Indices
from milcourse.multi.knn import BagKNN
from milcourse.multi.neighbors import Distances, check_at_most, neighborhoods


@documented
class BayesianKNN(BagKNN):
    """Label a bag like the training bags with as many positive neighbours (Wang & Zucker 2000).

    A bag's *count* is the number of positives among its k neighbours; with ties, the floor of k
    times their positive share. Training tabulates the classes of the training bags by their own
    counts. A query gets the majority of its row, which maximises P(count | class) P(class), or the
    plain vote if that row is empty. A tie is negative.

    The paper's figures on Musk come from ``BayesianKNN(2)``.

    Parameters
    ----------
    n_neighbors : int
        k: how many of the nearest training bags are counted.
    $distance
    $pos_label
    $n_jobs

    Attributes
    ----------
    count_table_ : ndarray of shape (n_neighbors + 1, 2)
        Row ``c`` holds how many training bags have count ``c``, in the order of ``classes_``.

    See Also
    --------
    BagKNN : The majority of the nearest bags.
    CitationKNN : Also asks the bags that have the query as a neighbour.

    References
    ----------
    Wang and Zucker (2000). Solving the multiple-instance problem: a lazy learning approach. ICML,
    1119–1125.

    Examples
    --------
    >>> bags = [[[0]], [[1]], [[10]], [[11]], [[13]]]
    >>> BayesianKNN(n_neighbors=1).fit(bags, [1, 1, 0, 0, 1]).count_table_
    array([[2, 1],
           [0, 2]])
    """

    def __init__(
        self,
        n_neighbors: int = 2,
        distance: str = "minimal",
        rank: int | None = None,
        pos_label: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        super().__init__(n_neighbors, distance, rank, pos_label, n_jobs)

    def counts(self, X: "BagsLike | None") -> Indices:
        """For each bag, its count of positive neighbours: its row in ``count_table_``."""
        self._check_ready()
        k = self.n_neighbors
        return self._count(*self._tally(self._distances(X, k), k))

    def _check_enough_bags(self, n_bags: int) -> None:
        k = check_count("n_neighbors", self.n_neighbors)
        check_at_most("n_neighbors", k, n_bags - 1, n_bags)  # each training bag needs k others

    def _count(self, positives: Indices, totals: Indices) -> Indices:
        return self.n_neighbors * positives // totals

    def _fit_neighbors(self) -> None:
        k = self.n_neighbors
        counts = self._count(*self._tally(self._between_training_bags(k), k))
        self.count_table_ = np.zeros((k + 1, 2), dtype=np.intp)
        np.add.at(self.count_table_, (counts, self._class_columns()), 1)

    def _class_columns(self) -> Indices:
        return (self._positive == self._positive_column).astype(np.intp)

    def _positive_share(self, X: "BagsLike | None") -> Floats:
        distances = self._distances(X, self.n_neighbors + (X is None))
        positives, n_near = self._tally(distances, self.n_neighbors)
        counts = self._count(positives, n_near)
        rows = self.count_table_[counts]
        if X is None:
            rows += self._changes_without_each_bag(distances, counts)
        plain_vote, totals = positives / n_near, rows.sum(axis=1)
        return np.divide(rows[:, self._positive_column], totals, out=plain_vote, where=totals > 0)

    def _changes_without_each_bag(self, distances: Distances, counts: Indices) -> Indices:
        """What leaving each bag out does to its own row of the table.

        It goes, and the bags whose neighbour it was may leave that row or join it.
        """
        k, columns = self.n_neighbors, self._class_columns()
        changes = -np.eye(2, dtype=np.intp)[columns]
        # A bag that loses a neighbour is left with its k + 1 nearest, less that one.
        positives, totals = self._tally(distances, k + 1)
        for part, block in distances.blocks():
            moved, left_out = np.nonzero(neighborhoods(block, k))
            moved += part.start
            after = self._count(positives[moved] - self._positive[left_out], totals[moved] - 1)
            is_there, was_there = after == counts[left_out], counts[moved] == counts[left_out]
            np.add.at(changes, (left_out, columns[moved]), is_there.astype(np.intp) - was_there)
        return changes
