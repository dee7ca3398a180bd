"""Arguments and answers as JSON that keeps their types. Unlike a pickle, it can run no code."""

from dataclasses import dataclass
from typing import Any

import numpy as np

_COLLECTIONS = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}


@dataclass(frozen=True, repr=False)
class Other:
    """Stands for a student's answer that is not data, and so cannot be right."""

    text: str

    def __repr__(self) -> str:
        return self.text


def to_plain(value: Any) -> Any:
    if isinstance(value, np.ndarray) and value.dtype.kind in "biufU":
        return {"array": [value.tolist(), value.dtype.str, value.shape]}
    if isinstance(value, dict):
        return {"dict": [*map(to_plain, value.items())]}
    for name, kind in _COLLECTIONS.items():
        if isinstance(value, kind):
            parts = [*map(to_plain, value)]  # type: ignore[call-overload]
            return {name: sorted(parts, key=repr) if "set" in name else parts}
    value = value.item() if isinstance(value, np.generic) else value
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, complex):
        return {"complex": [value.real, value.imag]}
    if isinstance(value, Other):
        return {"other": value.text}
    kind_name = "array of objects" if isinstance(value, np.ndarray) else type(value).__name__
    raise ValueError(
        f"a notebook cannot be given a {kind_name} as an argument or an answer. Use numbers, text, "
        "None, arrays, lists, tuples, sets and dicts"
    )


def from_plain(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    ((name, parts),) = value.items()
    if name == "array":
        return np.array(parts[0], parts[1]).reshape(parts[2])
    if name == "complex":
        return complex(*parts)
    if name == "other":
        return Other(str(parts))
    return (dict if name == "dict" else _COLLECTIONS[name])(map(from_plain, parts))


def identity(value: Any) -> str:
    """The same only for values of the same types and contents."""
    return repr(to_plain(value))
