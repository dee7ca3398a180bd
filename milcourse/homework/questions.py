"""The three kinds of question, as a lecturer writes them. Students never get these objects."""

import inspect
import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from milcourse._checks import check_positive
from milcourse.teaching import Case, CaseMaker, Mistake
from milcourse.teaching.exercises.cases import Generator, generated
from milcourse.teaching.exercises.exercise import Function

LETTERS = "abcdefghij"
LECTURER = "the lecturer"


class Coding(NamedTuple):
    """``chosen`` are the lecturer's own cases, and ``drawn`` the others that students see."""

    solution: Function
    generate: Generator
    chosen: list[Case]
    drawn: list[Case]
    hints: list[str]
    mistakes: list[Mistake]
    accept: Function | None


class Question(NamedTuple):
    """With ``coding`` it is coded, with ``choices`` chosen, and otherwise written."""

    name: str
    points: float
    coding: Coding | None = None
    choices: Sequence[str] = ()
    letter: str = ""

    @property
    def is_written(self) -> bool:
        return not (self.coding or self.choices)


def coding_question(
    solution: Function,
    *,
    points: float,
    inputs: Callable[[CaseMaker], Any],
    cases: Sequence[Any] = (),
    hints: Sequence[str] = (),
    mistakes: Mapping[str, tuple[Function, str]] = {},
    accept: Function | None = None,
) -> Question:
    """A function to write. ``inputs`` takes a random generator, and gives a tuple of arguments.

    ``cases`` are further tuples, for both the visible and the secret checks. ``mistakes`` has, by
    name, a wrong function and the advice for a student whose answers are the same as its. Where
    several answers are right, ``accept(answer, *arguments)`` says whether one is. It stays secret.
    """
    signature = inspect.signature(solution)
    n_needed = sum(p.default is p.empty for p in signature.parameters.values())
    samples = draw(lambda maker: None if (given := inputs(maker)) is None else (given,), 8, seed=0)
    # Where one argument is enough, a list may be that argument, or may hold all of them.
    is_list_of_all = len(signature.parameters) > 1 and all(
        isinstance(given, list) and len(given) == len(signature.parameters) for (given,) in samples
    )

    def as_case(given: Any) -> Case:
        has_several = isinstance(given, tuple) or n_needed > 1 or is_list_of_all
        case = tuple(given) if has_several and np.iterable(given) else (given,)
        try:
            signature.bind(*case)
        except TypeError:
            raise ValueError(
                f"{solution.__name__}{signature} cannot take {len(case)} arguments. inputs= and "
                "each of cases= should give a tuple of them"
            ) from None
        return case

    def generate(maker: CaseMaker) -> Case | None:
        return None if (given := inputs(maker)) is None else as_case(given)

    if accept is not None and not callable(accept):
        raise ValueError("accept= must be a function of an answer and then the arguments")
    coding = Coding(
        solution,
        generate,
        chosen=[*map(as_case, cases)],
        drawn=[*(as_case(given) for (given,) in samples), *draw(generate, 40, seed=100)],
        hints=[hints] if isinstance(hints, str) else list(hints),
        mistakes=[Mistake(name, function, advice) for name, (function, advice) in mistakes.items()],
        accept=accept,
    )
    return Question(solution.__name__, check_positive("points", points), coding)


def draw(generate: Generator, n_cases: int, seed: int, maker: type = CaseMaker) -> list[Case]:
    """The same in every run, even if the lecturer draws with ``np.random`` or ``random``."""
    seed_globally(seed)
    return list(generated(generate, n_cases, seed, maker))


def seed_globally(seed: int) -> None:
    np.random.seed(seed)
    random.seed(seed)


def choice_question(name: str, *, points: float, choices: Sequence[str], answer: str) -> Question:
    """One of up to ten ``choices`` is the ``answer``. Students are not told whether theirs is."""
    if not 2 <= len(choices) <= len(LETTERS) or list(choices).count(answer) != 1:
        raise ValueError("give 2 to 10 choices, of which just one is the same as the answer")
    letter = LETTERS[list(choices).index(answer)]
    return Question(name, check_positive("points", points), None, list(map(str, choices)), letter)


def written_question(name: str, *, points: float) -> Question:
    """An answer in words, which the lecturer marks by hand."""
    return Question(name, check_positive("points", points))
