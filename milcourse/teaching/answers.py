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


def describe_difference(got: Any, expected: Any) -> tuple[str | None, str]:
    """A name and advice for a wrong answer that is none of the exercise's known mistakes."""
    if np.isscalar(expected) and isinstance(got, np.ndarray | list | tuple):
        return "not one value", (
            "The answer should be a single value, not an array or a list. If you wrote something "
            "like `np.max(x for ...)`, add square brackets: NumPy needs `np.max([x for ...])`."
        )
    are_arrays = isinstance(expected, np.ndarray) and isinstance(got, np.ndarray)
    if are_arrays and got.shape != expected.shape:
        return "wrong shape", f"Your answer has shape {got.shape}, not {expected.shape}."
    if _has_nan(got) and not _has_nan(expected):
        return "not a number", (
            "Your answer has `nan` in it. Did you divide 0 by 0, or take the mean of nothing?"
        )
    return None, "Your answer differs from the library's. Try this case by hand."


def _has_nan(value: Any) -> bool:
    if isinstance(value, tuple | list):
        return any(map(_has_nan, value))
    if isinstance(value, np.ndarray):
        return value.dtype.kind == "f" and bool(np.isnan(value).any())
    return isinstance(value, float | np.floating) and bool(np.isnan(value))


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
