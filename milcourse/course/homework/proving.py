"""Wrong answers that a question's checks would accept, found by changing its solution slightly."""

import ast
import difflib
from collections.abc import Iterator
from typing import Any

import numpy as np

from milcourse.course.homework.source_file import Homework
from milcourse.course.time_limit import interrupted_after
from milcourse.homework.questions import Question
from milcourse.teaching import Case, Exercise
from milcourse.teaching.exercises.attempt import attempt
from milcourse.teaching.exercises.cases import generated
from milcourse.teaching.exercises.judging import judge
from milcourse.teaching.exercises.mutants import mutants
from milcourse.teaching.messages import Code

_SECONDS_EACH = 2  # a mutant may never end


def weaknesses(homework: Homework, question: Question, exercise: Exercise) -> Iterator[str]:
    name, definition, n_accepted = question.name, homework.definition(question), 0
    sources, others = mutants(definition), _other_cases(exercise)
    for source in sources:
        exec(source, names := dict(homework.names))
        found = None
        with interrupted_after(_SECONDS_EACH):
            if judge(exercise, names[question.name], explains=False).status == "right":
                n_accepted += 1
                found = judge(exercise, names[question.name], others)
        if found and (shown := [text for text in found.told if isinstance(text, Code)]):
            lines = difflib.ndiff(ast.unparse(definition).splitlines(), source.splitlines())
            changed = "\n".join(line[2:].strip() for line in lines if line[0] == "+")
            yield (
                f"{question.name}: the checks accept a wrong answer, with this line:\n{changed}\n"
                "If the question allows this input, add it to cases=, or widen inputs=:\n"
                + "\n".join(shown)
            )
    if {*map(repr, exercise.random_cases(10_000))} <= {*map(repr, exercise.visible_cases)}:
        yield f"{name}: inputs= gives so few cases that a table of the visible ones would pass."
    yield f"{name}: the checks refuse {len(sources) - n_accepted} of {len(sources)} mutants."


def _other_cases(exercise: Exercise) -> list[Case]:
    """More of the lecturer's cases, and some like them that the solution can also answer."""
    rng, answered = np.random.RandomState(0), []
    more = list(generated(exercise.generate, 200, seed=1000)) if exercise.generate else []
    for case in [tuple(_varied(value, rng) for value in case) for case in more]:
        with interrupted_after(_SECONDS_EACH):
            tried = attempt(exercise.reference, case)
            answered += [case] * (not tried.error and "nan" not in repr(tried.answer))
    return more + answered


def _varied(value: Any, rng: np.random.RandomState) -> Any:
    """Perhaps with other signs, with ties, or with fewer rows."""
    if isinstance(value, list):
        return [_varied(part, rng) for part in value]
    if not isinstance(value, np.ndarray) or value.dtype.kind != "f" or not value.size:
        return value
    signs = rng.choice([-1, 1], value.shape)
    choices = [value, value * signs, value.round(), value[: rng.randint(len(value)) + 1]]
    return choices[rng.randint(len(choices))]
