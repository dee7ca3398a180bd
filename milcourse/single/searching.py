"""The nearest stored instances of many queries, without Aha's distance to every one of them.

That distance divides for every attribute of every pair. With only numbers, and none missing, it is
nearly the Euclidean distance between rows that were scaled beforehand, which the kernels for bags
find many times as quickly. Those rule out most of the store, and Aha's distance decides.
"""

import numpy as np
from sklearn.utils import gen_batches

from milcourse._checks import size_limit
from milcourse.bags import BLOCK, Floats, Indices
from milcourse.kernels.instance_based import Attributes, Runs, Store, classify
from milcourse.kernels.pairwise import instance_matrix
from milcourse.kernels.threads import Stop, run_tasks

_RUN = 64  # instances
# With less than these, scaling the store takes longer than the search that it spares.
_LEAST_QUERIES, _LEAST_STORED = 32, 8 * _RUN
_COPIES = 4  # of the store, in the layouts of the kernels
_WORK_PER_CALL = 50_000_000  # Ctrl-C is answered between calls


def find_votes(
    rows: Floats, store: Store, how: Attributes, votes: Indices, winners: Indices
) -> None:
    """Fill in the votes for each of the ``rows``, and the class that wins them."""
    is_large = len(rows) >= _LEAST_QUERIES and len(store.labels) >= _LEAST_STORED
    has_room = _COPIES * store.columns.nbytes + rows.nbytes <= size_limit() / 2
    stored = _scaled(store.columns.T, how) if is_large and has_room else None
    per_query = max(len(store.labels) // _RUN, rows.shape[1] // 2, 1)
    for part in gen_batches(len(rows), max(_LEAST_QUERIES, BLOCK // per_query)):
        runs = _runs(rows[part], stored, len(store.labels), how)
        _classify(rows[part], store, how, runs, votes[part], winners[part])


def _scaled(rows: Floats, how: Attributes) -> Floats | None:
    """None if the Euclidean distance cannot stand in for Aha's."""
    varies = how.high > how.low
    if how.categorical.any() or not varies.any():
        return None
    scaled = rows.compress(varies, axis=1)
    with np.errstate(over="ignore"):
        scaled -= how.low[varies]
        scaled /= (how.high - how.low)[varies] if how.scale else 1
    is_usable = scaled.min() > -1e100 and scaled.max() < 1e100  # false if any is missing
    return scaled if is_usable else None


def _runs(rows: Floats, stored: Floats | None, n_stored: int, how: Attributes) -> Runs:
    if stored is None or (queries := _scaled(rows, how)) is None:
        return Runs(np.array([0, n_stored], np.intp), np.ones((len(rows), 1), bool))
    starts = np.append(np.arange(0, n_stored, _RUN), n_stored)
    distances = instance_matrix(queries, (stored, starts), None)
    nearest, lengths = distances.min(axis=1), np.linalg.norm(queries, axis=1)
    # The two distances differ by a few roundings of the rows' lengths for each attribute, or by
    # what underflows. This allows far more.
    slack = 1e-13 * (rows.shape[1] + 8) * (lengths + nearest) + 1e-150
    return Runs(starts, distances <= (nearest + slack)[:, None])


def _classify(
    rows: Floats, store: Store, how: Attributes, runs: Runs, votes: Indices, winners: Indices
) -> None:
    def work_on(part: slice, _: Stop) -> None:
        own = Runs(runs.starts, np.ascontiguousarray(runs.may_have_nearest[part]))
        classify(rows[part], store, how, own, votes[part], winners[part])

    work = int(runs.may_have_nearest.sum(axis=0) @ np.diff(runs.starts)) * (rows.shape[1] + 4)
    n_calls = max(8, work // _WORK_PER_CALL)
    parts = list(gen_batches(len(rows), 1 + len(rows) // n_calls))
    run_tasks(work_on, parts, work=work, n_jobs=None)
