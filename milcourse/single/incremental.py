"""What IB1, IB2 and IB3 share: learning one example at a time, and predicting from those kept."""

import copy
from abc import ABC, abstractmethod
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import type_of_target, unique_labels
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from milcourse._checks import check_size
from milcourse._fitting import all_or_nothing
from milcourse.bags import Floats, Indices
from milcourse.kernels.instance_based import Attributes, Decision, Store
from milcourse.single.encoding import Encoding, as_table
from milcourse.single.searching import find_votes

# A kernel cannot be interrupted, so each call compares about this many values: under a second.
_WORK_PER_CALL = 200_000_000
_MOST_ROWS_PER_CALL = 4096


class TrainingStep(NamedTuple):
    """What happened when one training example arrived. Rows are positions in the training data.

    Attributes
    ----------
    row : int
        The example.
    used : int or None
        The stored row that classified it. None if nothing was stored.
    guess : label or None
        The class of that row.
    distance : float
        The distance to that row, or NaN.
    at_random : bool
        Whether IB3 drew that row at random, because none was acceptable.
    stored : bool
        Whether the example was stored.
    dropped : ndarray of int
        The rows that IB3 dropped.
    model : estimator
        The learner as it stood after this step, ready to predict.
    """

    row: int
    used: int | None
    guess: Any
    distance: float
    at_random: bool
    stored: bool
    dropped: Indices
    model: Any


