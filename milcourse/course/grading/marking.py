"""One notebook: which lesson it is, what its kernel reports, and the marks that follow."""

import hashlib
import importlib
import json
import re
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from threading import Event
from typing import Any, NamedTuple

from nbformat import NotebookNode

from milcourse._files import NOTEBOOKS
from milcourse.course.grading.download import File
from milcourse.course.grading.hand_ins import HandIn
from milcourse.course.grading.in_kernel import fresh_cases
from milcourse.course.grading.kernel import START_SECONDS, KernelLost, fresh_kernel
from milcourse.course.grading.needed_cells import Cell, needed
from milcourse.course.grading.sandbox import Sandbox
from milcourse.course.grading.secret_cases import SecretCases
from milcourse.course.grading.verdict import Verdict, as_verdict
from milcourse.course.grading.writings import Writing, writings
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
from milcourse.teaching.widgets.saving_wins import with_shown_wins

OTHER_VERSION = "It was started from another version of the lesson."
_UNCONFIRMED = "not confirmed"


class Settings(NamedTuple):
    """Whatever can change a notebook's marks."""

    seed: int
    cell_seconds: float = 60
    every_cell: bool = False


@dataclass
class Marks:
    """A verdict for every task of the installed lesson, by id; or none, if grading failed.

    They are not final if the machine may be to blame, and the next run then marks them again.
    """

    verdicts: dict[str, Verdict] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    is_final: bool = True


@dataclass
class Run:
    """A kernel's report on each task, which is not yet to be trusted, and its cells' errors."""

    reports: dict[str, Any]
    notes: list[str] = field(default_factory=list)
    is_final: bool = True
    has_died: bool = False
    errors: list[str] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Submission:
    """What is needed to mark a notebook. ``files`` reads those that were handed in beside it."""

    package: str
    version: int
    cells: list[Cell]
    files: Callable[[], Iterable[tuple[str, bytes]]]
    notes: list[str]
    secrets: SecretCases | None = None
    writings: dict[str, Writing] = field(default_factory=dict)

    @property
    def lesson(self) -> str:
        return self.secrets.homework.path.stem if self.secrets else _sources()[self.package].stem

    @property
    def title(self) -> str:
        return self.lesson if self.secrets else f"Lesson {self.lesson[:2]}"

    @property
    def score(self) -> Scorecard:
        return self.secrets.score if self.secrets else scorecard(self.package)

    @cached_property
    def digest(self) -> str:
        files = {name: hashlib.sha256(content).hexdigest() for name, content in self.files()}
        source = self.secrets.homework.text if self.secrets else self.package
        return hashlib.sha256(json.dumps([source, self.cells, files]).encode()).hexdigest()


_sources = cache(lesson_sources)


def scorecard(package: str) -> Scorecard:
    return importlib.import_module(f"milcourse.lessons.{package}").score


def read_submission(hand_in: HandIn, file: File, secrets: SecretCases | None) -> Submission:
    """No stored verdict is looked at. A ValueError says why the notebook has no marks."""
    content = file.read()
    try:
        notebook = parse_notebook(content)
    except ValueError:
        raise ValueError("The file is empty, broken or not a notebook.") from None
    files = partial(hand_in.beside, file.name)
    if secrets:
        submission = homework_submission(notebook, files, secrets)
    else:
        submission = lesson_submission(notebook, files, _package_of(notebook))
    submission.digest  # noqa: B018 (worked out now, so that a damaged file is this student's note)
    return submission


def homework_submission(notebook: NotebookNode, files: Any, secrets: SecretCases) -> Submission:
    cells = _cells(_code_of(notebook), set())
    if not any(
        _checks(cell.code, task.id) or f"def {task.name}(" in cell.code
        for cell in cells
        for task in secrets.score.tasks
    ):
        raise ValueError("This is not the homework's notebook, so it was not run.")
    written = writings(notebook, secrets.blank_notebook)
    return Submission("homework", 1, cells, files, [], secrets, written)


def _code_of(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.get("cell_type") == "code"]


def _package_of(notebook: NotebookNode) -> str:
    text = "\n".join(str(cell.get("source", "")) for cell in _code_of(notebook))
    imported = re.findall(r"milcourse\.lessons import (\w+) as lesson", text)
    built_from = [n for n, path in _sources().items() if path.stem == lesson_when_built(notebook)]
    package = next((name for name in imported + built_from if name in _sources()), None)
    if package is None:
        advice = " For a homework, pass --homework." * ("open_questions(" in text)
        raise ValueError(f"This is not one of the course's lessons, so it was not run.{advice}")
    return package


def lesson_submission(notebook: NotebookNode, files: Any, package: str) -> Submission:
    installed, notes = _installed(package), []
    if fingerprint_when_built(notebook) not in {None, *map(fingerprint_when_built, installed)}:
        notes.append(OTHER_VERSION)
    if (version := version_of(notebook)) > scorecard(package).version:
        notes.append("It is newer than the installed course, whose tasks are all that count.")
    cells = _cells(_code_of(notebook), {cell.source for cell in installed[0].cells})
    return Submission(package, version, cells, files, notes)


