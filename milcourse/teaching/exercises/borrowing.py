"""Noticing that a function has the library do its exercise. It is best effort, not a defence."""

import contextlib
import cProfile
import inspect
import sys
from collections.abc import Collection, Iterable, Iterator
from types import FrameType
from typing import Any

from milcourse.teaching.exercises.helpers import CALLER

_METHODS = "__init__", "fit", "partial_fit", "trace"


@contextlib.contextmanager
def watching(sources: Iterable[Any], ids: Collection[str]) -> Iterator[list[str]]:
    """Yield a list of the names of those functions and classes that get called, under any alias.

    A call counts only on behalf of the exercises with these ``ids``: a helper may use the library.
    """
    names = {id(code): name for source in sources for code, name in _codes(source)}
    called: list[str] = []

    def notice(frame: FrameType, event: str, _: Any) -> None:
        if id(frame.f_code) in names and not called and CALLER.get().id in ids:
            called.append(names[id(frame.f_code)])

    before = sys.getprofile()
    sys.setprofile(notice)
    try:
        yield called
    finally:
        if isinstance(before, cProfile.Profile):  # as under %prun, in Python 3.11
            before.enable()
        else:
            sys.setprofile(before)


def _codes(source: Any) -> Iterator[tuple[Any, str]]:
    is_class = isinstance(source, type)
    for function in [getattr(source, name, None) for name in _METHODS] if is_class else [source]:
        if function and (code := getattr(inspect.unwrap(function), "__code__", None)):
            yield code, source.__name__.lstrip("_")
