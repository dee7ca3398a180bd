"""A row for each student and lesson, and grades.csv."""

import csv
import hashlib
import io
import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from milcourse.course.grading.by_hand import KEY_COLUMN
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
        own = score.tasks_of(self.versions[submission.package])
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
    by_hand: dict[Task, float | None] = field(default_factory=dict)

    @property
    def total(self) -> float:
        return self.earned(self.counted)

    @property
    def maximum(self) -> float:
        return sum(task.points for task in self.counted)

    @property
    def unmarked(self) -> list[Task]:
        return [task for task in self.counted if self.by_hand.get(task, 0) is None]

    @property
    def key(self) -> str:
        """It ties a typed mark to the student and to their written answers."""
        facts = self.hand_in.student, self.hand_in.id, [self.verdicts[t].told for t in self.by_hand]
        return "k" + hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:12]

    def take_typed_marks(
        self, tasks: Sequence[Task], typed: Mapping[tuple[str, Task], float]
    ) -> None:
        self.by_hand = dict.fromkeys(task for task in tasks if task in self.verdicts)
        for task in self.by_hand:
            if_blank = None if self.verdicts[task].status == "saved" else 0
            self.by_hand[task] = typed.get((self.key, task), if_blank)

    @property
    def title(self) -> str:
        return f"Lesson {self.lesson[:2]}" if self.lesson[:2].isdigit() else self.lesson

    @property
    def tasks_in_order(self) -> list[Task]:
        """Those that count come first."""
        return sorted(self.verdicts, key=lambda task: task not in self.counted)

    @property
    def remarks(self) -> str:
        """The notes that someone should read. After an erratum, every notebook is an older one."""
        return " ".join(note for note in self.notes if note != OTHER_VERSION)

    def earned(self, tasks: Sequence[Task]) -> float:
        right = (task.points for task in tasks if self.verdicts[task].status == "right")
        return round(sum(right) + sum(self.by_hand.get(task) or 0 for task in tasks), 6)


def marked_row(
    hand_in: HandIn, file: str, submission: Submission, marks: Marks | None, scheme: Scheme
) -> Row:
    row = Row(hand_in, file, list(submission.notes), submission.lesson, submission.version)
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
    return row


def one_per_lesson(hand_in: HandIn, rows: list[Row], notes: list[str]) -> list[Row]:
    """The best of a student's notebooks for each lesson. There is a row even if they have none."""
    if not rows:
        names = ", ".join(repr(file.name.rpartition("/")[2]) for file in hand_in.files[:5])
        rows = [Row(hand_in, hand_in.files[0].path, [f"No notebook was handed in, only {names}."])]
    best = {}
    for lesson in sorted({row.lesson for row in rows} - {""}) or [""]:
        own = [row for row in rows if row.lesson == lesson]
        best[lesson] = kept = max(own, key=lambda row: (row.is_waiting, row.total))
        for other in (row for row in rows if row is not kept and row.lesson in (lesson, "")):
            fate = f"It earned {other.total:g}." if other.verdicts else " ".join(other.notes)
            kept.notes.append(f"The best notebook counts, so {other.file!r} does not. {fate}")
        kept.notes += notes
    return list(best.values())


def as_csv(rows: Sequence[Row], seed: int) -> bytes:
    by_lesson = sorted(rows, key=lambda row: row.lesson)
    tasks = list(dict.fromkeys(task for row in by_lesson for task in row.verdicts))
    text, has_key = io.StringIO(), any(row.by_hand for row in rows)
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    titles = ["student", "id", "lesson", "total", "maximum", "core total", "core maximum", "note"]
    titles += ["late", "file", "version", "seed", *(task.id for task in tasks)]
    writer.writerow(titles + [KEY_COLUMN] * has_key)
    for row in rows:
        who = row.hand_in
        total, core_total = ("", "") if row.is_waiting else (row.total, row.earned(row.core))
        maxima = (row.maximum, sum(task.points for task in row.core)) if row.verdicts else ("", "")
        facts = [_as_text(who.student), who.id, row.lesson, total, maxima[0], core_total, maxima[1]]
        # With "./" in front, no file's name can be taken for a formula, a number or a date.
        facts += [_as_text(" ".join(row.notes)), who.late, f"./{row.file}", row.version or "", seed]
        statuses = {task: verdict.status for task, verdict in row.verdicts.items()} | row.by_hand
        cells = [*facts, *map(statuses.get, tasks), *[row.key if row.by_hand else ""] * has_key]
        writer.writerow(int(c) if isinstance(c, float) and c.is_integer() else c for c in cells)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")  # Excel needs the signature


def _as_text(words: str) -> str:
    """A spreadsheet would work out a cell that starts like a formula or a number."""
    return words if not words or words[0].isalpha() else f"./{words}"
