"""Small 1-NN groups: their answers, and their greedy selection, a chunk of rows at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from milcourse.bags import Floats, Indices, Mask, find_unusable
from milcourse.kernels.pairwise import instance_matrix

# Rows of any numeric type and memory layout, perhaps on disk.
Rows = NDArray[Any]
# Classes, numbered from 0 in the narrowest type that holds them.
Codes = NDArray[np.unsignedinteger[Any]]

_CHUNK_ROWS = 2048
_CHUNK_NUMBERS = 2**17


def chunks(X: Rows) -> Iterator[tuple[slice, Floats]]:
    """Where each chunk lies, and a float64 copy of it. This is the only way that X is scanned."""
    step = max(1, min(_CHUNK_ROWS, _CHUNK_NUMBERS // X.shape[1]))
    for start in range(0, len(X), step):
        rows = slice(start, start + step)
        yield rows, _for_kernels(X[rows])


def _for_kernels(rows: Rows) -> Floats:
    # Always a copy, since a read-only view would make Numba compile a second version.
    return np.array(rows, dtype=np.float64, order="C")


def check_values(X: Rows) -> None:
    """Refuse NaN, infinity and values so large that a sum of squares could overflow."""
    for rows, chunk in chunks(X):
        if unusable := find_unusable(chunk):
            row, column, remedy = unusable
            raise ValueError(
                f"X has {chunk[row, column]:g} at row {rows.start + row}, column {column}. {remedy}"
            )


class Group(NamedTuple):
    """Some examples, held in memory."""

    examples: Floats
    codes: Codes

    @classmethod
    def of(cls, X: Rows, codes: Codes, members: Indices) -> "Group":
        return cls(_for_kernels(X[members]), codes[members])

    def distances(self, chunk: Floats) -> Floats:
        """From each example to each row, as (n_examples, n_rows)."""
        one_row_bags = self.examples, np.arange(len(self.examples) + 1)
        return instance_matrix(chunk, one_row_bags, n_jobs=1).T

    def classify(self, X: Rows) -> Codes:
        """The class of each row's nearest example: the earliest, if several are equally near."""
        answers = np.empty(len(X), self.codes.dtype)
        for rows, chunk in chunks(X):
            answers[rows] = self.codes[self.distances(chunk).argmin(axis=0)]
        return answers


class Emphasis(NamedTuple):
    """Weights on the rows: the ``hard`` ones split ``share`` of the total, and the others the rest.

    With only two weights, errors can be counted in whole numbers. So no rounding of a long sum
    decides between two candidates, and the size of a chunk makes no difference.
    """

    hard: Mask
    share: float

    def weigh(self, errors: Indices, hard_errors: Indices) -> Floats:
        n_rows, n_hard = len(self.hard), np.count_nonzero(self.hard)
        if n_hard in (0, n_rows):
            return errors / n_rows
        easy_errors, n_easy = errors - hard_errors, n_rows - n_hard
        return self.share * hard_errors / n_hard + (1 - self.share) * easy_errors / n_easy


@dataclass(frozen=True)
class Selector:
    """Chooses groups from the rows of ``X``. Each step is one pass over them."""

    X: Rows
    codes: Codes
    n_classes: int
    group_size: int
    n_candidates: int
    rng: np.random.RandomState

    def select(self, emphasis: Emphasis) -> Indices:
        """The row numbers of one group: an example of each class, then any that were added."""
        members = np.array([self._sample(1, code)[0] for code in range(self.n_classes)])
        for code in range(self.n_classes):
            # The member comes first, so that it stays unless another is strictly better.
            candidates = np.append(members[code], self._sample(self.n_candidates, code))
            errors = self._errors(np.delete(members, code), code, candidates, emphasis)
            members[code] = candidates[errors.argmin()]
        while len(members) < self.group_size:
            # A second copy of a member changes nothing, so it stands for adding nobody.
            candidates = np.append(members[0], self._sample(self.n_candidates))
            best = self._errors(members, len(members), candidates, emphasis).argmin()
            if best == 0:
                break
            members = np.append(members, candidates[best])
        return members

    def _sample(self, n: int, code: int | None = None) -> Indices:
        """Up to ``n`` different rows, of one class or of any."""
        if code is None:
            return self.rng.choice(len(self.X), min(n, len(self.X)), replace=False).copy()
        rows = np.flatnonzero(self.codes == code)
        return self.rng.choice(rows, min(n, len(rows)), replace=False)

    def _errors(
        self, members: Indices, position: int, candidates: Indices, emphasis: Emphasis
    ) -> Floats:
        """The weighted error of the group with each candidate, in turn, put in at ``position``."""
        everyone = Group.of(self.X, self.codes, np.append(members, candidates))
        errors, hard_errors = np.zeros((2, len(candidates)), dtype=np.intp)
        for rows, chunk in chunks(self.X):
            to_members, to_candidates = np.split(everyone.distances(chunk), [len(members)])
            nearest, reach = to_members.argmin(axis=0), to_members.min(axis=0)
            # A candidate also takes a tied row from a member that comes after it.
            taken = to_candidates < np.where(nearest < position, reach, np.nextafter(reach, np.inf))
            wrong_before = everyone.codes[nearest] != self.codes[rows]
            wrong_if_taken = everyone.codes[len(members) :, None] != self.codes[rows]
            wrong = (taken & wrong_if_taken) | (~taken & wrong_before)
            errors += _count(wrong)
            hard_errors += _count(wrong & emphasis.hard[rows])
        return emphasis.weigh(errors, hard_errors)


def _count(masks: Mask) -> Indices:
    """How many are true in each row. Counting packed bits is several times faster than a sum."""
    return np.bitwise_count(np.packbits(masks, axis=1)).sum(axis=1, dtype=np.intp)
