"""Comparing a student's answer with the library's, and writing both down."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import numpy as np

MOST_CHARACTERS = 700
_MOST_LINES = 10
_CUT = " ... (cut short)"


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
    except (TypeError, ValueError, OverflowError):
        return False


def same_members(got: Any, expected: Any) -> bool:
    """The same whole numbers in any order, whether in a list, a set or an array."""
    try:
        members = np.asarray(list(got))
        is_flat = members.ndim == 1 and (members.dtype != bool or not len(members))
        return is_flat and sorted(got) == sorted(expected)
    except (TypeError, ValueError):
        return False


def cut_short(text: str) -> str:
    """The first few lines, with a mark if there was more."""
    start = "\n".join(text[:MOST_CHARACTERS].split("\n")[:_MOST_LINES])
    return text if start == text else start + _CUT


def as_text(value: Any, indent: int = 0) -> str:
    """A value as a student would type it, the same under every version of NumPy."""
    return cut_short(_written(value, indent))


def _written(value: Any, indent: int) -> str:
    if isinstance(value, np.ndarray) and value.ndim > 1:
        rows = (_written(row, indent + 1) for row in value[: _MOST_LINES + 1])
        return "[" + (",\n " + " " * indent).join(rows) + "]"
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float):
        return f"{value:.7g}"
    if isinstance(value, int) and abs(value) > 10**20:
        return f"{Decimal(value):.6e}"
    if isinstance(value, list):
        return f"[{_joined(value[:MOST_CHARACTERS], indent)}]"
    if isinstance(value, tuple):
        return f"({_joined(value[:MOST_CHARACTERS], indent)}{',' if len(value) == 1 else ''})"
    if isinstance(value, set) and value:
        return f"{{{_joined(value, indent)}}}"
    if callable(value):
        return f"<function {getattr(value, '__name__', '')}>"
    return repr(value)


def _joined(values: Iterable[Any], indent: int) -> str:
    parts = [_written(value, indent + 1) for value in values]
    return (",\n " + " " * indent if any("\n" in part for part in parts) else ", ").join(parts)
