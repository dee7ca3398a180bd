"""Mark a class on all cores, and write the sheet and the feedback."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path
from threading import Event
from typing import NamedTuple

from tqdm import tqdm

from milcourse._files import write_beside
from milcourse._wording import counted, listed
from milcourse.course.grading.by_hand import Sheets
from milcourse.course.grading.download import open_download, unpacked
from milcourse.course.grading.feedback import answers_page, class_page, feedback_zip
from milcourse.course.grading.gradebook import Gradebook
from milcourse.course.grading.hand_ins import HandIn, by_student
from milcourse.course.grading.ledger import Ledger
from milcourse.course.grading.marking import Marks, Submission, marks_from, read_submission, rerun
from milcourse.course.grading.outputs import put_earlier_reports_away, write_reports
from milcourse.course.grading.sandbox import WITHOUT_ONE, Sandbox
from milcourse.course.grading.secret_cases import SecretCases
from milcourse.course.grading.sheet import Row, Scheme, as_csv, marked_row, one_per_lesson
from milcourse.course.grading.verdict import Verdict
from milcourse.course.homework.source_file import read_homework
from milcourse.course.warm_up import compile_kernels


class Outcome(NamedTuple):
    """``files`` are the sheet, the students' pages, the page on the class and any gradebook."""

    files: list[Path]
    rows: list[Row]
    n_run: int


class _Opened(NamedTuple):
    """By its path, each of a student's notebooks, or why it cannot be marked."""

    hand_in: HandIn
    notebooks: dict[str, Submission | str]
    notes: list[str]


def grade(
    source: Path,
    scheme: Scheme,
    *,
    seed: int | None,
    cell_seconds: float,
    every_cell: bool,
    n_jobs: int,
    no_sandbox: bool = False,
    gradebook: Gradebook | None = None,
    homework: Path | None = None,
    tell: Callable[[str], None] = print,
) -> Outcome:
    """After Ctrl-C it still writes all that is finished."""
    folder = source if source.is_dir() else source.parent
    sandbox = None if no_sandbox else Sandbox(source, *filter(None, [homework]))
    if sandbox and (why := sandbox.why_unusable()):
        raise ValueError(f"Nothing was run, because there is no sandbox: {why} {WITHOUT_ONE}")
    if not os.access(folder, os.W_OK):
        raise ValueError(f"The marks go into {folder}, which is not writable. Grade a copy of it.")
    source_file, sheets = read_homework(homework) if homework else None, Sheets(folder)
    with open_download(source) as files:
        hand_ins, strays = by_student(files)
        if not hand_ins:
            raise ValueError(f"There are no .ipynb files in {source} or its subfolders.")
        for layout, count in Counter(hand_in.layout for hand_in in hand_ins).items():
            tell(f"Recognised {layout}: {counted(count, 'student')}.")
        if strays:
            tell(f"Nobody's work, so not marked: {listed([repr(file.path) for file in strays])}")
        secrets = None
        if source_file:  # its cases are secret anyway, so the seed need not be random
            secrets = SecretCases(source_file, seed := seed or 0)
        opened = [_open(hand_in, secrets) for hand_in in hand_ins]
        submissions = [
            s for own in opened for s in own.notebooks.values() if not isinstance(s, str)
        ]
        scheme = scheme.for_class(submissions)
        ledger = Ledger(folder, seed, cell_seconds, every_cell, has_sandbox=bool(sandbox))
        marks = {s.digest: found for s in submissions if (found := ledger.get(s))}
        new = {s.digest: s for s in submissions if s.digest not in marks}
        marks |= (fresh := _mark(list(new.values()), ledger, sandbox, n_jobs) if new else {})

    rows = [row for own in opened for row in _rows(own, marks, scheme, sheets, secrets)]
    put_earlier_reports_away(folder)
    seed = ledger.settings.seed
    sheet = write_beside(folder / "grades.csv", as_csv(rows, seed))
    pages = {"feedback.zip": feedback_zip(rows, seed), "class.html": class_page(rows, strays)}
    for told in _about_typed_marks(rows, sheets, folder):
        tell(told)
    if secrets and secrets.written:
        pages["answers.html"] = answers_page(rows, secrets.written, secrets.texts, sheet.name)
        tell(f"Students with answers still to mark by hand: {sum(bool(r.unmarked) for r in rows)}.")
    if gradebook:
        pages["gradebook.csv"], lines = gradebook.filled(rows)
        tell("\n".join(lines))
    return Outcome([sheet, *write_reports(folder, pages)], rows, len(fresh))


