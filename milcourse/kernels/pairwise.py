"""Whole distance matrices: pairs of groups of bags are shared out among threads.

Each pair takes the first route that pays: the screen or the early break, and then the exact tiles.
All routes give the same bits. Memory beyond the result is at most a few copies of the input, and a
small block per thread.
"""

from functools import partial
from itertools import combinations_with_replacement
from typing import Literal

import numpy as np

from milcourse.kernels.farthest import maximal_squares
from milcourse.kernels.frames import Frame, projected_frames, whole_frame
from milcourse.kernels.groups import GROUP_ROWS, Group, cut_into_groups, group_by_size
from milcourse.kernels.jit import IS_COMPILING
from milcourse.kernels.screen import MOST_FEATURES, SURVIVOR_COST, Screened, screened_squares
from milcourse.kernels.summaries import ranked_distances, summed_distances
from milcourse.kernels.threads import Stop, run_tasks
from milcourse.kernels.tiles import Floats, Indices, nearest_squares

Packed = tuple[Floats, Indices]
Ceilings = tuple[Floats, Floats]

# Below these, a shortcut's bookkeeping costs more than the arithmetic that it saves.
_LEAST_FEATURES = 16
_LEAST_ROWS = 128
_LEAST_BAG_SIZE = 1.1 * SURVIVOR_COST
LEAST_WORK_FOR_BOUNDS = 1e10  # pairs times features

_TRIAL_PAIRS = 4
_TRIAL_ROWS = 512


def bag_matrix(
    bags: Packed,
    others: Packed | None,
    kind: str,
    rank: int,
    n_jobs: int | None,
    *,
    ceilings: Ceilings | None = None,
    shortcuts: bool = True,
    order: Literal["C", "F"] = "C",
) -> Floats:
    """Distances between packed bags. Without ``others``, only one triangle is computed.

    ``ceilings`` has a value for each row and for each column. A minimal distance that is above
    both of its own may come out higher than it is.
    """
    instances, other_instances = bags[0], (others or bags)[0]
    work = instances.size * len(other_instances)
    is_large = work >= LEAST_WORK_FOR_BOUNDS and kind != "maximal"
    if others is None:
        left = right = list(cut_into_groups(*bags))
    elif is_large and kind == "minimal":
        # The right side passes through the cache a tile at a time, so its groups can be larger.
        left, right = list(group_by_size(*bags)), list(cut_into_groups(*others, 8 * GROUP_ROWS))
    else:
        left, right = list(cut_into_groups(*bags)), list(cut_into_groups(*others))
    shortcuts &= IS_COMPILING  # the screen's vector operations exist only as machine code
    shortcuts &= _LEAST_FEATURES <= instances.shape[1] <= MOST_FEATURES
    shortcuts &= min(len(instances), len(other_instances)) >= _LEAST_ROWS
    # For groups of small bags, and for groups of big ones.
    frames = dict.fromkeys([False, True], whole_frame(instances)) if shortcuts else {}
    if shortcuts and is_large:
        choices = projected_frames(instances, frames[False])
        for is_big in {group.has_big_bags for group in left}:
            alike = [group for group in left if group.has_big_bags == is_big]
            best = _best_on_trial(choices, alike, right, kind, ceilings, n_jobs)
            frames[is_big] = best or frames[is_big]
    result = np.empty((len(bags[1]) - 1, len((others or bags)[1]) - 1), order=order)

    def work_on(pair: tuple[Group, Group], stop: Stop) -> None:
        a, b = pair
        block = _by_shortcut(a, b, kind, rank, frames, ceilings, stop) if shortcuts else None
        if block is None:
            block = _by_tiles(a, b, kind, rank, stop)
        result[a.bags, b.bags] = block
        if others is None:
            result[b.bags, a.bags] = block.T

    # The right side's groups can be the larger, so each stays in the cache while the left pass by.
    # It is a copy, so that its layouts are freed afterwards: new memory is slow to touch.
    crossed = ((a, b) for b in map(Group.bare, right) for a in left)
    pairs = combinations_with_replacement(left, 2) if others is None else crossed
    n_pairs = len(left) * (len(left) + 1) // 2 if others is None else len(left) * len(right)
    run_tasks(work_on, pairs, n_tasks=n_pairs, work=work, n_jobs=n_jobs)
    return result


def instance_matrix(
    instances: Floats, bags: Packed, n_jobs: int | None, *, shortcuts: bool = True
) -> Floats:
    """Distances from instances to packed bags: the minimal distance, with one-row bags."""
    singly = instances, np.arange(len(instances) + 1)
    return bag_matrix(bags, singly, "minimal", 1, n_jobs, shortcuts=shortcuts, order="F").T


