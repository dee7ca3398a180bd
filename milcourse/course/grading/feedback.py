"""A page for each student, and a page on the class."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from milcourse.course.grading.marking import Verdict
from milcourse.course.grading.sheet import Row
from milcourse.course.pages import render
from milcourse.teaching.task import Task

_IF_SILENT = {
    "missing": "The notebook has no answer to this, and no check for it.",
    "not run": "Python stopped in an earlier cell, so this one never ran.",
    "crashed": "Its cell stopped before the check.",
}


def feedback_zip(rows: Sequence[Row], seed: int) -> bytes:
    """A page for each student whose work has been marked, under the name that uploads it."""
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, own in groupby(rows, lambda row: row.hand_in.page):
            if marked := [row for row in own if not row.is_waiting]:
                page = render("feedback.html", rows=marked, seed=seed, if_silent=_IF_SILENT)
                archive.writestr(name.encode(errors="replace").decode(), _encoded(page))
    return file.getvalue()


def class_page(rows: Sequence[Row]) -> bytes:
    """Each task's pass rate and commonest mistakes, and the hand-ins that need a look."""
    lessons = []
    for lesson in sorted({row.lesson for row in rows if row.verdicts}):
        own = [row for row in rows if row.lesson == lesson and row.verdicts]
        tasks = dict.fromkeys(task for row in own for task in row.verdicts)
        lessons.append((own, [_task_line(task, own) for task in tasks]))
    return _encoded(render("class.html", lessons=lessons, noted=[r for r in rows if r.remarks]))


def _task_line(task: Task, rows: Sequence[Row]) -> list[str]:
    verdicts = [row.verdicts[task] for row in rows if task in row.verdicts]
    counts = any(task in row.counted for row in rows)
    right = sum(verdict.status == "right" for verdict in verdicts)
    failed = [_fault(v) for v in verdicts if v.status in ("wrong", "crashed")]
    return [
        f"{task.title} ({task.name}){'' if counts else ', not counted'}",
        f"{right / len(verdicts):.0%} ({right}/{len(verdicts)})",
        str(len(verdicts) - right - len(failed)),
        "; ".join(f"{name} ({count})" for name, count in Counter(failed).most_common(3)),
    ]


def _fault(verdict: Verdict) -> str:
    """The known mistake, or else the kind of error."""
    opening = verdict.told[0][0] if verdict.told and verdict.status == "crashed" else ""
    kind = re.match(r"\w+Error|The check was interrupted", opening)
    return verdict.mistake or (kind[0] if kind else f"{verdict.status} in another way")


def _encoded(page: str) -> bytes:
    return page.encode(errors="backslashreplace")