def _rows(
    opened: _Opened,
    marks: dict[str, Marks],
    scheme: Scheme,
    sheets: Sheets,
    secrets: SecretCases | None,
) -> list[Row]:
    """There is one even for a student who handed in no notebook."""
    hand_in, notebooks, notes = opened
    names = ", ".join(repr(file.name.rpartition("/")[2]) for file in hand_in.files[:5])
    notebooks = notebooks or {hand_in.files[0].path: f"No notebook was handed in, only {names}."}
    has_none = all(isinstance(found, str) for found in notebooks.values())
    rows = []
    for path, found in notebooks.items():
        if not isinstance(found, str):
            rows.append(marked_row(hand_in, path, found, marks.get(found.digest), scheme, sheets))
        elif secrets and has_none and not rows:  # so that the lecturer can type its marks
            empty = Submission("homework", 1, [], list, [found], secrets)
            missing = Marks({task.id: Verdict("missing") for task in secrets.score.tasks})
            rows.append(marked_row(hand_in, path, empty, missing, scheme, sheets))
        else:
            rows.append(Row(hand_in, path, [found]))
    return one_per_lesson(rows, notes)


def _about_typed_marks(rows: list[Row], sheets: Sheets, folder: Path) -> Iterator[str]:
    n_marks, n_comments = (
        sum(len(r.by_hand) for r in rows),
        sum(bool(r.typed.comment) for r in rows),
    )
    if n_marks or n_comments:
        yield f"Typed by you: {counted(n_marks, 'mark')} and {counted(n_comments, 'comment')}."
    for lesson in sorted(sheets.lessons.keys() - {row.lesson for row in rows}):
        yield f"The marks in {sheets.lessons[lesson]} are for {lesson!r}, so they are not used."
    for path in sorted([*folder.glob("grades*.xlsx"), *folder.glob("grades*.ods")]):
        yield f"{path.name} is not read. If you typed marks into it, save it as CSV UTF-8."


def _open(hand_in: HandIn, secrets: SecretCases | None) -> _Opened:
    opened = _Opened(hand_in, {}, [])
    for file in unpacked(hand_in.files, opened.notes):
        if file.is_notebook:
            try:
                found: Submission | str = read_submission(hand_in, file, secrets)
            except (ValueError, OSError) as error:
                found = str(error)
            opened.notebooks[file.path] = found
    return opened


def _mark(
    submissions: list[Submission], ledger: Ledger, sandbox: Sandbox | None, n_jobs: int
) -> dict[str, Marks]:
    """Threads only wait on the kernels. The verdicts are reached here."""
    compile_kernels()  # once, rather than in every kernel
    stop, pool, marks = Event(), ThreadPoolExecutor(n_jobs), {}
    running = {pool.submit(rerun, s, ledger.settings, sandbox, stop): s for s in submissions}
    try:
        with tqdm(total=len(submissions), desc="Grading", unit="notebook") as bar:
            while running:
                # Windows delivers Ctrl-C only between waits.
                for done in wait(running, 0.2, FIRST_COMPLETED).done:
                    submission = running.pop(done)
                    try:
                        found = marks_from(submission, ledger.settings.seed, done.result())
                    except Exception as error:  # one notebook must never stop the class
                        found = Marks(notes=[f"Not marked: {error!s:.200}"], is_final=False)
                    marks[submission.digest] = found
                    if found.is_final:
                        ledger.put(submission, found)
                    bar.update()
    except KeyboardInterrupt:
        pass
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
    return marks
