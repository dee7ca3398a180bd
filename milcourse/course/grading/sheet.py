"""A row for each student and lesson, and grades.csv."""

import csv
import io
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from milcourse.course.grading.by_hand import COMMENT_COLUMN, KEY_COLUMN, Sheets, Typed
from milcourse.course.grading.hand_ins import HandIn
from milcourse.course.grading.marking import OTHER_VERSION, Marks, Submission
from milcourse.course.grading.verdict import Verdict
from milcourse.teaching.task import Task


@dataclass(frozen=True)
class Scheme:
    """Which tasks count. A task is named as in its check, with or without its lesson's package."""

    only: Collection[str] = ()
    without: Collection[str] = ()
    core: bool = False
    versions: Mapping[str, int] = field(default_factory=dict)

    def for_class(self, submissions: Sequence[Submission]) -> "Scheme":
        """With the newest version of each lesson that was handed in, on which all are marked."""
        versions = {s.package: s.version for s in sorted(submissions, key=lambda s: s.version)}
        tasks = list(dict.fromkeys(task for s in submissions for task in s.score.tasks))
        for name in [*self.only, *self.without]:
            if not any(_is_named(task, [name]) for task in tasks):
                known = ", ".join(task.id for task in tasks)
                raise ValueError(
                    f"The lessons handed in have no task {name!r}. They have: {known}."
                )
        return replace(self, versions=versions)

    def shown(self, submission: Submission) -> list[Task]:
        """The tasks of the class's version, and any that the lecturer asked for by name."""
        score = submission.score
        own = score.tasks_of(self.versions.get(submission.package, submission.version))
        return [task for task in score.tasks if task in own or _is_named(task, self.only)]

    def counts(self, task: Task, is_core: bool) -> bool:
        is_chosen = _is_named(task, self.only) if self.only else is_core or not self.core
        return is_chosen and not _is_named(task, self.without)


def _is_named(task: Task, names: Collection[str]) -> bool:
    return task.id in names or task.name in names


@dataclass
class Row:
    """``counted`` and ``core`` are among the tasks that have ``verdicts``."""

    hand_in: HandIn
    file: str
    notes: list[str]
    lesson: str = ""
    version: int | None = None
    verdicts: dict[Task, Verdict] = field(default_factory=dict)
    counted: list[Task] = field(default_factory=list)
    core: list[Task] = field(default_factory=list)
    is_waiting: bool = False
    title: str = ""
    written: list[Task] = field(default_factory=list)
    typed: Typed = field(default_factory=Typed)

    @property
    def total(self) -> float:
        return self.earned(self.counted)

    @property
    def maximum(self) -> float:
        return sum(task.points for task in self.counted)

    @property
    def by_hand(self) -> dict[Task, float]:
        return self.typed.marks

    @property
    def unmarked(self) -> list[Task]:
        waiting = (task for task in self.counted if self.verdicts[task].status == "saved")
        return [task for task in waiting if task not in self.by_hand]

    @property
    def tasks_in_order(self) -> list[Task]:
        """Those that count come first."""
        return sorted(self.verdicts, key=lambda task: task not in self.counted)

    @property
    def remarks(self) -> str:
        """The notes that someone should read. After an erratum, every notebook is an older one."""
        return " ".join(note for note in self.notes if note != OTHER_VERSION)

    def earned(self, tasks: Sequence[Task]) -> float:
        """A typed mark stands in the place of the grader's."""
        own = {task: task.points * (self.verdicts[task].status == "right") for task in tasks}
        return round(sum(self.by_hand.get(task, mark) for task, mark in own.items()), 6)


