"""Comparing a student's answer with the library's, and writing both down."""

from collections.abc import Iterable
from typing import Any

import numpy as np

_LONGEST_TEXT = 700


def same_value(got: Any, expected: Any) -> bool:
    """Equal up to rounding, whether held in lists, tuples or arrays."""
    if isinstance(expected, tuple | list):  # its parts may differ in shape
        return (
            (isinstance(got, tuple | list) or (isinstance(got, np.ndarray) and got.ndim > 0))
            and len(got) == len(expected)
            and all(map(same_value, got, expected))
        )
    try:
        ours, theirs = np.asarray(expected), np.asarray(got)
        if ours.shape != theirs.shape:
            return False
        if ours.dtype.kind in "biuf" and theirs.dtype.kind in "biufO" and got is not None:
            return np.allclose(theirs.astype(float), ours, rtol=1e-6, atol=1e-9, equal_nan=True)
        return bool(np.all(ours == theirs))
    except (TypeError, ValueError):
        return False


def same_members(got: Any, expected: Any) -> bool:
    """The same whole numbers in any order, whether in a list, a set or an array."""
    try:
        return sorted(got) == sorted(expected) and np.asarray(list(got)).dtype != bool
    except (TypeError, ValueError):
        return False


def as_text(value: Any, indent: int = 0) -> str:
    """A value as a student would type it, the same under every version of NumPy."""
    text = _written(value, indent)
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + " ..."


def _written(value: Any, indent: int) -> str:
    if isinstance(value, np.ndarray) and value.ndim > 1:
        return "[" + (",\n " + " " * indent).join(_written(row, indent + 1) for row in value) + "]"
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float):
        return f"{value:.7g}"
    if isinstance(value, list):
        return f"[{_joined(value, indent)}]"
    if isinstance(value, tuple):
        return f"({_joined(value, indent)})"
    if isinstance(value, set) and value:
        return f"{{{_joined(value, indent)}}}"
    if callable(value):
        return f"<function {getattr(value, '__name__', '')}>"
    return repr(value)


def _joined(values: Iterable[Any], indent: int) -> str:
    parts = [_written(value, indent + 1) for value in values]
    return (",\n " + " " * indent if any("\n" in part for part in parts) else ", ").join(parts)
