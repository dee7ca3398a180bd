"""The marks and comments that a lecturer has typed into earlier sheets.

Each row has a key. Its first part stands for the homework and the student, and each further part
for one answer. So a typed mark counts while that answer stays the same, and a comment for good.
"""

import csv
import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from milcourse.course.grading.hand_ins import HandIn
from milcourse.course.grading.verdict import STATUSES, Verdict
from milcourse.teaching.task import Task

KEY_COLUMN, COMMENT_COLUMN = "answers key", "comment"
_TAKE_BACK = "-"
_NUMBER = re.compile(r"\d+[.,]?\d*|[.,]\d+")


class _SheetRow(NamedTuple):
    place: str
    answer_keys: list[str]
    cells: dict[str, str]


class Typed(NamedTuple):
    """For one student. ``outdated`` has the tasks whose mark was typed for another answer."""

    key: str = ""
    marks: dict[Task, float] = {}
    comment: str = ""
    outdated: list[Task] = []


class Sheets:
    """The earlier sheets in a folder. Where two differ, the one that was saved last counts."""

    def __init__(self, folder: Path) -> None:
        self._rows: dict[str, list[_SheetRow]] = defaultdict(list)
        self.lessons: dict[str, str] = {}  # each that has a mark, and its last sheet
        paths = folder.glob("grades*.csv")
        for path in sorted(paths, key=lambda p: (p.stat().st_mtime_ns, len(p.name), p.name)):
            for number, row in enumerate(_rows(path), 2):
                cells = {name: (cell or "").strip() for name, cell in row.items() if name}
                if cells.get(KEY_COLUMN):
                    student, *answers = cells[KEY_COLUMN].split("-")
                    self._rows[student].append(
                        _SheetRow(f"{path.name}, row {number}", answers, cells)
                    )
                    if any(_NUMBER.fullmatch(cell) for name, cell in cells.items() if "." in name):
                        self.lessons[cells.get("lesson", "")] = path.name

    def typed_for(
        self,
        lesson: str,
        hand_in: HandIn,
        answers: Mapping[Task, Any],
        written: Mapping[Task, Verdict],
    ) -> Typed:
        """``answers`` has the student's work on each task. ``written`` is for sheets of 0.3."""
        student = "s" + _digest([lesson, hand_in.student, hand_in.id], 12)
        keys = {task: _digest([task.name, answer], 6) for task, answer in answers.items()}
        marks: dict[Task, float | None] = {}
        outdated: dict[Task, float | None] = {}
        comment = ""
        for row in [
            *self._of_version_3(lesson, hand_in, written, [*keys.values()]),
            *self._rows[student],
        ]:
            for task, key in keys.items():
                if (cell := row.cells.get(task.id)) and cell not in STATUSES:
                    own = marks if key in row.answer_keys else outdated
                    own[task] = _mark(cell, task, row.place)
            if typed := row.cells.get(COMMENT_COLUMN, "").removeprefix("./"):
                if "\ufffd" in typed:
                    raise ValueError(
                        f"{row.place}: the comment has letters that cannot be read. Save the sheet "
                        "as 'CSV UTF-8'."
                    )
                comment = "" if typed == _TAKE_BACK else typed
        return Typed(
            "-".join([student, *keys.values()]),
            {task: mark for task, mark in marks.items() if mark is not None},
            comment,
            [task for task, mark in outdated.items() if mark is not None and task not in marks],
        )

    def _of_version_3(
        self, lesson: str, hand_in: HandIn, written: Mapping[Task, Verdict], keys: list[str]
    ) -> Iterator[_SheetRow]:
        """milcourse 0.3 had one key for a student and all their written answers.

        It wrote a 0 itself where it found no answer, so that is no typed mark.
        """
        told = [verdict.told for verdict in written.values()]
        blank = {task.id for task, verdict in written.items() if verdict.status != "saved"}
        for row in self._rows["k" + _digest([hand_in.student, hand_in.id, told], 12)]:
            if _in_ascii(row.cells.get("lesson", lesson)) == _in_ascii(lesson):
                cells = {n: c for n, c in row.cells.items() if not (n in blank and c == "0")}
                yield _SheetRow(row.place, keys, cells)


def _in_ascii(name: str) -> bytes:
    """As much of a name as survives a spreadsheet."""
    return name.encode("ascii", "ignore").lstrip(b"0")


def _rows(path: Path) -> list[dict[str, str]]:
    # Names are not read, so it does not matter how a spreadsheet saved those.
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        separator = max(",;\t", key=file.readline().count)
        file.seek(0)
        return list(csv.DictReader(file, delimiter=separator))


def _mark(cell: str, task: Task, place: str) -> float | None:
    if cell == _TAKE_BACK:
        return None
    if _NUMBER.fullmatch(cell) and (mark := float(cell.replace(",", "."))) <= task.points:
        return mark
    raise ValueError(
        f"{place}: {cell!r} in the column {task.id} is not a mark from 0 to {task.points:g}. Words "
        f"go in the column {COMMENT_COLUMN}."
    )


def _digest(value: Any, length: int) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:length]
