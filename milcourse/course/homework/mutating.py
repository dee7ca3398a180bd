"""Trying a question's cases on mutants: copies of its solution with one small change."""

import ast
import difflib
import time
from typing import NamedTuple

from milcourse.course.homework.key import Key, Known
from milcourse.course.homework.source_file import Homework
from milcourse.course.time_limit import interrupted_after
from milcourse.teaching.exercises.attempt import quietly
from milcourse.teaching.exercises.exercise import Function
from milcourse.teaching.exercises.mutants import mutants

_LEAST_SECONDS = 1


class Mutant(NamedTuple):
    line: str
    function: Function


class Findings(NamedTuple):
    """``at_edges`` has the mutants that only an edge exposed. ``seconds`` is each one's limit."""

    n_mutants: int
    survivors: list[Mutant]
    at_edges: list[tuple[Mutant, Known]]
    seconds: float


def keep_what_exposes_mutants(homework: Homework, key: Key) -> Findings:
    """Add to the key a case for each mutant that it would accept, if one can be found.

    Students see a case that lies on an edge, because the question may not say what happens there.
    """
    definition, spare, start = homework.definition(key.name), key.spare, time.perf_counter()
    key.first_failure(key.coding.solution, cases := key.cases)
    # A mutant may never end. Any that does end should have ample time, on any computer.
    found = Findings(0, [], [], _LEAST_SECONDS + 20 * (time.perf_counter() - start))
    for source in (sources := mutants(definition)):
        mutant = _mutant(homework, definition, source)
        with interrupted_after(found.seconds):
            if key.first_failure(mutant.function, cases):
                continue
            if known := key.first_failure(mutant.function, spare):
                key.secret.append(known)
            elif known := key.first_failure(mutant.function, key.edges):
                key.visible.append(known)
                found.at_edges.append((mutant, known))
            else:
                found.survivors.append(mutant)
            cases = key.cases
    return found._replace(n_mutants=len(sources))


def _mutant(homework: Homework, definition: ast.FunctionDef, source: str) -> Mutant:
    with quietly():
        exec(source, names := dict(homework.names))
    lines = difflib.ndiff(ast.unparse(definition).splitlines(), source.splitlines())
    changed = "\n".join(line[2:].strip() for line in lines if line[0] == "+")
    if source.count("np.flip(") > ast.unparse(definition).count("np.flip("):
        changed = "(the same, but the last wins a tie)"
    return Mutant(changed, names[definition.name])
