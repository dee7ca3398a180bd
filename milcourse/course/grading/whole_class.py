"""Mark a class on all cores, and write the sheet and the feedback."""

import os
from collections import Counter
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path
from threading import Event
from typing import NamedTuple

from tqdm import tqdm

from milcourse._files import write_beside
from milcourse._wording import counted, listed
from milcourse.course.grading.by_hand import typed_marks
from milcourse.course.grading.download import open_download, unpacked
from milcourse.course.grading.feedback import answers_page, class_page, feedback_zip
from milcourse.course.grading.gradebook import Gradebook
from milcourse.course.grading.hand_ins import HandIn, by_student
from milcourse.course.grading.ledger import Ledger
from milcourse.course.grading.marking import Marks, Submission, marks_from, read_submission, rerun
from milcourse.course.grading.sandbox import HOW_TO_GET_ONE, Sandbox
from milcourse.course.grading.secret_cases import SecretCases
from milcourse.course.grading.sheet import Row, Scheme, as_csv, marked_row, one_per_lesson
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
        raise ValueError(f"Nothing was run, because there is no sandbox: {why}. {HOW_TO_GET_ONE}")
    if not os.access(folder, os.W_OK):
        raise ValueError(f"The marks go into {folder}, which is not writable. Grade a copy of it.")
    secrets = SecretCases(read_homework(homework)) if homework else None
    written = secrets.written if secrets else []
    typed = typed_marks(folder, written) if written else {}
    with open_download(source) as files:
        hand_ins, strays = by_student(files)
        if not hand_ins:
            raise ValueError(f"There are no .ipynb files in {source} or its subfolders.")
        for layout, count in Counter(hand_in.layout for hand_in in hand_ins).items():
            tell(f"Recognised {layout}: {counted(count, 'student')}.")
        if strays:
            tell(f"Nobody's work, so not marked: {listed([repr(file.path) for file in strays])}")
        opened = [_open(hand_in, secrets) for hand_in in hand_ins]
        submissions = [
            s for own in opened for s in own.notebooks.values() if not isinstance(s, str)
        ]
        scheme = scheme.for_class(submissions)
        ledger = Ledger(folder, seed, cell_seconds, every_cell, has_sandbox=bool(sandbox))
        if secrets:
            secrets.draw(ledger.settings.seed)
        marks = {s.digest: found for s in submissions if (found := ledger.get(s))}
        new = {s.digest: s for s in submissions if s.digest not in marks}
        marks |= (fresh := _mark(list(new.values()), ledger, sandbox, n_jobs) if new else {})

    rows = []
    for hand_in, notebooks, notes in opened:
        own = [
            Row(hand_in, path, [found])
            if isinstance(found, str)
            else marked_row(hand_in, path, found, marks.get(found.digest), scheme)
            for path, found in notebooks.items()
        ]
        for row in own:
            row.take_typed_marks(written, typed)
        rows += one_per_lesson(hand_in, own, notes)
    seed = ledger.settings.seed
    sheet = write_beside(folder / "grades.csv", as_csv(rows, seed))
    pages = {"feedback.zip": feedback_zip(rows, seed), "class.html": class_page(rows, strays)}
    if written:
        pages["answers.html"] = answers_page(rows, written, sheet.name)
        tell(f"Students with answers still to mark by hand: {sum(bool(r.unmarked) for r in rows)}.")
    if gradebook:
        pages["gradebook.csv"], told = gradebook.filled(rows)
        tell("\n".join(told))
    others = [write_beside(folder / f"{sheet.stem}_{name}", pages[name]) for name in pages]
    return Outcome([sheet, *others], rows, len(fresh))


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
