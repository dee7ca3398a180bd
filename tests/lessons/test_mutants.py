"""No small change to a solution gets past its check, unless it changes no answer."""

import ast

import pytest

from milcourse.teaching.exercises.cases import generated
from milcourse.teaching.exercises.judging import judge
from milcourse.teaching.exercises.mutants import mutants
from milcourse.teaching.source import solution_cell
from tests.lessons.catalog import EXERCISES, cell_names

# An accepted mutant must agree with the reference on this many times as many new cases.
QUICK, THOROUGH = 2, 25


@pytest.mark.parametrize("factor", [QUICK, pytest.param(THOROUGH, marks=pytest.mark.release)])
@pytest.mark.parametrize("task", EXERCISES, ids=lambda task: task.id)
def test_every_mutant_is_refused_or_equivalent(task, factor):
    *earlier, solution, _ = ast.parse(solution_cell(task.id)).body
    sources, exercise = mutants(solution), task.exercise
    exec("\n".join(map(ast.unparse, earlier)), names := cell_names(task))
    accepted = {}
    for source in sources:
        exec(source, names)
        if judge(exercise, names[task.name], explains=False).status == "right":
            accepted[source] = names[task.name]
    assert len(accepted) < len(sources) / 3
    print(f"{task.id}: {len(sources)} mutants, {len(accepted)} accepted")  # -rP shows this

    more = (
        list(generated(exercise.generate, factor * exercise.n_generated, seed=10_000))
        if accepted
        else []
    )
    found = {source: judge(exercise, function, more) for source, function in accepted.items()}
    assert not [
        "\n".join([source, *own.told]) for source, own in found.items() if own.status != "right"
    ]
