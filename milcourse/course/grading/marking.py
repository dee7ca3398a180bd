"""One notebook: which lesson it is, what its kernel reports, and the marks that follow."""

import hashlib
import importlib
import json
import re
from dataclasses import dataclass, field
from functools import cache
from threading import Event
from typing import Any, NamedTuple, get_args

from nbformat import NotebookNode

from milcourse._files import NOTEBOOKS
from milcourse.course.grading.in_kernel import fresh_cases
from milcourse.course.grading.kernel import START_SECONDS, Kernel, fresh_kernel
from milcourse.course.grading.needed_cells import Cell, needed
from milcourse.course.notebooks import (
    fingerprint_when_built,
    is_as_built,
    lesson_when_built,
    parse_notebook,
    read_notebook,
    version_of,
)
from milcourse.teaching import CodingTask, Scorecard
from milcourse.teaching.exercises.helpers import in_form_of
from milcourse.teaching.exercises.judging import BORROWED
from milcourse.teaching.source import lesson_sources
from milcourse.teaching.task import Status

_INSIDE = "__import__('milcourse.course.grading.in_kernel', fromlist=['_'])"
# One core each, and `!pip install` changes nothing.
_VARIABLES = {"OMP_NUM_THREADS": "1", "PIP_DRY_RUN": "1", "PIP_NO_INDEX": "1", "CONDA_DRY_RUN": "1"}
OTHER_VERSION = "It was started from another version of the lesson."
_UNCONFIRMED = "not confirmed"
_MOST_PARAGRAPHS, _MOST_CHARACTERS = 12, 3000


class Settings(NamedTuple):
    """Whatever can change a notebook's marks."""

    seed: int
    cell_seconds: float = 60
    every_cell: bool = False


class Verdict(NamedTuple):
    """``told`` has paragraphs for the student, each with whether it is code."""

    status: str
    mistake: str = ""
    told: list[Any] = []


@dataclass
class Marks:
    """A verdict for every task of the installed lesson, by id."""

    verdicts: dict[str, Verdict] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Submission:
    """What is needed to mark a notebook."""

    package: str
    version: int
    cells: list[Cell]
    files: dict[str, bytes]
    notes: list[str]

    @property
    def lesson(self) -> str:
        return _sources()[self.package].stem

    @property
    def digest(self) -> str:
        files = {name: hashlib.sha256(own).hexdigest() for name, own in self.files.items()}
        return hashlib.sha256(json.dumps([self.package, self.cells, files]).encode()).hexdigest()


_sources = cache(lesson_sources)


def scorecard(package: str) -> Scorecard:
    return importlib.import_module(f"milcourse.lessons.{package}").score


def read_submission(content: bytes, files: dict[str, bytes]) -> Submission:
    """The notebook's stored outputs are never looked at. A ValueError says why it has no marks."""
    try:
        notebook = parse_notebook(content)
    except ValueError:
        raise ValueError("The file is empty, broken or not a notebook.") from None
    code = [cell for cell in notebook.cells if cell.get("cell_type") == "code"]
    sources = [str(cell.get("source", "")) for cell in code]
    imported = re.findall(r"milcourse\.lessons import (\w+) as lesson", "\n".join(sources))
    built_from = [n for n, path in _sources().items() if path.stem == lesson_when_built(notebook)]
    package = next((name for name in imported + built_from if name in _sources()), None)
    if package is None:
        raise ValueError("This is not one of the course's lessons, so it was not run.")
    installed, notes = _installed(package), []
    if fingerprint_when_built(notebook) not in {None, *map(fingerprint_when_built, installed)}:
        notes.append(OTHER_VERSION)
    if (version := version_of(notebook)) > scorecard(package).version:
        notes.append("It is newer than the installed course, whose tasks are all that count.")
    ours = {cell.source for cell in installed[0].cells}
    cells = [
        Cell(at + 1, text, ".check(" not in text and (text in ours or _is_as_built(code[at], text)))
        for at, text in enumerate(sources)
    ]
    return Submission(package, version, cells, files, notes)


def _is_as_built(cell: NotebookNode, text: str) -> bool:
    return is_as_built(NotebookNode(id=cell.get("id"), source=text))


@cache
def _installed(package: str) -> list[NotebookNode]:
    name = f"{_sources()[package].stem}.ipynb"
    return [read_notebook(folder / name) for folder in (NOTEBOOKS, NOTEBOOKS / "solutions")]


