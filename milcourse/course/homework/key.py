"""A coding question's cases with their right answers. Every run makes the same ones.

Each case is one that the lecturer chose, or that their ``inputs`` can give.
"""

import contextlib
import copy
import inspect
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from milcourse.course.homework.nudging import is_on_an_edge, numbers_in, without_noise
from milcourse.course.homework.source_file import Homework
from milcourse.course.homework.ties import Ties
from milcourse.course.time_limit import interrupted_after
from milcourse.homework.plain_data import identity
from milcourse.homework.questions import Coding, draw
from milcourse.teaching import Case, CaseMaker
from milcourse.teaching.exercises.attempt import attempt, quietly
from milcourse.teaching.exercises.cases import size_of
from milcourse.teaching.exercises.comparison import as_data, same_value
from milcourse.teaching.exercises.exercise import Function
from milcourse.teaching.exercises.writing import arguments_as_text

_N_SECRET, _N_SPARE, _N_TIED, _N_ROUNDED, _N_BY_SEED = 120, 600, 40, 60, 40
_SECONDS_TO_DRAW = 20


class Known(NamedTuple):
    case: Case
    answer: Any


class _RoundingMaker(CaseMaker):
    """Its fractions take few values, so that ties and zeros occur."""

    def random(self, size: Any = None) -> Any:
        return (np.floor(3 * self.random_sample(size)) + 1) / 4

    def rand(self, *shape: int) -> Any:  # type: ignore[override]
        return self.random(shape or None)

    def uniform(self, low: Any = 0, high: Any = 1, size: Any = None) -> Any:
        width = np.subtract(high, low)
        return low + width * self.random(width.shape or None if size is None else size)

    def randn(self, *shape: int) -> Any:  # type: ignore[override]
        return self.normal(size=shape or None)

    def normal(self, loc: Any = 0, scale: Any = 1, size: Any = None) -> Any:
        return loc + np.round(2 * (super().normal(loc, scale, size) - loc) / scale) / 2 * scale


