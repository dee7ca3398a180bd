"""What the three k-NN methods on bags share: distances, neighbourhoods and witnesses."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from milcourse._checks import check_choice
from milcourse._fitting import all_or_nothing
from milcourse.bags import (
    BagsLike,
    Floats,
    Indices,
    Mask,
    PackedBags,
    as_distances,
    check_scale,
)
from milcourse.distances import (
    KINDS,
    bag_distances,
    check_kind,
    distances_from_rows,
    minimal_distances_to_nearest,
)
from milcourse.multi.base import BagClassifier

_BLOCK = 2**16  # distances


@dataclass(frozen=True)
class Distances:
    """From queries to the training bags, to be taken a few rows at a time.

    With ``leave_one_out``, the queries are the training bags, and each is infinitely far from
    itself: it is left out by index, not by being at 0.
    """

    matrix: Floats
    leave_one_out: bool

    def rows(self, part: slice) -> Floats:
        block = self.matrix[part].copy()
        if self.leave_one_out:
            np.fill_diagonal(block[:, part], np.inf)
        return block

    def blocks(self) -> Iterator[tuple[slice, Floats]]:
        step = 1 + _BLOCK // self.matrix.shape[1]
        for start in range(0, len(self.matrix), step):  # gen_batches outlasts a small prediction
            part = slice(start, start + step)
            yield part, self.rows(part)

    def per_row(self, function: Callable[[Floats], NDArray[Any]]) -> NDArray[Any]:
        return np.concatenate([function(block) for _, block in self.blocks()])

    def nearest(self, k: int) -> list[Indices]:
        blocks = (nearest_first(neighborhoods(block, k), block) for _, block in self.blocks())
        return [row for block in blocks for row in block]


def kth_smallest(distances: Floats, k: int) -> Floats:
    """The k-th smallest value of each row; infinite if the rows are shorter than that."""
    if k > distances.shape[1]:
        return np.full(len(distances), np.inf)
    return np.partition(distances, k - 1, axis=1)[:, k - 1].copy()  # a view would hold it all


def neighborhoods(distances: Floats, k: int) -> Mask:
    """For each row, its k nearest columns and every column tied with the k-th."""
    if k == 0:
        return np.zeros(distances.shape, dtype=bool)
    return distances <= kth_smallest(distances, k)[:, None]


def nearest_first(chosen: Mask, distances: Floats) -> list[Indices]:
    """The chosen columns of each row, nearest first."""
    return [
        np.flatnonzero(mask)[np.argsort(row[mask], kind="stable")]
        for mask, row in zip(chosen, distances, strict=True)
    ]


class NeighborClassifier(BagClassifier):
    """A subclass says how many bags it needs, and turns distances into a positive share."""

    _matrix: Any
    distance: str
    rank: int | None
    n_jobs: int | None

    def _check_enough_bags(self, n_bags: int) -> None:
        raise NotImplementedError

    def _fit_neighbors(self) -> None:
        """Learn whatever the method needs beyond the stored bags."""

    def _positive_share(self, X: "BagsLike | None") -> Floats:
        raise NotImplementedError

    @all_or_nothing
    def fit(self, X: BagsLike, y: ArrayLike) -> Self:
        """Store the bags ``X`` and their labels ``y``.

        With ``distance="precomputed"``, ``X`` is the square matrix of distances between them.
        """
        check_choice("distance", self.distance, (*KINDS, "precomputed"))
        bags, matrix = None, None
        if self.distance == "precomputed":
            matrix = _as_distances(X).copy()
            n_bags = len(matrix)
            if matrix.shape[1] != n_bags:
                raise ValueError(
                    f"Precomputed training distances must be square, not {matrix.shape}."
                )
        else:
            check_kind(self.distance, self.rank)
            bags = self._pack_training(X)
            check_scale(bags)
            n_bags = len(bags)
        self._positive = self._learn_labels(y, n_bags)
        self._check_enough_bags(n_bags)
        self._bags, self._matrix = bags, matrix
        if bags is None:
            self.n_features_in_ = n_bags
            self.__dict__.pop("feature_names_in_", None)
        else:
            self._remember_features(bags)
        self._fit_neighbors()
        return self

    def predict(self, X: "BagsLike | None") -> NDArray[Any]:
        """A label for each bag. A tied vote is negative.

        ``X=None`` gives leave-one-out predictions: each training bag as if the model had been
        fitted without it. With ``distance="precomputed"``, ``X`` is (n_queries, n_training_bags).
        """
        self._check_ready()
        return self._as_labels(self._positive_share(X) > 0.5)

    def predict_proba(self, X: "BagsLike | None") -> Floats:
        """Vote shares, in the order of ``classes_``. A tie is nudged towards the negative class."""
        self._check_ready()
        return self._as_probabilities(self._positive_share(X))

    def instance_scores(self, bags: BagsLike) -> list[Floats]:
        """For each bag, how much nearer each row is to a positive training bag than to a negative.

        The bags must be scaled as in training: `milcourse.instance_scores` takes a whole pipeline,
        and does that for you.
        """
        check_is_fitted(self)
        if self._bags is None:
            raise ValueError(
                "Witnesses need instances, which precomputed distances do not have. "
                "Fit on the bags themselves."
            )
        queries = self._pack_queries(bags)
        in_order = self._bags.take(np.argsort(self._positive, kind="stable"))
        n_negative = int(np.sum(~self._positive))
        by_class = PackedBags(in_order.instances, in_order.starts[[0, n_negative, -1]])
        nearest = distances_from_rows(queries, by_class, self.n_jobs)
        return queries.split(nearest[:, 0] - nearest[:, 1])

    def _between_training_bags(self, k: int) -> Distances:
        """Exact between two bags if either is among the other's ``k`` nearest."""
        matrix = self._matrix if self._bags is None else self._measure(self._bags, k + 1, 0)
        return Distances(matrix, leave_one_out=True)

    def _distances(self, X: "BagsLike | None", k: int, radii: Floats | float = 0) -> Distances:
        """Exact for each query's ``k`` nearest, and within each training bag's radius."""
        n_bags = len(self._positive)
        if X is None:
            try:
                self._check_enough_bags(n_bags - 1)
            except ValueError as error:
                raise ValueError(f"With one bag left out, {error}") from None
            return self._between_training_bags(k)
        if self._bags is not None:
            return Distances(self._measure(self._pack_queries(X), k, radii), leave_one_out=False)
        distances = _as_distances(X)
        if distances.shape[1] != n_bags:
            raise ValueError(
                f"Precomputed distances need one column for each of the {n_bags} training bags, "
                f"but have {distances.shape[1]}."
            )
        return Distances(distances, leave_one_out=False)

    def _check_ready(self) -> None:
        check_is_fitted(self)
        self._check_enough_bags(len(self._positive))  # a setting that a refit refused is still set

    def _measure(self, queries: PackedBags, k: int, radii: Floats | float) -> Floats:
        assert self._bags is not None
        if self.distance == "minimal":
            return minimal_distances_to_nearest(queries, self._bags, k, radii, self.n_jobs)
        return bag_distances(
            queries, self._bags, kind=self.distance, rank=self.rank, n_jobs=self.n_jobs
        )

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_bags")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        precomputed = self.distance == "precomputed"
        tags.input_tags.pairwise = tags.input_tags.two_d_array = precomputed
        tags.input_tags.three_d_array = not precomputed
        return tags


def _as_distances(X: Any) -> Floats:
    return as_distances(
        X,
        'With distance="precomputed", pass a 2-D matrix of distances, such as '
        "bag_distances(bags), in place of the bags.",
    )


def check_at_most(name: str, value: int, most: int, n_bags: int) -> None:
    """Refuse more neighbours than the training bags can supply."""
    if value > most:
        raise ValueError(
            f"{name}={value} is too many for {n_bags} training bags. "
            f"Use at most {most}, or more bags."
        )
