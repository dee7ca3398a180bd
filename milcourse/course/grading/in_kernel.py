"""The half of marking that runs in a student's kernel. It collects evidence, and decides nothing.

The evidence is a function's answers to fresh cases, or a challenge's values. Outside the kernel,
`marking.confirms` holds it against the library. So whatever the kernel claims, a mark needs right
answers.
"""

import importlib
import json
import os
import sys
import traceback
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from IPython.core.getipython import get_ipython

from milcourse.teaching import Case, CodingTask, Exercise
from milcourse.teaching.exercises.answers import cut_short
from milcourse.teaching.exercises.attempt import attempt
from milcourse.teaching.exercises.helpers import as_helper
from milcourse.teaching.messages import Code
from milcourse.teaching.task import Task

_FIRST_FRESH_SEED = 100_000  # above those of the cases that students see


@cache
def fresh_cases(exercise: Exercise, seed: int) -> list[Case]:
    return exercise.random_cases(_FIRST_FRESH_SEED + seed * 100)


class Recorder:
    """After each cell, `news` reports on the tasks that it checked."""

    def __init__(self, tasks: Sequence[Task], seed: int) -> None:
        self.tasks, self._seed = {task.id: task for task in tasks}, seed
        self._n_checks = {task: task.n_checks for task in tasks}
        self._error: BaseException | None = None

    def note_error(self, cell: Any) -> None:
        """IPython calls this after each cell."""
        self._error = cell.error_before_exec or cell.error_in_exec or self._error

    def news(self) -> str:
        """As JSON: the reports since the last time, and the error if a cell has failed."""
        checked = [task for task, n in self._n_checks.items() if task.n_checks > n]
        self._n_checks = {task: task.n_checks for task in self._n_checks}
        error, self._error = self._error, None
        news = {
            "reports": {task.id: self._report(task) for task in checked},
            "error": _paragraphs(_described(error) if error else []),
            "lacking": error.name if isinstance(error, ModuleNotFoundError) else None,
        }
        return json.dumps(news, default=_plain)

    def _report(self, task: Task) -> dict[str, Any]:
        judgement, evidence = task.judgement, None
        if not isinstance(task, CodingTask):
            evidence = task.submitted
        elif judgement.status == "right" and task.submitted:
            judgement = task.judged(task.submitted, cases := fresh_cases(task.exercise, self._seed))
            function = as_helper(task.exercise, task.submitted, judgement.takes_raw_answers)
            if judgement.status == "right":
                evidence = [attempt(function, case).answer for case in cases]
        report = {"status": judgement.status, "mistake": judgement.mistake}
        return report | {"told": _paragraphs(judgement.told), "evidence": evidence}


recorder: Recorder


def prepare(package: str, seed: int) -> None:
    """Do what every lesson's first cell does, so that the cells may come in any order."""
    global recorder
    shell: Any = get_ipython()
    modules = {"np": "numpy", "mc": "milcourse", "lesson": f"milcourse.lessons.{package}"}
    shell.push({name: importlib.import_module(module) for name, module in modules.items()})
    recorder = Recorder(shell.user_ns["lesson"].score.tasks, seed)
    shell.events.register("post_run_cell", recorder.note_error)
    sys.path.append(os.getcwd())  # for the student's own modules

    # Nobody reads the outputs, and an endless loop's would fill the memory.
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    shell.display_pub.register_hook(_ignore)
    shell.push({"exit": _ignore, "quit": _ignore})
    for installer in "pip", "uv", "conda", "mamba", "micromamba":
        shell.register_magic_function(_ignore, "line", installer)


def _described(error: BaseException) -> list[str]:
    frames = [(f, line) for f, line in traceback.walk_tb(error.__traceback__)]
    own = traceback.StackSummary.extract(
        p for p in frames if p[0].f_globals.get("__name__") == "__main__"
    )
    number, line = (own[-1].lineno, own[-1].line) if own else (None, None)
    if isinstance(error, SyntaxError):
        number, line = error.lineno, error.text
    place = [f"It stopped at line {number}:", Code(cut_short(line.strip()))] if line else []
    return [cut_short(f"{type(error).__name__}: {getattr(error, 'msg', error)}"), *place]


def _paragraphs(texts: Sequence[str]) -> list[tuple[str, bool]]:
    return [(text, isinstance(text, Code)) for text in texts]


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return list(value) if isinstance(value, set) else None


def _ignore(*_: Any, **__: Any) -> None:
    pass
