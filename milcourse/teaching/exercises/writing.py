"""Writing down arguments and answers, for a student to read."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

import numpy as np

MOST_CHARACTERS = 700
_MOST_LINES = 10
_CUT = " ... (cut short)"


def cut_short(text: str) -> str:
    """The first few lines, with a mark if there was more."""
    start = "\n".join(text[:MOST_CHARACTERS].split("\n")[:_MOST_LINES])
    return text if start == text else start + _CUT


def as_text(value: Any, indent: int = 0) -> str:
    """A value as a student would type it, the same under every version of NumPy."""
    return cut_short(_written(value, indent))


def arguments_as_text(names: Sequence[str], case: Sequence[Any]) -> str:
    return "\n".join(f"{n} = {as_text(v, len(n) + 3)}" for n, v in zip(names, case, strict=False))


def answers_as_text(expected: Any, *got: Any) -> str:
    """The right answer, and the student's if there is one."""
    theirs = "".join(f"\nyour answer: {as_text(answer, 13)}" for answer in got)
    return f"expected:    {as_text(expected, 13)}{theirs}"


def _written(value: Any, indent: int) -> str:
    if isinstance(value, np.ndarray) and value.ndim > 1:
        rows = (_written(row, indent + 1) for row in value[: _MOST_LINES + 1])
        return "[" + (",\n " + " " * indent).join(rows) + "]"
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float):
        return f"{value:.7g}"
    if isinstance(value, int) and abs(value) > 10**60:
        return f"{Decimal(value):.6e}"
    if isinstance(value, list):
        return f"[{_joined(value[:MOST_CHARACTERS], indent)}]"
    if isinstance(value, tuple):
        return f"({_joined(value[:MOST_CHARACTERS], indent)}{',' if len(value) == 1 else ''})"
    if isinstance(value, set | frozenset):
        return f"{{{_joined(value, indent)}}}" if value else "set()"
    if isinstance(value, dict):
        items = (f"{_written(k, indent)}: {_written(v, indent + 1)}" for k, v in value.items())
        return f"{{{', '.join(items)}}}"
    if callable(value):
        return f"<function {getattr(value, '__name__', '')}>"
    return repr(value)


def _joined(values: Iterable[Any], indent: int) -> str:
    parts = [_written(value, indent + 1) for value in values]
    return (",\n " + " " * indent if any("\n" in part for part in parts) else ", ").join(parts)