class IncrementalClassifier(ClassifierMixin, BaseEstimator, ABC):
    """A nearest-neighbour classifier that decides, example by example, what to store.

    Learning replaces arrays where it would have changed them, so a shallow copy is a snapshot.
    """

    def __init__(self, scale: bool = True, categorical: Any = None) -> None:
        self.scale = scale
        self.categorical = categorical

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Forget everything, then learn from the rows of ``X`` in the order given."""
        rows, labels = self._admit(X, y, None, first=True)
        if len(self.classes_) < 2:
            raise ValueError(
                f"y has one class only, {self.classes_.tolist()[0]!r}. Give examples of at least "
                "two classes, or use partial_fit if more are to come."
            )
        self._learn(rows, labels)
        self._warn_of_doubts()
        return self

    @all_or_nothing
    def partial_fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """Learn from more rows. Learning in pieces gives the same model as one `fit`.

        New classes and categories may appear at any time, so ``classes`` is optional. Row numbers
        count on from the earlier pieces. If the call fails, the model stays as it was.
        """
        self._learn(*self._admit(X, y, classes, first=not hasattr(self, "classes_")))
        self._warn_of_doubts()
        return self

    def trace(self, X: ArrayLike, y: ArrayLike) -> list[TrainingStep]:
        """Each step that `fit` would take. This estimator is left as it is.

        Every step holds its own model, so this is for hundreds of rows, not for millions.
        """
        model = copy.copy(self)
        rows, labels = model._admit(X, y, None, first=True)
        check_size("The trace", len(rows), len(rows), rows.shape[1] + 4)
        steps = []
        for row in range(len(rows)):
            before, model = model._store.rows, copy.copy(model)
            decision = model._learn(rows[row : row + 1], labels[row : row + 1])
            after, guessed = model._store.rows, decision.row >= 0
            steps.append(
                TrainingStep(
                    row=row,
                    used=decision.row if guessed else None,
                    guess=model.classes_.tolist()[decision.label] if guessed else None,
                    distance=decision.distance,
                    at_random=decision.at_random,
                    stored=row in after,
                    dropped=np.setdiff1d(before, after, assume_unique=True),
                    model=model,
                )
            )
        return steps

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class of the nearest kept instance, for each row.

        Equally near instances vote. Of classes with equal votes, the one with the earliest voter
        wins.
        """
        winners = self._classify(X)[1]
        return self.classes_[winners]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each class's share of the nearest kept instances, of shape (n_rows, n_classes).

        This is 0 or 1 unless several are equally near. A tie is nudged towards its winner.
        """
        votes, winners = self._classify(X)
        tied = np.flatnonzero((votes == votes.max(axis=1, keepdims=True)).sum(axis=1) > 1)
        shares = votes / votes.sum(axis=1, keepdims=True)
        shares[tied, winners[tied]] += 1e-12
        return shares / shares.sum(axis=1, keepdims=True)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    @abstractmethod
    def _run(self, rows: Floats, labels: Indices, store: Store, size: int) -> tuple[int, Decision]:
        """Run the kernel, which changes ``store``, the ranges and the class counts in place."""

    def _select(self) -> Store:
        """The stored instances that predict."""
        return self._store

    def _warn_of_doubts(self) -> None:
        """Called once at the end of a fit."""

    def _start(self, table: Any) -> None:
        if not isinstance(self.scale, bool | np.bool_):
            raise ValueError(f"scale must be True or False, not {self.scale!r}.")
        n = table.shape[1]
        self._encoding = Encoding.of(table, self.categorical)
        self.is_categorical_ = self._encoding.mask(n)
        self._attributes = Attributes(
            self.is_categorical_, np.full(n, np.inf), np.full(n, -np.inf), bool(self.scale)
        )
        self._store = Store(np.empty((n, 0)), *np.empty((4, 0), np.intp))

    def _admit(
        self, X: ArrayLike, y: ArrayLike, classes: Any, *, first: bool
    ) -> tuple[Floats, Indices]:
        """Check new examples, take note of new classes and categories, and number both."""
        table = as_table(X)
        validate_data(self, table, y, reset=first, skip_check_array=True)
        labels = _check_labels(y, len(table))
        if first:
            self._start(table)
            self.classes_, self.class_count_ = labels[:0], np.zeros(0, np.intp)
        if classes is not None:
            classes = _check_labels(classes, np.size(classes))
            if strangers := [label for label in np.unique(labels).tolist() if label not in classes]:
                raise ValueError(f"y has {strangers[0]!r}, which is not in classes. Add it there.")
        self._add_classes(np.unique(labels if classes is None else classes))
        self._encoding = self._encoding.extended(table)
        return self._encoding.encode(table), np.searchsorted(self.classes_, labels)

    def _add_classes(self, classes: NDArray[Any]) -> None:
        if len(self.classes_):
            unique_labels(self.classes_, classes)  # refuses a mix of text and numbers
        known, self.classes_ = self.classes_, np.union1d(self.classes_, classes)
        moved_to = np.searchsorted(self.classes_, known)
        counts = np.zeros(len(self.classes_), np.intp)
        counts[moved_to] = self.class_count_
        self.class_count_ = counts
        self._store = self._store._replace(labels=moved_to[self._store.labels])

    def _rows_per_call(self, n_stored: int) -> int:
        per_row = (n_stored + _MOST_ROWS_PER_CALL) * (self.n_features_in_ + 4)
        return min(max(_WORK_PER_CALL // per_row, 1), _MOST_ROWS_PER_CALL)

    def _learn(self, rows: Floats, labels: Indices) -> Decision:
        """Learn from encoded examples, and return the decision on the last of them."""
        self._attributes = copy.deepcopy(self._attributes)
        self.class_count_ = self.class_count_.copy()
        store, size = self._store, len(self._store.rows)
        while len(rows):
            n = min(self._rows_per_call(size), len(rows))
            if size + n > len(store.rows):  # always at first, so the old store does not change
                room = max(n, min(size // 2, len(rows)))
                check_size("The store", size + room, rows.shape[1], copies=3, besides=rows.nbytes)
                store = Store(*(_with_room(part[..., :size], room) for part in store))
            size, decision = self._run(rows[:n], labels[:n], store, size)
            rows, labels = rows[n:], labels[n:]
        self._store = store.take(slice(size))
        self._kept = self._select()
        self.kept_ = self._kept.rows.copy()
        return decision

    def _classify(self, X: ArrayLike) -> tuple[Indices, Indices]:
        check_is_fitted(self)
        table = as_table(X)
        validate_data(self, table, reset=False, skip_check_array=True)
        rows = self._encoding.encode(table)
        check_size("The votes", len(rows), len(self.classes_))
        # The class counts decide only if IB3 has just dropped its last instance.
        votes = np.tile(self.class_count_, (len(rows), 1))
        winners = np.full(len(rows), self.class_count_.argmax())
        if len(self._kept.rows):
            find_votes(rows, self._kept, self._attributes, votes, winners)
        return votes, winners


def _with_room(array: NDArray[Any], n_more: int) -> NDArray[Any]:
    roomy = np.empty((*array.shape[:-1], array.shape[-1] + n_more), array.dtype)
    roomy[..., : array.shape[-1]] = array
    return roomy


def _check_labels(y: ArrayLike, n_rows: int) -> NDArray[Any]:
    labels = column_or_1d(y, warn=True)
    if len(labels) != n_rows:
        raise ValueError(f"X has {n_rows} rows but y has {len(labels)}. Give one label per row.")
    if (missing := pd.isna(labels) | (labels.dtype.kind == "f" and np.isinf(labels))).any():
        raise ValueError(
            f"The label of row {missing.argmax()} is missing, NaN or infinite. Leave that row out."
        )
    if labels.dtype == object:
        texts = [isinstance(label, str) for label in labels]
        if any(texts) and not all(texts):
            raise ValueError("y mixes text and numbers. Use one kind of label.")
        labels = labels if all(texts) else np.array(labels.tolist())
    if labels.dtype.kind in "biuUO":
        return labels
    if (kind := type_of_target(labels)) not in ("binary", "multiclass"):
        raise ValueError(f"Unknown label type: {kind}. Use whole numbers or text for the classes.")
    return labels
