"""Checks of arguments and sizes that the whole library shares."""

import math
import os
from collections.abc import Collection
from numbers import Integral, Real

_LIMIT_VARIABLE = "MILCOURSE_MAX_GB"
_DEFAULT_LIMIT_GB = 4.0


def check_count(name: str, value: object, *, least: int = 1) -> int:
    """Return ``value`` if it is a whole number of at least ``least``."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    return int(value)


def check_positive(name: str, value: object) -> float:
    """Return ``value`` if it is a finite number above zero."""
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise ValueError(f"{name} must be a finite number above 0, not {value!r}.")
    return float(value)


def check_probability(name: str, value: object) -> float:
    """Return ``value`` if it is a number from 0 to 1."""
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise ValueError(f"{name} must be a number from 0 to 1, not {value!r}.")
    return float(value)


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    """Refuse a ``value`` that is not one of ``choices``."""
    if not isinstance(value, str | Integral) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def size_limit() -> float:
    """The most bytes that one array may take.

    It is an environment variable so that it also reaches joblib's worker processes.
    """
    text = os.environ.get(_LIMIT_VARIABLE, _DEFAULT_LIMIT_GB)
    try:
        return check_positive(_LIMIT_VARIABLE, float(text)) * 1e9
    except ValueError:
        raise ValueError(f"{_LIMIT_VARIABLE} must be a number above 0, not {text!r}.") from None


def check_bytes(what: str, size: float) -> None:
    """Refuse something of ``size`` bytes if it is over the limit."""
    if size > size_limit():
        raise ValueError(
            f"{what} would take {size / 1e9:.3g} GB, over the limit of {size_limit() / 1e9:g} GB. "
            f"Use less data at a time, or raise the limit: os.environ[{_LIMIT_VARIABLE!r}] = "
            f"'{math.ceil(size / 1e9)}'."
        )


def check_size(what: str, *shape: int) -> None:
    """Refuse a float64 array of this shape if it is over the limit."""
    check_bytes(f"{what} ({' × '.join(f'{n:,}' for n in shape)})", 8 * math.prod(map(int, shape)))