def rerun(
    submission: Submission, settings: Settings, stop: Event
) -> tuple[dict[str, Any], list[str]]:
    """What the kernel reports for each task, which is not yet to be trusted; and notes."""
    tasks, seconds, notes = scorecard(submission.package).tasks, settings.cell_seconds, []
    checked = {task.id for task in tasks if any(_checks(c.code, task.id) for c in submission.cells)}
    unchecked = [t.id for t in tasks if isinstance(t, CodingTask) and t.id not in checked]
    silent = {task.id: {"status": "not run" if task.id in checked else "missing"} for task in tasks}
    reports: dict[str, Any] = {}
    with fresh_kernel(submission.files, _VARIABLES, stop) as kernel:
        kernel.run(f"{_INSIDE}.prepare({submission.package!r}, {settings.seed})", START_SECONDS)
        if not _news(kernel, seconds):
            raise OSError("A kernel did not start. Run `milcourse doctor`, then grade again.")
        for cell in submission.cells if settings.every_cell else needed(submission.cells):
            defined = [id for id in unchecked if _defines(cell, id)]
            ending = kernel.run(cell.code, seconds)
            for id in defined if ending == "finished" else ():
                function = f"globals().get({id.partition('.')[2]!r})"
                ending = kernel.run(f"{_INSIDE}.recorder.tasks[{id!r}].check({function})", seconds)
            news = _news(kernel, seconds) if ending in ("finished", "timed out") else {}
            reports |= news.get("reports", {})
            for id in [*defined, *(id for id in checked if _checks(cell.code, id))]:
                silent[id] = {"status": "crashed", "told": news.get("error", [])}
            if module := news.get("lacking"):
                notes.append(f"Code cell {cell.number} imports {module!r:.60}, which is not here.")
            if ending == "timed out":
                notes.append(f"Code cell {cell.number} was interrupted after {seconds:g} s.")
            elif ending != "finished":
                notes.append(f"The kernel {ending} in code cell {cell.number}.")
                break
    return silent | reports, notes


def marks_from(
    submission: Submission, seed: int, reports: dict[str, Any], notes: list[str]
) -> Marks:
    marks = Marks(notes=list(notes))
    for task in scorecard(submission.package).tasks:
        verdict, name = _as_verdict(report := reports[task.id]), task.name
        if verdict.status == "right" and not confirms(task, seed, report.get("evidence")):
            why = "The notebook reported a pass, but its answers were wrong when checked again."
            verdict = Verdict("wrong", _UNCONFIRMED, [(why, False)])
            marks.notes.append(f"{name} reported a pass that its answers do not bear out.")
        elif verdict.mistake == BORROWED:
            marks.notes.append(f"{name} borrows the library's answer.")
        marks.verdicts[task.id] = verdict
    return marks


def confirms(task: Any, seed: int, evidence: Any) -> bool:
    """Whether the evidence, which may be anything at all, shows that the task is solved."""
    try:
        if not isinstance(task, CodingTask):
            return bool(task.judged(dict(evidence)).status == "right")
        right = map(task.exercise.expected, fresh_cases(task.exercise, seed))
        pairs = zip(evidence, right, strict=True)
        return all(task.exercise.same(in_form_of(right, got), right) for got, right in pairs)
    except (TypeError, ValueError, LookupError):
        return False


def _as_verdict(report: Any) -> Verdict:
    """The student's code could have written anything here."""
    match report:
        case {"status": status} if status in (*get_args(Status), "missing", "not run"):
            told = report.get("told")
            pairs = [p for p in told if isinstance(p, list) and p] if isinstance(told, list) else []
            texts = [(str(p[0])[:_MOST_CHARACTERS], p[-1] is True) for p in pairs]
            return Verdict(status, str(report.get("mistake") or "")[:80], texts[:_MOST_PARAGRAPHS])
    return Verdict("crashed")


def _news(kernel: Kernel, seconds: float) -> dict[str, Any]:
    try:
        news = json.loads(kernel.ask(f"{_INSIDE}.recorder.news()", seconds) or "")
    except (ValueError, RecursionError):
        return {}
    return news if isinstance(news, dict) and isinstance(news.get("reports"), dict) else {}


def _checks(code: str, id: str) -> bool:
    """Whether ``code`` calls this task's check, outside a comment."""
    return bool(re.search(rf"^[^#\n]*\.{id.partition('.')[2]}\.check\(", code, re.MULTILINE))


def _defines(cell: Cell, id: str) -> bool:
    name = id.partition(".")[2]
    pattern = rf"^(def {name}\b|{name} *=|from .* import .*\b{name}\b)"
    return not cell.is_demonstration and bool(re.search(pattern, cell.code, re.MULTILINE))
