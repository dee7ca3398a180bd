"""Every exercise of every lesson accepts what is right and rejects what is wrong."""

import ast
import copy

import pytest

from milcourse.teaching.source import solution_cell, unsolved
from tests.lessons.catalog import EXERCISES, SOURCES, other_solution, package, run_cell

each_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.id)
MISTAKES = [(exercise, mistake) for exercise in EXERCISES for mistake in exercise._mistakes]


@each_exercise
def test_the_lessons_solution_passes(exercise):
    run_cell(exercise)
    assert exercise.result.status == "right"
    assert exercise.function is not exercise._reference


@each_exercise
def test_a_differently_written_solution_passes(exercise):
    exercise.check(other_solution(exercise))
    assert exercise.result.status == "right"


@each_exercise
def test_the_blank_is_not_attempted(exercise):
    lesson, name = exercise.id.split(".")
    cells = SOURCES[lesson].read_text(encoding="utf-8").split("\n# %%")
    (cell,) = [cell for cell in cells if f"lesson.{name}.check(" in cell and "SOLUTION" in cell]
    exercise.check(other_solution(exercise))
    run_cell(exercise, lambda _: unsolved(cell.partition("\n")[2]))
    assert exercise.result.status == "not attempted"
    assert exercise.function is exercise._reference


@each_exercise
def test_no_constant_passes(exercise):
    for case in exercise._cases():
        answer = exercise._reference(*copy.deepcopy(case))
        exercise._draw, draw = None, exercise._draw  # drawing each failure would be slow
        try:
            exercise.check(lambda *_, answer=answer: answer)
        finally:
            exercise._draw = draw
        assert exercise.result.status == "wrong"


@pytest.mark.parametrize(
    ("exercise", "mistake"), MISTAKES, ids=[f"{e.id}: {m.name}" for e, m in MISTAKES]
)
def test_a_known_mistake_is_named(exercise, mistake, capsys):
    exercise.check(mistake.function)
    assert (exercise.result.status, exercise.result.mistake) == ("wrong", mistake.name)
    assert mistake.advice in capsys.readouterr().out


@each_exercise
def test_it_is_short_and_has_hints_and_known_mistakes(exercise):
    functions = [n for n in ast.parse(solution_cell(exercise.id)).body if hasattr(n, "args")]
    assert 0 < functions[-1].end_lineno - functions[-1].body[1].lineno + 1 <= 10
    assert len(exercise._hints) >= 2
    assert exercise._mistakes


@pytest.mark.parametrize("lesson", SOURCES)
def test_the_score_lists_the_notebooks_checks_in_order(lesson):
    text = SOURCES[lesson].read_text(encoding="utf-8")
    names = [task.id.removeprefix(f"{lesson}.") for task in package(lesson).score.tasks]
    assert [getattr(package(lesson), name) for name in names] == list(package(lesson).score.tasks)
    assert sorted(names, key=lambda name: text.index(f"lesson.{name}.check(")) == names
    assert text.count("### BEGIN SOLUTION") == len(names)