def marked_row(
    hand_in: HandIn,
    file: str,
    submission: Submission,
    marks: Marks | None,
    scheme: Scheme,
    sheets: Sheets,
) -> Row:
    row = Row(hand_in, file, list(submission.notes), submission.lesson, submission.version)
    row.title = submission.title
    row.notes += marks.notes if marks else ["Not marked yet: grading was stopped."]
    if not marks or not marks.verdicts:
        row.is_waiting = True
        return row
    row.verdicts = {task: marks.verdicts[task.id] for task in scheme.shown(submission)}
    core = [task for task in row.verdicts if not task.is_optional]
    row.counted = [task for task in row.verdicts if scheme.counts(task, task in core)]
    row.core = [task for task in core if task in row.counted]
    newer = [task for task in row.counted if task.since > submission.version]
    if lacking := [task.name for task in newer if row.verdicts[task].status == "missing"]:
        row.notes.append(
            f"This is an older version of the lesson, without {', '.join(lacking)}. It has the "
            "same maximum as the others."
        )
    _take_what_people_wrote(row, submission, sheets)
    return row


def _take_what_people_wrote(row: Row, submission: Submission, sheets: Sheets) -> None:
    """The student's written answers, and the lecturer's marks and comment."""
    row.written = submission.secrets.written if submission.secrets else []
    as_checked = {task: row.verdicts[task] for task in row.written}
    answers: dict[Task, object] = dict.fromkeys(row.verdicts, submission.digest)
    for task in row.verdicts if submission.secrets else ():
        answers[task], text = submission.writings.get(task.name, ([], ""))
        if task in row.written and text:
            row.verdicts[task] = Verdict("saved", told=[(text, True)])
    row.typed = sheets.typed_for(row.lesson, row.hand_in, answers, as_checked)
    if names := ", ".join(task.name for task in row.typed.outdated):
        row.notes.append(f"The answer to {names} has changed, so its typed mark no longer counts.")


def one_per_lesson(rows: list[Row], notes: list[str]) -> list[Row]:
    """The best of a student's notebooks for each lesson."""
    best = {}
    for lesson in sorted({row.lesson for row in rows} - {""}) or [""]:
        own = [row for row in rows if row.lesson == lesson]
        best[lesson] = kept = max(
            own, key=lambda row: (row.is_waiting, row.total, len(row.unmarked))
        )
        for other in (row for row in rows if row is not kept and row.lesson in (lesson, "")):
            fate = f"It earned {other.total:g}." if other.verdicts else " ".join(other.notes)
            kept.notes.append(f"The best notebook counts, so {other.file!r} does not. {fate}")
        kept.notes += notes
    return list(best.values())


def as_csv(rows: Sequence[Row], seed: int) -> bytes:
    by_lesson = sorted(rows, key=lambda row: row.lesson)
    tasks = list(dict.fromkeys(task for row in by_lesson for task in row.verdicts))
    lines = [_cells(row, tasks, seed) for row in rows]
    writer = csv.DictWriter(text := io.StringIO(), list(lines[0]), quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(lines)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")  # Excel needs the signature


def _cells(row: Row, tasks: Sequence[Task], seed: int) -> dict[str, object]:
    """By their headings."""
    return {
        "student": _as_text(row.hand_in.student),
        "id": row.hand_in.id,
        "lesson": row.lesson,
        "total": "" if row.is_waiting else _as_number(row.total),
        "maximum": _as_number(row.maximum) if row.verdicts else "",
        "core total": "" if row.is_waiting else _as_number(row.earned(row.core)),
        "core maximum": _as_number(sum(task.points for task in row.core)) if row.verdicts else "",
        "note": _as_text(" ".join(row.notes)),
        "late": row.hand_in.late,
        # With "./" in front, no file's name can be taken for a formula, a number or a date.
        "file": f"./{row.file}",
        "version": row.version or "",
        "seed": seed,
        **{task.id: _mark_or_status(row, task) for task in tasks},
        COMMENT_COLUMN: _as_text(row.typed.comment),
        KEY_COLUMN: row.typed.key,
    }


def _mark_or_status(row: Row, task: Task) -> object:
    """An answer that waits for the lecturer's mark has an empty cell."""
    if task in row.by_hand:
        return _as_number(row.by_hand[task])
    status = row.verdicts[task].status if task in row.verdicts else ""
    return "" if status == "saved" else status


def _as_number(mark: float) -> float:
    return int(mark) if mark == int(mark) else mark


def _as_text(words: str) -> str:
    """A spreadsheet would work out a cell that starts like a formula or a number."""
    return words if not words or words[0].isalpha() else f"./{words}"
