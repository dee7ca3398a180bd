"""Citation-KNN: the bags that a query is near to vote, and so do the bags that find it near."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from milcourse._checks import check_count
from milcourse._docs import documented
from milcourse.bags import BagsLike, Floats, Indices, Mask
from milcourse.multi.neighbors import (
    NeighborClassifier,
    check_at_most,
    kth_smallest,
    nearest_first,
    neighborhoods,
)


@documented
class CitationKNN(NeighborClassifier):
    """Label a bag by the vote of its references and its citers (Wang & Zucker 2000).

    A bag that is both votes twice. A tied vote is negative, and so is no vote at all.

    The paper's figures come from ``CitationKNN(3, 5)`` on Musk1, and ``CitationKNN(2, 4)`` on
    Musk2.

    Parameters
    ----------
    n_references : int
        R. The references are the R nearest training bags, and any tied with the last of them.
    citer_rank : int
        C. A training bag cites the query if fewer than C other training bags are strictly nearer
        to it than the query is. R or C may be 0, but not both.
    $distance
    $pos_label
    $n_jobs

    Attributes
    ----------
    citation_radii_ : ndarray of shape (n_bags,)
        Each training bag cites the queries within this distance of it.

    See Also
    --------
    BagKNN : The majority of the nearest bags.
    BayesianKNN : Learns what each count of positive neighbours means.

    References
    ----------
    Wang and Zucker (2000). Solving the multiple-instance problem: a lazy learning approach. ICML,
    1119–1125.

    Examples
    --------
    >>> bags = [[[0]], [[-2]], [[1]], [[12]], [[5]], [[20]]]
    >>> model = CitationKNN(n_references=2, citer_rank=2).fit(bags, [1, 1, 1, 0, 0, 0])
    >>> model.references(None)[0], model.citers(None)[0]
    (array([2, 1]), array([2, 1, 4]))
    """

    def __init__(
        self,
        n_references: int = 2,
        citer_rank: int = 4,
        distance: str = "minimal",
        rank: int | None = None,
        pos_label: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_references = n_references
        self.citer_rank = citer_rank
        self.distance = distance
        self.rank = rank
        self.pos_label = pos_label
        self.n_jobs = n_jobs

    def references(self, X: "BagsLike | None") -> list[Indices]:
        """For each bag, the positions of its references among the training bags, nearest first."""
        self._check_ready()
        return self._distances(X, self.n_references).nearest(self.n_references)

    def citers(self, X: "BagsLike | None") -> list[Indices]:
        """For each bag, the positions of the training bags that cite it, nearest first."""
        self._check_ready()
        return [row for block, cited in self._citations(X) for row in nearest_first(cited, block)]

    def _check_enough_bags(self, n_bags: int) -> None:
        for name, value in ("n_references", self.n_references), ("citer_rank", self.citer_rank):
            check_at_most(name, check_count(name, value, least=0), n_bags, n_bags)
        if self.n_references == self.citer_rank == 0:
            raise ValueError("n_references and citer_rank are both 0, so no bag would vote.")

    def _fit_neighbors(self) -> None:
        self.citation_radii_ = np.full(len(self._positive), -np.inf)
        if rank := self.citer_rank:
            distances = self._between_training_bags(rank)
            self.citation_radii_ = distances.per_row(lambda block: kth_smallest(block, rank))

    def _citations(self, X: "BagsLike | None") -> Iterator[tuple[Floats, Mask]]:
        """A few queries at a time: their distances to the training bags, and which cite them."""
        radii, rank = self.citation_radii_, self.citer_rank
        if X is not None or not rank:
            for _, block in self._distances(X, max(self.n_references, 1), radii).blocks():
                yield block, block <= radii
            return
        # If the bag left out was within a radius, that radius reaches one bag further.
        distances = self._distances(None, max(self.n_references, rank + 1))
        further = distances.per_row(lambda block: kth_smallest(block, rank + 1))
        back = replace(distances, matrix=distances.matrix.T)
        for part, block in distances.blocks():
            yield block, block <= np.where(radii >= back.rows(part), further, radii)

    def _positive_share(self, X: "BagsLike | None") -> Floats:
        shares = []
        for block, cited in self._citations(X):
            votes = neighborhoods(block, self.n_references).astype(np.int8) + cited
            positives, totals = votes[:, self._positive].sum(axis=1), votes.sum(axis=1)
            no_votes = np.full(len(votes), 0.5)
            shares.append(np.divide(positives, totals, out=no_votes, where=totals > 0))
        return np.concatenate(shares)
