"""Mark a class on all cores, and write the sheet and the feedback."""

import os
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path
from threading import Event
from typing import NamedTuple

from tqdm import tqdm

from milcourse._files import write_beside
from milcourse.course.grading.feedback import class_page, feedback_zip
from milcourse.course.grading.hand_ins import read_hand_ins
from milcourse.course.grading.ledger import Ledger
from milcourse.course.grading.marking import Submission, marks_from, read_submission, rerun
from milcourse.course.grading.sheet import Row, Scheme, as_csv, marked_row, one_per_lesson


class Outcome(NamedTuple):
    """``files`` are the sheet, the students' pages and the page on the class."""

    files: list[Path]
    rows: list[Row]
    n_run: int


def grade(
    source: Path,
    scheme: Scheme,
    *,
    seed: int | None,
    cell_seconds: float,
    every_cell: bool,
    n_jobs: int,
) -> Outcome:
    """After Ctrl-C it still writes all that is finished."""
    folder = source if source.is_dir() else source.parent
    if not (hand_ins := read_hand_ins(source)):
        raise ValueError(f"There are no .ipynb files in {source} or its subfolders.")
    if not os.access(folder, os.W_OK):
        raise ValueError(f"The marks go into {folder}, which is not writable. Grade a copy of it.")
    submissions, refusals = {}, {}
    for hand_in in hand_ins:
        for file in (file for file in hand_in.files if file.is_notebook):
            try:
                submissions[file.path] = read_submission(file.content, hand_in.beside(file))
            except ValueError as error:
                refusals[file.path] = str(error)
    scheme.check({submission.package for submission in submissions.values()})

    ledger = Ledger(folder, seed, cell_seconds, every_cell)
    new = {
        submission.digest: submission
        for submission in submissions.values()
        if not ledger.get(submission)
    }
    n_run = _mark(list(new.values()), ledger, n_jobs)
    rows = []
    for hand_in in hand_ins:
        own = []
        for path in (file.path for file in hand_in.files):
            if submission := submissions.get(path):
                own.append(marked_row(hand_in, path, submission, ledger.get(submission), scheme))
            elif path in refusals:
                own.append(Row(hand_in, path, [refusals[path]]))
        rows += one_per_lesson(hand_in, own)

    seed = ledger.settings.seed
    sheet = write_beside(folder / "grades.csv", as_csv(rows, seed))
    pages = {"feedback.zip": feedback_zip(rows, seed), "class.html": class_page(rows)}
    others = [write_beside(folder / f"{sheet.stem}_{name}", pages[name]) for name in pages]
    return Outcome([sheet, *others], rows, n_run)


def _mark(submissions: list[Submission], ledger: Ledger, n_jobs: int) -> int:
    """Threads only wait on the kernels. The verdicts are reached here. Returns how many were."""
    stop, pool = Event(), ThreadPoolExecutor(n_jobs)
    running = {
        pool.submit(rerun, submission, ledger.settings, stop): submission
        for submission in submissions
    }
    try:
        with tqdm(total=len(submissions), desc="Grading", unit="notebook") as bar:
            while running:
                # Windows delivers Ctrl-C only between waits.
                for done in wait(running, 0.2, FIRST_COMPLETED).done:
                    submission = running[done]
                    ledger.put(
                        submission, marks_from(submission, ledger.settings.seed, *done.result())
                    )
                    del running[done]
                    bar.update()
    except KeyboardInterrupt:
        pass
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
    return len(submissions) - len(running)
