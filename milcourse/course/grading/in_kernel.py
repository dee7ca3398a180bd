"""The half of marking that runs in a student's kernel. It collects evidence, and decides nothing.

The evidence is a function's answers to fresh cases, or a challenge's values. Outside the kernel,
`marking.confirms` holds it against the library. So whatever the kernel claims, a mark needs right
answers.
"""

import ast
import builtins
import contextlib
import dis
import importlib
import inspect
import json
import math
import os
import sys
import traceback
from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from types import CodeType
from typing import Any
from unittest.mock import patch

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import milcourse
from milcourse.course.grading.verdict import INHERITED, paragraphs
from milcourse.homework.plain_data import Other, from_plain, to_plain
from milcourse.homework.tasks import Questions, open_questions
from milcourse.teaching import Case, CodingTask, Exercise
from milcourse.teaching.exercises.attempt import attempt
from milcourse.teaching.exercises.cases import size_of
from milcourse.teaching.exercises.comparison import as_data
from milcourse.teaching.exercises.helpers import as_helper
from milcourse.teaching.exercises.judging import INTERRUPTED, explain_crash
from milcourse.teaching.exercises.writing import cut_short
from milcourse.teaching.messages import Code
from milcourse.teaching.task import Judgement, Task

_GUARD = "try: pass\nexcept (Exception, SystemExit) as _error: _note_error(_error)"
_FIRST_FRESH_SEED = 100_000  # above those of the cases that students see


@cache
def fresh_cases(exercise: Exercise, seed: int) -> list[Case]:
    return exercise.random_cases(_FIRST_FRESH_SEED + seed * 100)


class Recorder:
    """After each cell, `news` reports on the tasks that it checked."""

    def __init__(self, tasks: Sequence[Task], seed: int = 0, secret_inputs: Any = None) -> None:
        self._secret_inputs = secret_inputs
        self.tasks, self._seed = {task.id: task for task in tasks}, seed
        self._n_checks = {task: task.n_checks for task in tasks}
        self._error: BaseException | None = None

    def note_error(self, error: BaseException | None) -> None:
        """The first since the last news is the one to tell of."""
        self._error = self._error or error

    def check_by_name(self, ids: Sequence[str], names: dict[str, Any]) -> None:
        """For exercises whose check was deleted, but whose function is there."""
        for task in (self.tasks[id] for id in ids):
            if isinstance(task, CodingTask) and callable(function := names.get(task.name)):
                task.check(function)

    def news(self, names: dict[str, Any]) -> str:
        """As JSON: the reports since the last time, and any error. ``names`` are the notebook's."""
        checked = [task for task, n in self._n_checks.items() if task.n_checks > n]
        self._n_checks = {task: task.n_checks for task in self._n_checks}
        error, self._error = self._error, None
        news = {
            "reports": {task.id: self._report(task, names) for task in checked},
            "error": paragraphs(_described(error) if error else []),
            "lacking": error.name if isinstance(error, ModuleNotFoundError) else None,
            "out of memory": isinstance(error, MemoryError),
        }
        return json.dumps(news, default=_plain)

    def _inherited(self, task: CodingTask, names: dict[str, Any]) -> Judgement | None:
        """If the function is right once the failed functions that it calls are ours, it says so."""
        called = _names_called(task.submitted, names)
        failed = {
            other.name: as_helper(other.exercise, other.exercise.reference)
            for other in self.tasks.values()
            if isinstance(other, CodingTask) and other is not task and other.name in called
            if other.judgement.status != "right"
        }
        with patch.dict(names, failed):
            if not failed or task.judged(task.submitted).status != "right":
                return None
        first = next(iter(failed))
        why = f"Mend `{first}` first. This function calls it, and is right once that one is."
        return Judgement("wrong", [why], INHERITED)

    def _report(self, task: Task, names: dict[str, Any]) -> dict[str, Any]:
        judgement, evidence = task.judgement, None
        if not isinstance(task, CodingTask):
            evidence = task.submitted
        elif self._secret_inputs is not None:
            if task.submitted and judgement.status != "not attempted":
                is_endless = INTERRUPTED in judgement.told
                evidence = None if is_endless else _outcomes(task, self._secret_inputs[task.name])
        elif judgement.status == "right" and task.submitted:
            judgement = task.judged(task.submitted, cases := fresh_cases(task.exercise, self._seed))
            function = as_helper(task.exercise, task.submitted, judgement.takes_raw_answers)
            if judgement.status == "right":
                evidence = [attempt(function, case).answer for case in cases]
        elif task.submitted:
            judgement = self._inherited(task, names) or judgement
        report = {"status": judgement.status, "mistake": judgement.mistake}
        calls = sorted(_names_called(task.submitted, names))
        return report | {"told": paragraphs(judgement.told), "evidence": evidence, "calls": calls}