def _cells(code: list[NotebookNode], ours: set[str]) -> list[Cell]:
    cells = []
    for number, cell in enumerate(code, 1):
        text = with_shown_wins(cell)
        is_given = text in ours or is_as_built(NotebookNode(id=cell.get("id"), source=text))
        cells.append(Cell(number, text, is_given and ".check(" not in text))
    return cells


@cache
def _installed(package: str) -> list[NotebookNode]:
    name = f"{_sources()[package].stem}.ipynb"
    return [read_notebook(folder / name) for folder in (NOTEBOOKS, NOTEBOOKS / "solutions")]


def rerun(submission: Submission, settings: Settings, sandbox: Sandbox | None, stop: Event) -> Run:
    """A kernel that dies gets a second chance, since something else may have killed it."""
    run = _run_once(submission, settings, sandbox, stop)
    return _run_once(submission, settings, sandbox, stop) if run.has_died else run


def rerun_together(
    submissions: list[Submission], settings: Settings, sandbox: Sandbox | None
) -> list[tuple[Run, Marks]]:
    """A few notebooks, run side by side and then marked."""
    stop = Event()
    with ThreadPoolExecutor() as pool:
        try:
            runs = list(pool.map(lambda own: rerun(own, settings, sandbox, stop), submissions))
        finally:
            stop.set()
    # Not in the threads, since judging takes over standard output for a moment.
    pairs = zip(submissions, runs, strict=True)
    return [(run, marks_from(submission, settings.seed, run)) for submission, run in pairs]


def _run_once(
    submission: Submission, settings: Settings, sandbox: Sandbox | None, stop: Event
) -> Run:
    tasks, cells = submission.score.tasks, submission.cells
    checked = {task.id for task in tasks if any(_checks(cell.code, task.id) for cell in cells)}
    unchecked = [t.id for t in tasks if isinstance(t, CodingTask) and t.id not in checked]
    silent = {task.id: {"status": "not run" if task.id in checked else "missing"} for task in tasks}
    run, cell = Run({}), None
    with fresh_kernel(submission.files(), sandbox, stop) as kernel:
        try:
            lesson = {"package": submission.package, "seed": settings.seed}
            kernel.ask(
                submission.secrets.for_kernel if submission.secrets else lesson, START_SECONDS
            )
            for cell in cells if settings.every_cell else needed(cells):
                defined = [id for id in unchecked if _defines(cell, id)]
                news = kernel.ask({"code": cell.code, "unchecked": defined}, settings.cell_seconds)
                run.reports |= news["reports"] if isinstance(news.get("reports"), dict) else {}
                for id in [*defined, *(id for id in checked if _checks(cell.code, id))]:
                    silent[id] = {"status": "crashed", "told": news.get("error", [])}
                if told := as_verdict({"status": "crashed", "told": news.get("error")}).told:
                    run.errors.append("\n".join(text for text, _ in told))
                _note_troubles(run, news, f"Code cell {cell.number}", settings.cell_seconds)
        except KernelLost as lost:
            if cell is None:
                return Run({}, [f"Not marked: the kernel {lost} as it started."], False, True)
            run.notes.append(f"The kernel {lost} in code cell {cell.number}.")
            run.is_final, run.has_died = False, str(lost) == "died"
    run.reports = silent | run.reports
    return run


def _note_troubles(run: Run, news: dict[str, Any], cell: str, seconds: float) -> None:
    if module := news.get("lacking"):
        run.notes.append(f"{cell} imports {module!r:.60}, which is not here.")
    if news.get("timed out"):
        run.notes.append(f"{cell} was interrupted after {seconds:g} s.")
    if news.get("out of memory"):
        run.notes.append(f"{cell} ran out of memory.")
    if news.get("disk is full") and not any("scratch disk" in note for note in run.notes):
        run.notes.append(f"{cell} filled the scratch disk.")
    # A cell that timed out without using the processor may have been waiting for a busy machine.
    was_starved = news.get("timed out") and not news.get("was busy")
    if module or was_starved or news.get("out of memory") or news.get("disk is full"):
        run.is_final = False


def marks_from(submission: Submission, seed: int, run: Run) -> Marks:
    marks = Marks(notes=list(run.notes), is_final=run.is_final)
    if submission.secrets and run.reports:
        return replace(marks, verdicts=submission.secrets.verdicts(run.reports))
    for task in submission.score.tasks if run.reports else ():
        verdict, name = as_verdict(report := run.reports[task.id]), task.name
        evidence = report.get("evidence") if isinstance(report, dict) else None
        if verdict.status in ("right", "saved") and not confirms(task, seed, evidence):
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


def _checks(code: str, id: str) -> bool:
    """Whether ``code`` calls this task's check, outside a comment."""
    return bool(re.search(rf"^[^#\n]*\.{id.partition('.')[2]}\.check\(", code, re.MULTILINE))


def _defines(cell: Cell, id: str) -> bool:
    name = id.partition(".")[2]
    pattern = rf"^(def {name}\b|{name} *=|from .* import .*\b{name}\b)"
    return not cell.is_demonstration and bool(re.search(pattern, cell.code, re.MULTILINE))
