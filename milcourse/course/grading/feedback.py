"""A page for each student, and a page on the class."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from statistics import fmean
from typing import Any

from nbformat import v4

from milcourse.course.grading.download import File
from milcourse.course.grading.sheet import Row
from milcourse.course.grading.verdict import INHERITED, Verdict
from milcourse.course.pages import render
from milcourse.teaching.task import Task

_IF_SILENT = {
    "missing": "The notebook has no answer to this, and no check for it.",
    "not run": "Python stopped in an earlier cell, so this one never ran.",
    "crashed": "Its cell stopped before the check.",
}


def feedback_zip(rows: Sequence[Row], seed: int) -> bytes:
    """A page for each student whose work has been marked, under the name that uploads it."""
    pages = {}
    for name, own in groupby(rows, lambda row: row.hand_in.page):
        if marked := [row for row in own if not row.is_waiting]:
            page = render("feedback.html", rows=marked, seed=seed, if_silent=_IF_SILENT)
            pages[name.encode(errors="replace").decode()] = _as_file(name, _encoded(page))
    return _zipped(pages)


def _as_file(name: str, page: bytes) -> bytes:
    """The page as the kind of file that its name says."""
    if name.endswith(".ipynb"):
        html = page.decode().partition("</style>")[2]
        shown = {"text/html": f'<div class="mathjax_ignore tex2jax_ignore">{html}</div>'}
        cell = v4.new_code_cell(outputs=[v4.new_output("display_data", shown)])
        return str(v4.writes(v4.new_notebook(cells=[cell]))).encode()
    return _zipped({"feedback.html": page}) if name.endswith(".zip") else page


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def class_page(rows: Sequence[Row], strays: Sequence[File]) -> bytes:
    """Each task's pass rate, who failed it and how, and the hand-ins that need a look."""
    lessons = []
    for lesson in sorted({row.lesson for row in rows if row.verdicts}):
        own = [row for row in rows if row.lesson == lesson and row.verdicts]
        tasks = own[0].tasks_in_order
        lessons.append((own, {task: _tally(task, own) for task in tasks}))
    noted = [row for row in rows if row.remarks]
    return _encoded(render("class.html", lessons=lessons, noted=noted, strays=strays))


def answers_page(
    rows: Sequence[Row], tasks: Sequence[Task], texts: Mapping[str, str], sheet: str
) -> bytes:
    return _encoded(render("answers.html", rows=rows, tasks=tasks, texts=texts, sheet=sheet))


def _tally(task: Task, rows: list[Row]) -> dict[str, Any]:
    """An inherited error is counted where it began. Each fault comes with one example."""
    verdicts = [row.verdicts[task] for row in rows]
    failed = [verdict for verdict in verdicts if verdict.status in ("wrong", "crashed")]
    n_right = sum(verdict.status in ("right", "saved") for verdict in verdicts)
    by_fault: dict[str, list[Row]] = defaultdict(list)
    by_mark: dict[float, list[Row]] = defaultdict(list)
    for row, verdict in zip(rows, verdicts, strict=True):
        if verdict.status in ("wrong", "crashed") and verdict.mistake != INHERITED:
            by_fault[verdict.case or _fault(verdict)].append(row)
        if task in row.by_hand:
            by_mark[row.by_hand[task]].append(row)

    def names(own: list[Row]) -> list[str]:
        return [row.hand_in.student or row.file for row in own]

    def faults(own: list[Row]) -> str:
        return "; ".join(dict.fromkeys(_fault(row.verdicts[task]) for row in own))

    groups = sorted(by_fault.values(), key=len, reverse=True)
    return {
        "answered": n_right,
        "right": sum(row.earned([task]) == task.points for row in rows),
        "untried": len(verdicts) - n_right - len(failed),
        "inherited": sum(verdict.mistake == INHERITED for verdict in failed),
        "unmarked": sum(task in row.unmarked for row in rows),
        "faults": [(faults(own), names(own), own[0].verdicts[task].told) for own in groups],
        "typed": [(mark, names(by_mark[mark])) for mark in sorted(by_mark, reverse=True)],
        "mean": fmean([row.by_hand[task] for row in rows if task in row.by_hand] or [0]),
    }


def _fault(verdict: Verdict) -> str:
    """The known mistake, or else the kind of error."""
    opening = verdict.told[0][0] if verdict.told and verdict.status == "crashed" else ""
    kind = re.match(r"\w+Error|The check was interrupted", opening)
    otherwise = "wrong on this case" if verdict.case else f"{verdict.status} in another way"
    return verdict.mistake or (kind[0] if kind else otherwise)


def _encoded(page: str) -> bytes:
    return page.encode(errors="backslashreplace")
