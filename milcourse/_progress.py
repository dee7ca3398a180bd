"""Progress bars, in plain text. A widget would be an error in a reopened notebook."""

import multiprocessing
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TextIO, TypeVar

from tqdm import tqdm

Item = TypeVar("Item")

_SLOW_SECONDS = 3
_is_hushed = ContextVar("is_hushed", default=False)


class _Bar(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # or tqdm would start a thread


def progress_bar(
    items: Iterable[Item], label: str = "", total: int | None = None, *, shown: bool = True
) -> Iterable[Item]:
    """``items``, with a bar that shows how many have been taken."""
    # Passing disable=False would overrule the user's TQDM_DISABLE.
    return _Bar(items, label, total, file=_stream(), ncols=80, miniters=1) if shown else items


def bar_if_slow(items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
    """``items``, with a bar that comes only after a few seconds, and goes at the end."""
    if _is_hushed.get() or is_worker():
        return items
    options = {"delay": _SLOW_SECONDS, "leave": False, "ncols": 80, "miniters": 1, "mininterval": 1}
    return _Bar(items, label, total, file=_stream(), **options)


@contextmanager
def hushed() -> Iterator[None]:
    """No `bar_if_slow` in here, because the caller reports on the whole."""
    token = _is_hushed.set(True)
    try:
        yield
    finally:
        _is_hushed.reset(token)


def is_worker() -> bool:
    """Whether this is one of several threads or processes, as under joblib or Dask."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    return not is_main_thread or multiprocessing.parent_process() is not None


def _stream() -> TextIO:
    is_in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    return sys.stdout if is_in_notebook else sys.stderr  # a notebook reddens stderr
