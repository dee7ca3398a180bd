"""A store of distances, so that the fits of a search or a comparison measure each only once.

A bag is known by a digest of its numbers. So fits share distances just when they scale alike, and
no label can leak through the store: it holds none.
"""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count

import numpy as np

from milcourse._checks import size_limit
from milcourse.bags import Floats, Indices, PackedBags

Measure = Callable[[PackedBags, PackedBags], Floats]

_LEAST_WORK = 1e8  # pairs times features; less is measured sooner than it is looked up
_SHARE_OF_LIMIT = 0.05
_NOTHING = np.empty(0, dtype=np.intp), np.empty((0, 0))


class _Store:
    """For each bag and kind of distance: some other bags' numbers, in order, and the distances."""

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = defaultdict(count().__next__)
        self._known: OrderedDict[Hashable, tuple[Indices, Floats]] = OrderedDict()
        self._bytes = 0

    def table(self, what: Hashable, left: PackedBags, right: PackedBags, by: Measure) -> Floats:
        wanted = np.array([self._numbers[digest] for digest in right.digests])
        keys = [(what, digest) for digest in left.digests]
        # Bags that lack the same columns are measured together.
        lacking: dict[bytes, list[int]] = defaultdict(list)
        for at, key in enumerate(keys):
            lacking[(~np.isin(wanted, self._known.get(key, _NOTHING)[0])).tobytes()].append(at)
        for pattern, rows in lacking.items():
            if (columns := np.frombuffer(pattern, dtype=bool)).any():
                some = left.select(np.isin(np.arange(len(left)), rows))
                found = by(some, right.select(columns))
                parts = found[:, None] if len(found) == len(some) else some.split(found)
                for at, part in zip(rows, parts, strict=True):
                    self._add(keys[at], wanted[columns], part)
        result = np.vstack([self._get(key, wanted) for key in keys])
        while self._bytes > _SHARE_OF_LIMIT * size_limit():
            self._bytes -= _size(*self._known.popitem(last=False)[1])
        return result

    def _add(self, key: Hashable, numbers: Indices, distances: Floats) -> None:
        if old := self._known.get(key):
            self._bytes -= _size(*old)
            numbers, distances = np.hstack([old[0], numbers]), np.hstack([old[1], distances])
        numbers, firsts = np.unique(numbers, return_index=True)
        self._known[key] = numbers, distances[:, firsts]
        self._bytes += _size(*self._known[key])

    def _get(self, key: Hashable, wanted: Indices) -> Floats:
        self._known.move_to_end(key)
        numbers, distances = self._known[key]
        return distances.take(np.searchsorted(numbers, wanted), axis=1)


def _size(numbers: Indices, distances: Floats) -> int:
    return numbers.nbytes + distances.nbytes + 500  # and Python's own


_store: ContextVar[_Store | None] = ContextVar("store", default=None)
_worker = threading.local()


@contextmanager
def shared_distances() -> Iterator[None]:
    """Within this block, fits that need the same distances measure them only once.

    `compare` does this itself. Put it round a ``GridSearchCV`` or a ``cross_val_score`` of your
    own, without ``n_jobs``, since other threads and processes do not see it. No result changes. It
    holds up to a twentieth of the size limit, and frees that memory at the end.

    Examples
    --------
    >>> import milcourse as mc
    >>> from sklearn.model_selection import GridSearchCV
    >>> data = mc.datasets.make_toy_bags(random_state=0)
    >>> with shared_distances():
    ...     search = GridSearchCV(mc.MILD(), {"estimator__C": [1, 10, 100]}).fit(data.bags, data.y)
    """
    token = _store.set(_store.get() or _Store())
    try:
        yield
    finally:
        _store.reset(token)


@contextmanager
def distances_between_tasks(*, keep: bool) -> Iterator[None]:
    """`shared_distances` for a worker's task. With ``keep``, its next task has the same store."""
    store = _store.get() or vars(_worker).pop("store", None) or _Store()
    token = _store.set(store)
    try:
        yield
    finally:
        _store.reset(token)
    if keep and _store.get() is None:
        _worker.store = store


def is_shared(left: PackedBags, right: PackedBags, n_rows: int) -> bool:
    """Whether a table of ``n_rows`` between these bags would go through a store."""
    is_worth_it = left.instances.size * len(right.instances) >= _LEAST_WORK
    fits = 16 * n_rows * len(right) <= _SHARE_OF_LIMIT * size_limit()
    return _store.get() is not None and is_worth_it and fits


def shared(what: Hashable, left: PackedBags, right: PackedBags, n_rows: int, by: Measure) -> Floats:
    """``by(left, right)``: a row for each bag or instance of ``left``, and a column per bag."""
    if (store := _store.get()) and is_shared(left, right, n_rows):
        return store.table(what, left, right, by)
    return by(left, right)