def _outcomes(task: CodingTask, cases: list[Case]) -> list[dict[str, Any]]:
    """What a homework's function does with each case, up to one that is known to fail."""
    names = list(inspect.signature(task.exercise.reference).parameters)
    most = size_of(task.judgement.case) if task.judgement.case else math.inf
    outcomes: list[dict[str, Any]] = []
    try:
        for case in takewhile(lambda case: size_of(case) <= most, cases):
            tried = attempt(task.submitted, case)
            if tried.error is not None:
                told = explain_crash(tried.error, task.submitted, names)[1]
                return [*outcomes, {"error": paragraphs(told)}]
            changed = None if tried.changed is None else names[tried.changed]
            outcomes.append({"answer": _as_evidence(tried.answer), "changed": changed})
    except KeyboardInterrupt:
        outcomes.append({"error": paragraphs([INTERRUPTED])})
    return outcomes


def _as_evidence(answer: Any) -> Any:
    try:
        json.dumps(plain := to_plain([as_data(answer)]))
    except Exception:  # the answer is the student's own object, and may do anything
        return to_plain([Other(f"a {type(answer).__name__}, or something inside it")])
    return plain


def _names_called(function: Any, names: dict[str, Any]) -> set[str]:
    """The global names that a function uses, itself or through other functions of the notebook."""
    found, codes = set[str](), [getattr(function, "__code__", None)]
    for code in filter(None, codes):
        codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        used = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
        new = (names.get(name) for name in used - found)
        codes += [f.__code__ for f in new if inspect.isfunction(f) and f.__globals__ is names]
        found |= used
    return found


class _Shell(InteractiveShell):
    def enable_gui(self, gui: Any = None) -> None:
        """There is no screen, but ``%matplotlib`` must not fail."""

    def _tee(self, channel: str) -> Any:
        """IPython would keep all that is printed, so an endless loop would fill the memory."""
        return contextlib.nullcontext()


class _GoOnAfterErrors(ast.NodeTransformer):
    """A line such as ``input()`` fails only here, so it must not cost the check below it."""

    def visit_Module(self, cell: ast.Module) -> ast.Module:
        for at, statement in enumerate(cell.body):
            if getattr(statement, "module", None) != "__future__":
                guard: Any = ast.parse(_GUARD).body[0]
                guard.body, cell.body[at] = [statement], guard
        return cell


def start_lesson(request: dict[str, Any]) -> tuple[InteractiveShell, Recorder]:
    """Do what every lesson's first cell does, so that the cells may come in any order."""
    shell: Any = _Shell.instance(config=Config(HistoryManager={"enabled": False}))
    lesson: Any
    if "questions" in request:
        lesson = Questions.being_marked = open_questions(request["questions"])
        recorder = Recorder(lesson.score.tasks, secret_inputs=from_plain(request["inputs"]))
    else:
        lesson = importlib.import_module(f"milcourse.lessons.{request['package']}")
        recorder = Recorder(lesson.score.tasks, request["seed"])
    shell.push({"np": np, "mc": milcourse, "lesson": lesson, "exit": _ignore, "quit": _ignore})
    vars(builtins)["_note_error"] = recorder.note_error  # %reset leaves it
    shell.ast_transformers.append(_GoOnAfterErrors())
    shell.events.register("post_run_cell", lambda cell: recorder.note_error(cell.error_before_exec))
    shell.display_formatter.active_types = []  # so that no picture is drawn
    sys.path.append(os.getcwd())  # for the student's own modules
    for installer in "pip", "uv", "conda", "mamba", "micromamba":
        shell.register_magic_function(_ignore, "line", installer)
    return shell, recorder


def _described(error: BaseException) -> list[str]:
    frames = traceback.walk_tb(error.__traceback__)
    own = traceback.StackSummary.extract(
        p for p in frames if p[0].f_globals.get("__name__") == "__main__"
    )
    number, line = (own[-1].lineno, own[-1].line) if own else (None, None)
    if isinstance(error, SyntaxError):
        number, line = error.lineno, error.text
    place = [f"It stopped at line {number}:", Code(cut_short(line.strip()))] if line else []
    return [cut_short(f"{type(error).__name__}: {getattr(error, 'msg', error)}"), *place]


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return list(value) if isinstance(value, set) else None


def _ignore(*_: Any, **__: Any) -> None:
    pass
