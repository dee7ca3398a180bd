"""What a tiny change of the inputs shows about an answer: its rounding noise, and its edges."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from milcourse.course.time_limit import interrupted_after
from milcourse.teaching import Case
from milcourse.teaching.exercises.attempt import attempt
from milcourse.teaching.exercises.comparison import NOISE, as_data, same_value
from milcourse.teaching.exercises.exercise import Function

_NUDGE, _N_NUDGES, _SECONDS = 1e-10, 20, 2


def map_numbers(change: Callable[[Any], Any], value: Any, kinds: str = "f") -> Any:
    """A copy in which each number or array of these ``kinds`` has gone through ``change``."""
    if isinstance(value, dict):
        return {key: map_numbers(change, part, kinds) for key, part in value.items()}
    if isinstance(value, list | tuple):
        parts = (map_numbers(change, part, kinds) for part in value)
        return list(parts) if isinstance(value, list) else tuple(parts)
    is_numeric = isinstance(value, int | float | np.generic | np.ndarray)
    if not (is_numeric and np.asarray(value).dtype.kind in kinds):
        return value
    changed = change(np.asarray(value))
    return changed if isinstance(value, np.ndarray) else changed.item()


def numbers_in(value: Any) -> Any:
    found: list[Any] = [[]]

    def keep(numbers: Any) -> Any:
        found.append(numbers.ravel())
        return numbers

    map_numbers(keep, value, "iuf")
    return np.concatenate(found)


def without_noise(solution: Function, case: Case, answer: Any) -> Any:
    """The answer with 0 for each tiny number that is only rounding noise.

    1e-17 may be a probability, or what is left of 0.1 + 0.2 - 0.3. When the inputs are nudged, the
    first keeps its digits, and the second does not.
    """
    numbers = numbers_in(answer)
    is_tiny, is_noise = (numbers != 0) & (np.abs(numbers) < NOISE), np.zeros(len(numbers), bool)
    for at in range(len(case)):  # one at a time, since some must stay whole numbers
        if (is_tiny & ~is_noise).any():
            runs = []
            with interrupted_after(_SECONDS):
                runs = list(_nudged_answers(solution, case, at, len(numbers)))
            if runs:
                with np.errstate(invalid="ignore"):
                    is_noise |= is_tiny & (np.ptp(runs, 0) > 1e-3 * np.abs(runs).max(0))
    if not is_noise.any():
        return answer
    flags = iter(is_noise)
    return map_numbers(
        lambda own: np.where(np.fromiter(flags, bool, own.size).reshape(own.shape), 0, own),
        answer,
        "iuf",
    )


def _nudged_answers(solution: Function, case: Case, at: int, size: int) -> Iterator[Any]:
    rng = np.random.default_rng(0)
    for _ in range(_N_NUDGES):
        # Always upwards, so that a comparison such as y == 1 comes out the same in every run.
        moved = map_numbers(lambda v: v * (1 + _NUDGE * rng.random(v.shape)), case[at], "iuf")
        tried = attempt(solution, (*case[:at], moved, *case[at + 1 :]))
        if tried.error or len(numbers := numbers_in(as_data(tried.answer))) != size:
            return
        yield numbers


def is_on_an_edge(solution: Function, case: Case, answer: Any) -> bool:
    """Whether the answer jumps there, as at a threshold, a tie or a singular matrix."""
    for seed, sign in (0, 1), (0, -1), (1, 1), (1, -1):
        rng = np.random.default_rng(seed)
        moved = map_numbers(lambda v: v + sign * _NUDGE * rng.normal(size=v.shape), case)  # noqa: B023
        tried = attempt(solution, moved)
        if tried.error or not same_value(_blurred(tried.answer), _blurred(answer)):
            return True
    return False


def _blurred(answer: Any) -> Any:
    """Away from 0, where a nudge is no longer small beside the number itself."""
    return map_numbers(lambda numbers: numbers + np.pi, as_data(answer))
