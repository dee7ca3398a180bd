"""The three kinds of question, as a lecturer writes them. Students never get these objects."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from milcourse._checks import check_positive
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake
from milcourse.teaching.exercises.cases import generated
from milcourse.teaching.exercises.exercise import Function

LETTERS = "abcdefghij"
LECTURER = "the lecturer"


class Question(NamedTuple):
    """With an ``exercise`` it is coded, with ``choices`` chosen, and otherwise written."""

    name: str
    points: float
    exercise: Exercise | None = None
    choices: Sequence[str] = ()
    letter: str = ""


def coding_question(
    solution: Function,
    *,
    points: float,
    inputs: Callable[[CaseMaker], Any],
    cases: Sequence[Any] = (),
    hints: Sequence[str] = (),
    mistakes: Mapping[str, tuple[Function, str]] = {},
) -> Question:
    """A function to write. ``inputs`` takes a random generator, and gives a tuple of arguments.

    ``cases`` are further tuples, for both the visible and the secret checks. ``mistakes`` has, by
    name, a wrong function and the advice for a student whose answers are the same as its.
    """
    n_parameters = len(inspect.signature(solution).parameters)

    def as_case(given: Any) -> Case:
        case = tuple(given) if n_parameters > 1 or isinstance(given, tuple) else (given,)
        if len(case) != n_parameters:
            raise ValueError(f"{solution.__name__} takes {n_parameters} arguments, not {len(case)}")
        return case

    def generate(maker: CaseMaker) -> Case | None:
        return None if (given := inputs(maker)) is None else as_case(given)

    chosen = [*map(as_case, cases), *generated(generate, 8, seed=0)]
    exercise = Exercise(
        f"homework.{solution.__name__}",
        solution.__name__,
        reference=solution,
        cases=lambda: chosen,
        generate=generate,
        hints=[hints] if isinstance(hints, str) else list(hints),
        mistakes=[Mistake(name, function, advice) for name, (function, advice) in mistakes.items()],
    )
    return Question(solution.__name__, check_positive("points", points), exercise)


def choice_question(name: str, *, points: float, choices: Sequence[str], answer: str) -> Question:
    """One of up to ten ``choices`` is the ``answer``. Students are not told whether theirs is."""
    if not 2 <= len(choices) <= len(LETTERS) or list(choices).count(answer) != 1:
        raise ValueError("give 2 to 10 choices, of which just one is the same as the answer")
    letter = LETTERS[list(choices).index(answer)]
    return Question(name, check_positive("points", points), None, list(map(str, choices)), letter)


def written_question(name: str, *, points: float) -> Question:
    """An answer in words, which the lecturer marks by hand."""
    return Question(name, check_positive("points", points))
