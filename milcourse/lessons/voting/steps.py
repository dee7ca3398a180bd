"""The method's single steps, as the lesson's exercises and figures need them."""

from collections.abc import Collection, Sequence

import numpy as np

from milcourse.bags import Floats, Indices, Mask
from milcourse.single.voting import VotingSubclassifiers
from milcourse.single.voting_groups import Emphasis


def overlaps(E1: Collection[int], E2: Collection[int], E3: Collection[int]) -> set[int]:
    first, second, third = set(E1), set(E2), set(E3)
    return first & second | first & third | second & third


def error_set(X: Floats, y: Indices, group: Sequence[int]) -> set[int]:
    model = VotingSubclassifiers(groups=[group] * 3).fit(X, y)
    return set(model.error_sets(X, y)[0].tolist())


def emphasize(hard: Mask, share: float) -> Floats:
    # A row's weight is the weighted error of getting that one row wrong.
    return Emphasis(hard, share).weigh(np.ones(len(hard), dtype=np.intp), hard.astype(np.intp))


def weighted_errors(
    X: Floats, y: Indices, weights: Floats, group: list[int], candidates: list[int]
) -> Floats:
    """The weighted error of the group with each candidate added."""
    return np.array([weights[sorted(error_set(X, y, [*group, c]))].sum() for c in candidates])
