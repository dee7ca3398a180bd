"""Arguments and answers as JSON that keeps their types. Unlike a pickle, it can run no code."""

from typing import Any

import numpy as np

_COLLECTIONS = {"list": list, "tuple": tuple, "set": set}


def to_plain(value: Any) -> Any:
    if isinstance(value, np.ndarray) and value.dtype.kind in "biufU":
        return {"array": [value.tolist(), value.dtype.str, value.shape]}
    if isinstance(value, dict):
        return {"dict": [*map(to_plain, value.items())]}
    for name, kind in _COLLECTIONS.items():
        if isinstance(value, kind):
            return {name: [*map(to_plain, value)]}
    value = value.item() if isinstance(value, np.generic) else value
    if value is None or isinstance(value, int | float | str):
        return value
    raise ValueError(
        f"use numbers, text, arrays, lists, sets and dicts, not a {type(value).__name__}"
    )


def from_plain(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    ((name, parts),) = value.items()
    if name == "array":
        return np.array(parts[0], parts[1]).reshape(parts[2])
    return (dict if name == "dict" else _COLLECTIONS[name])(map(from_plain, parts))