def _by_tiles(a: Group, b: Group, kind: str, rank: int, stop: Stop) -> Floats:
    both_ways = kind != "minimal"
    from_b, from_a = nearest_squares(a.instances, a.owners, b.tiles, b.owners, both_ways, stop)
    if kind == "minimal":
        return np.sqrt(from_b) if b.mean_size == 1 else ranked_distances(from_b, b.starts, 1)
    return _summarized(a, b, from_a, from_b, kind, rank)


def _by_shortcut(
    a: Group,
    b: Group,
    kind: str,
    rank: int,
    frames: dict[bool, Frame],
    ceilings: Ceilings | None,
    stop: Stop,
) -> Floats | None:
    def screened(a: Group, b: Group) -> Floats | None:
        found = _screened(a, b, kind, frames[a.has_big_bags], ceilings, stop)
        return None if found is None else found.squares

    if a is b and len(a.sizes) == 1:
        return np.zeros((1, 1))
    if kind == "minimal":
        if a.mean_size * b.mean_size < _LEAST_BAG_SIZE:
            return None
        return None if (squares := screened(a, b)) is None else np.sqrt(squares)
    if 1 / a.mean_size + 1 / b.mean_size > 1 / _LEAST_BAG_SIZE:  # these look both ways
        return None
    if kind == "maximal":
        squares = np.zeros((len(a.sizes), len(b.sizes)))
        paid = maximal_squares(a.instances, a.starts, b.instances, b.starts, a is b, squares, stop)
        return np.sqrt(squares) if paid else None
    if (from_b := screened(a, b)) is None:
        return None
    from_a = from_b if a is b else screened(b, a)
    return None if from_a is None else _summarized(a, b, from_a, from_b, kind, rank)


def _screened(
    a: Group, b: Group, kind: str, frame: Frame, ceilings: Ceilings | None, stop: Stop
) -> Screened | None:
    """To the bags of ``b`` for the minimal distance, and to each of its rows for the others."""
    owners = b.owners if kind == "minimal" else np.arange(len(b.instances))
    highest: Floats | float = np.inf
    if ceilings is not None:
        rows, columns = ceilings[0][a.bags][: len(a.sizes)], ceilings[1][b.bags][: len(b.sizes)]
        highest = np.maximum.outer(rows, columns)
    sides = (a.instances, a.starts, a.rounded(frame)), (b.instances, owners, b.rounded(frame))
    return screened_squares(*sides, frame, highest, stop)


def _best_on_trial(
    choices: list[Frame],
    left: list[Group],
    right: list[Group],
    kind: str,
    ceilings: Ceilings | None,
    n_jobs: int | None,
) -> Frame | None:
    """The frame that costs least on a few pairs of groups; none, if the whole frame would.

    The cost is counted, not timed. Its unit is one coordinate of one estimate.
    """
    rng, n_features = np.random.RandomState(0), len(choices[0].center)
    sample = [
        [groups[rng.randint(len(groups))].head(_TRIAL_ROWS) for groups in (left, right)]
        for _ in range(_TRIAL_PAIRS)
    ]
    n_pairs = [len(a.instances) * len(b.instances) for a, b in sample]
    costs = np.zeros(_TRIAL_PAIRS)

    def work_on(frame: Frame, at: int, stop: Stop) -> None:
        a, b = sample[at]
        found = _screened(a, b, kind, frame, ceilings, stop)
        n_again = found.n_again if found else n_pairs[at]
        costs[at] = n_pairs[at] * frame.width + n_again * n_features

    work = n_features * sum(n_pairs)
    best, least = None, 0.8 * work
    for frame in choices:
        run_tasks(partial(work_on, frame), range(_TRIAL_PAIRS), work=work, n_jobs=n_jobs)
        if costs.sum() >= least:
            break  # a narrower frame would leave even more survivors
        best, least = frame, costs.sum()
    return best


def _summarized(a: Group, b: Group, from_a: Floats, from_b: Floats, kind: str, rank: int) -> Floats:
    """From the squared instance-to-bag distances in both directions to one distance per pair."""
    if kind == "average":
        total = summed_distances(from_b, b.starts) + summed_distances(from_a, a.starts).T
        return total / (a.sizes[:, None] + b.sizes)
    most = max(len(a.instances), len(b.instances))
    rank = most if kind == "maximal" else min(rank, most)
    return np.maximum(
        ranked_distances(from_b, b.starts, rank), ranked_distances(from_a, a.starts, rank).T
    )
