"""Voting subclassifiers: three tiny 1-NN groups that err in different places."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_consistent_length, check_random_state, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from milcourse._checks import check_count
from milcourse._fitting import all_or_nothing
from milcourse.bags import Floats, Indices
from milcourse.single.voting_groups import (
    Codes,
    Emphasis,
    Group,
    Rows,
    Selector,
    check_values,
    chunks,
)

# The weight that the second group gives to the first's errors, and that the third gives to the
# rows on which those two disagree.
_SHARE_OF_ERRORS = 0.5
_SHARE_OF_DISAGREEMENTS = 0.99
# Far smaller than the gap between two vote shares.
_TIE_NUDGE = 1e-12


class VotingSubclassifiers(ClassifierMixin, BaseEstimator):
    """Three very small groups of training examples, each a 1-NN classifier, that vote.

    If the first two groups agree, that is the answer. The third is asked only when they disagree,
    and then it decides. So with more than two classes, **a three-way tie goes to the third group**,
    which was chosen for just those rows. Within a group, distance is Euclidean, and the earliest of
    several equally near members answers.

    This is a reconstruction. Three small groups that err in different regions, the third as the
    tie-breaker, and a selection in linear time are Kubat and Cooperson's (2000). The procedure that
    selects them is ours: see the notes.

    Parameters
    ----------
    group_size : int, optional
        The most examples in one group. The default is twice the number of classes, and the least
        is the number of classes.
    random_state : int, RandomState or None
        Decides which candidates are tried.
    n_candidates : int, default=50
        How many rows are sampled and tried at each step of the selection.
    groups : three sequences of int, optional
        Row numbers in the training data, to use as the groups. Nothing is selected then.

    Attributes
    ----------
    groups_ : list of three ndarrays
        Each group's row numbers in the training data. A row can be in more than one group.
    kept_ : ndarray
        The row numbers that are in any group, sorted. The model stores these rows and no others.
    classes_, n_features_in_, feature_names_in_
        As in scikit-learn.

    Notes
    -----
    A group starts with one random example of each class, and swaps each in turn for the best
    candidate from its class. Then the best candidate of any class joins, for as long as that lowers
    the weighted training error and there is room. The first group weights all rows equally. The
    second gives half of the weight to the first's errors. The third gives 99% of it to the rows on
    which the first two disagree. Where there are no such rows, the weights are equal.

    Selection makes at most ``3 * group_size + 3`` passes over ``X``, a chunk at a time. An array of
    any numeric type, such as ``np.load(path, mmap_mode="r")``, is never copied whole, and fitting
    needs only a few numbers of memory for each row. Features are used as they are. A scaler in a
    ``Pipeline`` does copy the data, so scale a file that is too large for memory beforehand.

    See Also
    --------
    IB2 : Stores only the examples that it gets wrong.
    IB3 : Also drops the examples that predict badly.

    References
    ----------
    Kubat and Cooperson (2000). Voting nearest-neighbor subclassifiers. *ICML*, 503-510.

    Examples
    --------
    Each of these groups puts the boundary in a different place, and the vote takes the middle one.

    >>> X, y = [[0], [1], [2], [3], [4], [5]], [0, 0, 0, 1, 1, 1]
    >>> model = VotingSubclassifiers(groups=[[0, 3], [2, 5], [1, 4]]).fit(X, y)
    >>> model.error_sets(X, y)[:2]
    [array([2]), array([3])]
    >>> model.predict(X)
    array([0, 0, 0, 1, 1, 1])
    >>> VotingSubclassifiers(random_state=0).fit(X, y).score(X, y)
    1.0
    """

    def __init__(
        self,
        group_size: int | None = None,
        random_state: int | np.random.RandomState | None = None,
        *,
        n_candidates: int = 50,
        groups: Sequence[ArrayLike] | None = None,
    ) -> None:
        self.group_size = group_size
        self.random_state = random_state
        self.n_candidates = n_candidates
        self.groups = groups

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Choose the groups from X, of shape (n_rows, n_features), with one label for each row."""
        rows, labels = validate_data(self, X, y, ensure_all_finite=False)
        check_values(rows)
        codes = self._learn_classes(labels)
        if self.groups is None:
            self.groups_ = self._select(rows, codes)
        else:
            self.groups_ = _checked_groups(self.groups, len(rows))
        self.kept_ = np.unique(np.concatenate(self.groups_))
        self._groups = [Group.of(rows, codes, members) for members in self.groups_]
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """A label for each row."""
        rows = self._queries(X)
        first, second, third = self._groups
        codes = np.empty(len(rows), first.codes.dtype)
        for at, chunk in chunks(rows):
            answers = first.classify(chunk)
            disputed = answers != second.classify(chunk)
            answers[disputed] = third.classify(chunk[disputed])
            codes[at] = answers
        return self.classes_[codes]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each class's share of the three votes, as (n_rows, n_classes).

        This asks all three groups. A three-way tie is nudged towards the third's answer.
        """
        first, second, third = answers = self._answers(X)
        shares = np.zeros((len(first), len(self.classes_)))
        for codes in answers:
            shares[np.arange(len(codes)), codes] += 1
        tied = np.flatnonzero((first != second) & (first != third) & (second != third))
        for codes, nudge in zip(answers, (-_TIE_NUDGE, -_TIE_NUDGE, 2 * _TIE_NUDGE), strict=True):
            shares[tied, codes[tied]] += nudge
        return shares / 3

    def group_predictions(self, X: ArrayLike) -> NDArray[Any]:
        """The label that each group gives to each row, as (n_rows, 3)."""
        answers = np.column_stack(self._answers(X))
        return self.classes_[answers]

    def error_sets(self, X: ArrayLike, y: ArrayLike) -> list[Indices]:
        """E₁, E₂ and E₃: for each group, the sorted numbers of the rows of X that it gets wrong.

        The vote is right on every row that lies in fewer than two of them. With two classes, it is
        wrong on all the others.
        """
        answers, labels = self._answers(X), column_or_1d(y)
        check_consistent_length(answers[0], labels)
        return [np.flatnonzero(self.classes_[codes] != labels) for codes in answers]

    def _learn_classes(self, labels: NDArray[Any]) -> Codes:
        check_classification_targets(labels)
        self.classes_ = np.unique(labels)
        if len(self.classes_) < 2:
            raise ValueError(
                f"y has one class only ({self.classes_[0]}). A vote needs examples of at least two."
            )
        return np.searchsorted(self.classes_, labels).astype(np.min_scalar_type(len(self.classes_)))

    def _select(self, X: Rows, codes: Codes) -> list[Indices]:
        n_classes = len(self.classes_)
        size = 2 * n_classes if self.group_size is None else self.group_size
        if check_count("group_size", size) < n_classes:
            raise ValueError(
                f"group_size is {size}, but a group needs an example of each of the {n_classes} "
                f"classes. Raise it to {n_classes} or more."
            )
        n_candidates = check_count("n_candidates", self.n_candidates)
        rng = check_random_state(self.random_state)
        select = Selector(X, codes, n_classes, size, n_candidates, rng).select

        first = select(Emphasis(np.zeros(len(X), dtype=bool), 0))
        first_answers = Group.of(X, codes, first).classify(X)
        second = select(Emphasis(first_answers != codes, _SHARE_OF_ERRORS))
        disputed = first_answers != Group.of(X, codes, second).classify(X)
        return [first, second, select(Emphasis(disputed, _SHARE_OF_DISAGREEMENTS))]

    def _queries(self, X: ArrayLike) -> Rows:
        check_is_fitted(self)
        rows = validate_data(self, X, reset=False, ensure_all_finite=False)
        check_values(rows)
        return rows

    def _answers(self, X: ArrayLike) -> list[Codes]:
        rows = self._queries(X)
        return [group.classify(rows) for group in self._groups]

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_groups")


def _checked_groups(groups: Sequence[ArrayLike], n_rows: int) -> list[Indices]:
    if not hasattr(groups, "__len__") or len(groups) != 3:
        raise ValueError(f"groups must be three lists of row numbers, not {groups!r}.")
    arrays = [np.asarray(members) for members in groups]
    for at, rows in enumerate(arrays):
        listed = rows.ndim == 1 and rows.size > 0 and rows.dtype.kind in "iu"
        if not listed or rows.min() < 0 or rows.max() >= n_rows:
            raise ValueError(
                f"groups[{at}] must list one or more row numbers from 0 to {n_rows - 1}, "
                f"not {groups[at]!r}."
            )
    return [rows.astype(np.intp) for rows in arrays]
