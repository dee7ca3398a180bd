"""Whether a new copy of a lesson has kept the old one's marks. The grader runs both."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from milcourse.course.grading.marking import (
    Marks,
    Run,
    Settings,
    lesson_submission,
    rerun_together,
    scorecard,
)
from milcourse.course.keeping.carrying import Carried, task_of
from milcourse.teaching import Challenge
from milcourse.teaching.task import RESULT_MIME_TYPE, Task
from milcourse.teaching.widgets.front_end import copy_mark
from milcourse.teaching.widgets.saving_wins import WinFile, as_arguments, with_arguments

_SETTINGS = Settings(seed=0, cell_seconds=20)
_LARGEST_FILE = 50 * 10**6


def remembered_wins(old: NotebookNode, path: Path, package: str) -> dict[Task, dict[str, Any]]:
    """The wins that were made in this copy, whether or not their cells hold them."""
    marks = filter(None, (copy_mark(cell.get("id")) for cell in old.cells))
    copy = next(marks, os.path.abspath(path))
    challenges = [task for task in scorecard(package).tasks if isinstance(task, Challenge)]
    wins = {task: WinFile(task.goal.call, copy).read() for task in challenges}
    return {task: won for task, won in wins.items() if won and task.judged(won).status == "right"}


def confirm(
    old: NotebookNode, new: NotebookNode, path: Path, package: str, carried: Carried
) -> list[str]:
    """Write any lacking win into ``new``. Say what is right there, and what no longer is."""
    (_, before), (run, after) = _run_both([old, new], path.parent, package)
    if not after.verdicts:
        return ["The new copy could not be checked.", *after.notes]
    tasks, right = scorecard(package).tasks, _right(after)
    for task, won in remembered_wins(old, path, package).items():
        if task.id not in right:
            cell = [cell for cell in new.cells if task_of(cell) == task.name][-1]
            cell.source = with_arguments(cell.source, task.name, as_arguments(won))
            right.add(task.id)
            carried.answered.add(task.name)
    lost = (_right(before) | set(_shown_as_right(old))) - right
    told = [f"We ran the new copy: {len(right)} of its {len(tasks)} tasks are right."]
    for task in (task for task in tasks if task.id in lost):
        verdict = after.verdicts[task.id]
        why = "\n".join(text for text, _ in verdict.told[:3]) or f"It is {verdict.status}."
        told.append(
            f"{task.heading} ({task.name}) was right in {path.name}, but not in the new copy. {why}"
        )
    return [*told, *(f"A cell in it stops with {error}" for error in run.errors), *after.notes]


def _run_both(notebooks: list[NotebookNode], folder: Path, package: str) -> list[tuple[Run, Marks]]:
    """In scratch folders, with copies of those of the student's files that the code names."""
    code = "\n".join(cell.source for cell in notebooks[0].cells if cell.cell_type == "code")

    def files() -> Iterator[tuple[str, bytes]]:
        for file in folder.iterdir():
            name = file.stem if file.suffix == ".py" else file.name
            if name in code and file.is_file() and file.stat().st_size <= _LARGEST_FILE:
                yield file.name, file.read_bytes()

    submissions = [lesson_submission(notebook, files, package) for notebook in notebooks]
    return rerun_together(submissions, _SETTINGS, None)


def _right(marks: Marks) -> set[str]:
    return {id for id, verdict in marks.verdicts.items() if verdict.status == "right"}


def _shown_as_right(notebook: NotebookNode) -> Iterator[str]:
    """A notebook that is now too damaged to run may still show its earlier verdicts."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            match output.get("data", {}).get(RESULT_MIME_TYPE):
                case {"id": str(id), "status": "right"}:
                    yield id