class Key:
    """``visible`` are the notebook's cases, and `cases` all that a mark needs.

    ``spare`` and ``edges`` count only once they have exposed a mutant. ``left_out`` has, by its
    reason, each case that would be unfair. Unless ``is_strict``, a secret case that the solution
    fails on is left out too, since it is too late to mend it while marking.
    """

    def __init__(
        self, homework: Homework, name: str, coding: Coding, seed: int, *, is_strict: bool
    ) -> None:
        self.name, self.coding = name, coding
        self.parameters = list(inspect.signature(coding.solution).parameters)
        self.left_out: dict[str, list[Case]] = {"sort": [], "nan": [], "tie": []}
        self.ties = Ties(homework, name, only_unsteady=False)
        self._unsteady_ties = Ties(homework, name, only_unsteady=True)
        self._seen: set[str] = set()

        self.visible = [
            *self._answered(coding.chosen, is_strict=True, may_be_nan=True),
            *self._answered(coding.drawn, is_strict=True),
        ]
        drawn = draw(coding.generate, _N_SECRET, 10_000)
        self._spare_inputs = draw(coding.generate, _N_SPARE, 20_000)
        self.edges: list[Known] = []
        self.secret = [*self._answered(drawn, is_strict=is_strict)]
        self.secret += self._rounded()
        if self.ties:  # one wrong way to break a tie may show in only a few of them
            tied = (known for known in self.spare if self.ties.decide(*known))
            self.secret += islice(tied, _N_TIED)
        if seed:
            by_seed = draw(coding.generate, _N_BY_SEED, 100_000 + 100 * seed)
            self.secret += self._answered(by_seed, is_strict=False)

    @property
    def cases(self) -> list[Known]:
        """The smallest first."""
        return sorted(self.visible + self.secret, key=lambda known: size_of(known.case))

    @cached_property
    def spare(self) -> list[Known]:
        return list(self._answered(self._spare_inputs, is_strict=False))

    def accepts(self, answer: Any, known: Known) -> bool:
        if same_value(answer, known.answer):
            return True
        if self.coding.accept is None:
            return False
        # A wrong answer may be anything at all, and so may make the lecturer's function fail.
        with contextlib.suppress(Exception), quietly():
            given = copy.deepcopy((in_the_form_of(known.answer, as_data(answer)), *known.case))
            return bool(self.coding.accept(*given))
        return False

    def first_failure(self, function: Function, cases: Iterable[Known]) -> Known | None:
        for known in cases:
            tried = attempt(function, known.case)
            if tried.error or tried.changed is not None or not self.accepts(tried.answer, known):
                return known
        return None

    def shown(self, case: Case) -> str:
        return arguments_as_text(self.parameters, case)

    def _answered(
        self, cases: Iterable[Case], *, is_strict: bool, may_be_nan: bool = False
    ) -> Iterator[Known]:
        for case in cases:
            if (text := identity(case)) in self._seen:
                continue
            self._seen.add(text)
            tried = attempt(self.coding.solution, case)
            if tried.error or tried.changed is not None:
                if not is_strict:
                    continue
                error = tried.error or ValueError(
                    f"{self.name} changes its argument {self.parameters[tried.changed or 0]}. A "
                    "student's function may not, so work on a copy"
                )
                error.add_note(f"The arguments were:\n{self.shown(case)}")
                raise error
            answer = as_data(tried.answer)
            identity(answer)  # which refuses what a notebook cannot hold
            if not may_be_nan and _has_nan(answer) and not _has_nan(case):
                self.left_out["nan"].append(case)
            elif not self.coding.accept and self._unsteady_ties.decide(case, answer):
                self.left_out["sort"].append(case)
            else:
                yield Known(case, without_noise(self.coding.solution, case, answer))

    def _rounded(self) -> Iterator[Known]:
        """Ties and zeros. Where they make the answer jump, the question may not say which way."""
        drawn: list[Case] = []
        # The lecturer's inputs= may refuse every such draw, or ask for more without end.
        with interrupted_after(_SECONDS_TO_DRAW), contextlib.suppress(Exception):
            drawn = draw(self.coding.generate, _N_ROUNDED, 30_000, _RoundingMaker)
        before = {reason: len(cases) for reason, cases in self.left_out.items()}
        answered = list(self._answered(drawn, is_strict=False))
        for reason, cases in self.left_out.items():  # these are none of the lecturer's doing
            del cases[before[reason] :]
        for known in answered:
            if not np.isfinite(numbers_in(known.answer)).all():
                continue
            if not self.coding.accept and self.ties.decide(*known):
                self.left_out["tie"].append(known.case)
            elif is_on_an_edge(self.coding.solution, *known):
                self.edges.append(known)
            else:
                yield known


def in_the_form_of(model: Any, value: Any) -> Any:
    """An answer in the types of the lecturer's own, as far as that changes no value."""
    is_collection = isinstance(value, list | tuple | frozenset | np.ndarray)
    if isinstance(model, dict) and isinstance(value, dict):
        return {key: in_the_form_of(model.get(key), part) for key, part in value.items()}
    if isinstance(model, np.ndarray) and is_collection:
        array = np.asarray(sorted(value) if isinstance(value, frozenset) else value)
        is_exact = array.dtype.kind == "f" and np.array_equal(array, array.round())
        return array.astype(np.int64) if model.dtype.kind in "iu" and is_exact else array
    if isinstance(model, list | tuple | frozenset) and is_collection:
        models = [*model] if len(model) == len(value) else [next(iter(model), None)] * len(value)
        parts = map(in_the_form_of, models, map(as_data, value))
        return set(parts) if isinstance(model, frozenset) else type(model)(parts)
    is_whole = isinstance(value, float) and value.is_integer()
    return int(value) if isinstance(model, int) and is_whole else value


def _has_nan(value: Any) -> bool:
    return bool(np.isnan(numbers_in(value)).any())
