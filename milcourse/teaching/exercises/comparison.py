"""The one comparison of answers: in a notebook, in a homework's build, and in the grader."""

import itertools
from collections.abc import Iterable, Mapping, Set
from numbers import Integral, Rational
from typing import Any, SupportsFloat

import numpy as np
from scipy import sparse

NOISE = 1e-9  # the most that rounding may add to a true zero, or to a whole number
MOST_ITEMS = 100_000
_SIX_DIGITS = 1e-6
_ALL_DIGITS_COUNT = 1e14  # a larger float may be whole only because it was rounded
_NUMBERS = int, float, complex


def as_data(value: Any) -> Any:
    """The value in Python's own types and NumPy's arrays. Any other object is left as it is."""
    if value is None or type(value) in (bool, str, *_NUMBERS):
        return value
    if isinstance(value, str):
        return "".join(value)  # without its subclass
    if isinstance(value, Mapping):
        return {as_data(key): as_data(part) for key, part in value.items()}
    if isinstance(value, Set):
        return frozenset(map(as_data, value))
    if isinstance(value, type | bytes):
        return value
    if sparse.issparse(value):
        return value.toarray()
    if hasattr(value, "__array__"):  # a Series or a DataFrame stands for its values
        return _from_array(np.asarray(value))
    if isinstance(value, Iterable):
        parts = map(as_data, itertools.islice(value, MOST_ITEMS))
        return tuple(parts) if isinstance(value, tuple) else list(parts)
    if isinstance(value, Integral) or (isinstance(value, Rational) and value.denominator == 1):
        return int(value.numerator)
    return float(value) if isinstance(value, SupportsFloat) else value


def _from_array(array: Any) -> Any:
    if array.dtype.kind == "f":
        array = array.astype(float, copy=False)
    return array if array.ndim and array.dtype.kind in "biuf" else as_data(array.tolist())


def same_value(got: Any, expected: Any, *, negligible: float = 0) -> bool:
    """Whether ``got`` is the answer ``expected``, in any form and at any depth.

    Whole numbers are exact. Others agree to six digits of their own size, or differ by a
    ``negligible`` amount. A list, a tuple and an array are alike, and any of them may stand for a
    set if it has each member once.
    """
    try:
        return _same(as_data(got), as_data(expected), negligible)
    except (TypeError, ValueError, OverflowError):
        return False


def same_to_nine_places(got: Any, expected: Any) -> bool:
    """For answers whose own rounding noise has not been taken out, as a lesson's has not."""
    return same_value(got, expected, negligible=NOISE)


def _same(got: Any, expected: Any, negligible: float) -> bool:
    def alike(theirs: Any, ours: Any) -> bool:
        return _same(theirs, ours, negligible)

    if isinstance(expected, np.ndarray) and isinstance(got, np.ndarray) and expected.size:
        return got.shape == expected.shape and _same_numbers(got, expected, negligible)
    is_sequence = isinstance(got, list | tuple | np.ndarray)
    parts = got.tolist() if isinstance(got, np.ndarray) else got
    if isinstance(expected, list | tuple | np.ndarray):
        own = expected.tolist() if isinstance(expected, np.ndarray) else expected
        return is_sequence and len(parts) == len(own) and all(map(alike, parts, own))
    if isinstance(expected, frozenset):
        is_collection = is_sequence or isinstance(got, frozenset)
        return is_collection and _pair_off([*parts], [*expected], alike)
    if isinstance(expected, dict):
        if isinstance(got, dict) and got.keys() == expected.keys():
            return all(alike(got[key], part) for key, part in expected.items())
        return isinstance(got, dict) and _pair_off([*got.items()], [*expected.items()], alike)
    if isinstance(expected, _NUMBERS):
        return isinstance(got, _NUMBERS) and _same_number(got, expected, negligible)
    return got is expected or (type(got) is type(expected) and bool(got == expected))


def _pair_off(got: list[Any], expected: list[Any], alike: Any) -> bool:
    if len(got) != len(expected):
        return False
    left = sorted(got, key=repr)  # so that a partner is mostly the first that is tried
    for member in sorted(expected, key=repr):
        if (at := next((at for at, own in enumerate(left) if alike(own, member)), None)) is None:
            return False
        del left[at]
    return True


def _same_number(got: Any, expected: Any, negligible: float) -> bool:
    if got == expected:  # Python compares whole numbers of any size exactly
        return True
    if isinstance(expected, int):
        return 0 < abs(got - expected) <= NOISE
    return _same_numbers(np.asarray(got + 0.0), np.asarray(expected), negligible)


def _same_numbers(got: Any, expected: Any, negligible: float) -> bool:
    if (is_equal := (got == expected) | ((got != got) & (expected != expected))).all():
        return True
    got, is_whole_type, size = got + 0.0, expected.dtype.kind in "biu", np.abs(expected + 0.0)
    with np.errstate(invalid="ignore", over="ignore"):
        gap = np.abs(got - expected)
    are_whole = (got == got.round()) & (size == size.round()) & (size < _ALL_DIGITS_COUNT)
    is_exact = is_whole_type | are_whole | (size == 0)
    allowed = np.where(is_exact, NOISE, _SIX_DIGITS * size + negligible)
    return bool((is_equal | ((gap > 0) & (gap <= allowed) & np.isfinite(gap))).all())


def same_members(got: Any, expected: Any) -> bool:
    """The same whole numbers in any order, whether in a list, a set or an array."""
    try:
        members = np.asarray(list(got))
        is_flat = members.ndim == 1 and (members.dtype != bool or not len(members))
        return is_flat and sorted(got) == sorted(expected)
    except (TypeError, ValueError):
        return False
