"""Checks of arguments and sizes that the whole library shares."""

import math
import os
from collections.abc import Collection
from numbers import Integral, Real

_LIMIT_VARIABLE = "MILCOURSE_MAX_GB"
_DEFAULT_LIMIT_GB = 8.0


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


def limit(variable: str, default: float) -> float:
    """Limits are environment variables, so that they also reach joblib's worker processes."""
    text = os.environ.get(variable, default)
    try:
        return check_positive(variable, float(text))
    except ValueError:
        raise ValueError(f"{variable} must be a number above 0, not {text!r}.") from None


def size_limit() -> float:
    """The most bytes that one piece of work may need at its peak."""
    return limit(_LIMIT_VARIABLE, _DEFAULT_LIMIT_GB) * 1e9


def check_bytes(what: str, peak: float, remedy: str = "Use less data at a time") -> None:
    """Refuse work that needs ``peak`` bytes if that is over the limit."""
    if peak > size_limit():
        raise ValueError(
            f"{what} would take {peak / 1e9:.3g} GB, over the limit of {size_limit() / 1e9:g} GB. "
            f"{remedy}, or raise the limit: os.environ[{_LIMIT_VARIABLE!r}] = "
            f"'{math.ceil(peak / 1e9)}'."
        )


def check_size(what: str, *shape: int, copies: float = 2, besides: float = 0) -> None:
    """`check_bytes` for some ``copies`` of a float64 array of this shape, and more bytes."""
    size = 8 * math.prod(map(int, shape))
    check_bytes(f"{what} ({' × '.join(f'{n:,}' for n in shape)})", copies * size + besides)
