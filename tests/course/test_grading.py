import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile

import nbformat
import psutil
import pytest
from click.testing import CliRunner

from milcourse._files import NOTEBOOKS
from milcourse.course.cli import main
from milcourse.course.grading.needed_cells import Cell, needed
from tests.course import hand_ins
from tests.course.hand_ins import GRADE, IMPORT, SOLVED, TASKS

OLDER = "This is an older version of the lesson, without nearest_bag. "
OLDER += "It has the same maximum as the others."
START = "00_start.ipynb"


def write(path, *cells):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(hand_ins.notebook(*cells))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """A mixed class: its folder, the files before grading, the rows, and the processes left."""
    folder, processes = tmp_path_factory.mktemp("class é"), set(psutil.Process().children(True))
    shutil.copy(NOTEBOOKS / "solutions" / START, folder / "=1+1.ipynb")
    forged = nbformat.read(NOTEBOOKS / START, 4)
    for cell, solved in zip(
        forged.cells, nbformat.read(folder / "=1+1.ipynb", 4).cells, strict=True
    ):
        if cell.cell_type == "code":
            cell.outputs = solved.outputs
    forged.metadata.milcourse.cells = "an earlier version"
    nbformat.write(forged, folder / "forged.ipynb")
    write(
        folder / "late work" / "partly.ipynb",
        SOLVED["minimal"],  # moved above the import
        IMPORT,
        "open('scratch.txt', 'w').close(); 1 / 0",
        "input()",
        SOLVED["bag_label"].replace("np.any", "np.all"),
        SOLVED["to_bag"].replace("return", "return return"),
        SOLVED["directed"].replace("\nlesson.", "\ninput(); open('mine.csv')\nlesson."),
        "# lesson.maximal.check(maximal)",
        "lesson.outlier.check()",
    )
    endless = (
        "def bag_label(labels):\n    while True: print('x')\nlesson.bag_label.check(bag_label)"
    )
    write(folder / "endless.ipynb", IMPORT, "pass", endless, SOLVED["to_bag"])
    stubborn = "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); time.sleep(999)"
    write(
        folder / "stubborn.ipynb", IMPORT, "pass", SOLVED["bag_label"], f"import time; {stubborn}"
    )
    dies = "import os; os._exit(1)"
    write(
        folder / "dead.ipynb",
        IMPORT,
        SOLVED["bag_label"],
        dies,
        SOLVED["to_bag"],
        "lesson.score(version=2)",
    )
    write(folder / "unrelated.ipynb", "pass")
    write(folder / ".ipynb_checkpoints" / "copy.ipynb", IMPORT)
    for name, text in {"broken": '{"cells": [', "empty": "", "list": "[1]", "bare": "{}"}.items():
        (folder / f"{name}.ipynb").write_text(text)
    (folder / "grades.csv").write_text("the lecturer's own")

    before = contents(folder)
    rows = hand_ins.graded(folder, "--cell-seconds=5")
    return folder, before, rows, set(psutil.Process().children(True)) - processes


@pytest.mark.parametrize(
    ("name", "total", "maximum", "note"),
    [
        ("=1+1", "2", "2", ""),
        ("forged", "0", "2", "It was started from another version of the lesson."),
        ("late work/partly", "2", "8", OLDER),
        ("endless", "1", "8", f"Code cell 3 was interrupted after 5 s. {OLDER}"),
        ("stubborn", "1", "8", f"The kernel would not stop in code cell 4. {OLDER}"),
        ("dead", "1", "8", "The kernel died in code cell 3."),
        ("unrelated", "0", "", "This is not one of the course's lessons, so it was not run."),
        *[
            (name, "0", "", "The file is empty, broken or not a notebook.")
            for name in ("broken", "empty", "list", "bare")
        ],
    ],
)
def test_each_submission_gets_what_it_earned(graded, name, total, maximum, note):
    row = graded[2][f"./{name}.ipynb"]
    assert (row["total"], row["maximum"], row["note"]) == (total, maximum, note)


def test_each_exercise_gets_its_own_status(graded):
    rows = graded[2]
    assert len(rows) == 11
    partly = [rows["./late work/partly.ipynb"][f"bags.{name}"] for name in TASKS]
    assert partly == ["wrong", "crashed", "right", "missing", "right", "not attempted", "missing"]
    assert rows["./endless.ipynb"]["bags.bag_label"] == "crashed"
    assert rows["./=1+1.ipynb"]["student"] == "./=1+1"
    assert rows["./dead.ipynb"]["bags.to_bag"] == "not run"


def test_the_sheet_has_each_notebooks_version_and_its_core_marks(graded):
    facts = "version", "total", "maximum", "core total", "core maximum", "bags.nearest_bag"
    partly, dead = (graded[2][f"./{name}.ipynb"] for name in ("late work/partly", "dead"))
    assert [partly[fact] for fact in facts] == ["1", "2", "8", "2", "7", "missing"]
    assert [dead[fact] for fact in facts] == ["2", "1", "8", "1", "7", "missing"]


def test_no_file_is_changed_and_few_are_added(graded):
    folder, before, _, _ = graded
    after = contents(folder)
    added = {path.relative_to(folder).parts[0] for path in after.keys() - before.keys()}
    assert added == {".milcourse-marks", "grades_2.csv", "grades_feedback.zip", "grades_class.html"}
    assert after.items() >= before.items()


def test_no_kernel_is_left_running(graded):
    assert not graded[3]


def test_feedback_leads_with_what_counts_and_traces_an_inherited_error(tmp_path):
    to_bag = (
        "def to_bag(t, B): return ((B - t) ** 2).sum(axis=1).min()\nlesson.to_bag.check(to_bag)"
    )
    directed = (
        "def directed(A, B): return max(to_bag(a, B) for a in A)\nlesson.directed.check(directed)"
    )
    left_in = SOLVED["bag_label"].replace("    return", "    raise NotImplementedError\n    return")
    write(
        tmp_path / "A_7_assignsubmission_file" / "a.ipynb",
        IMPORT,
        left_in,
        to_bag,
        directed,
        SOLVED["outlier"],
    )
    (book := tmp_path / "book.csv").write_text(
        "Id,Name,Status,Grade,Most\nParticipant 7,A,in,,10.00\n"
    )
    hand_ins.sheet_of(tmp_path, "--tasks=outlier,directed", f"--gradebook={book}")
    page = zipfile.ZipFile(tmp_path / "grades_feedback.zip").read(
        "A_7_assignsubmission_file_/feedback.html"
    )
    words = [
        "Exercise 3,",
        "Mend <code>to_bag</code> first",
        "Challenge 1,",
        "Replace the line",
        "no square root",
    ]
    assert sorted(words, key=page.decode().index) == words
    assert (tmp_path / "grades_class.html").read_text("utf-8").count("no square root") == 1
    assert (tmp_path / "grades_gradebook.csv").read_text("utf-8-sig").endswith("A,in,5,10.00\n")


def test_an_empty_seed_is_named(tmp_path):
    write(tmp_path / "a.ipynb", IMPORT)
    (tmp_path / ".milcourse-marks").mkdir()
    (seed := tmp_path / ".milcourse-marks" / "seed").touch()
    assert str(seed) in CliRunner().invoke(main, [*GRADE, str(tmp_path)]).output


def test_a_folder_with_no_notebooks_is_named(tmp_path):
    result = CliRunner().invoke(main, [*GRADE, str(tmp_path)])
    assert result.exit_code == 1
    assert "no .ipynb files" in result.output


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_keeps_what_is_finished_and_the_next_run_does_the_rest(tmp_path, tmp_path_factory):
    waiting, go_on = (tmp_path_factory.mktemp("signs") / name for name in ("waiting", "go on"))
    write(tmp_path / "a.ipynb", IMPORT, SOLVED["bag_label"])
    wait = f"import os, time\nwhile not os.path.exists({str(go_on)!r}): time.sleep(0.1)"
    write(
        tmp_path / "b.ipynb", IMPORT, f"open({str(waiting)!r}, 'w').close()", wait, SOLVED["to_bag"]
    )
    grader = subprocess.Popen(
        [sys.executable, "-m", "milcourse", "grade", tmp_path, "--jobs=1", "--no-sandbox"],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while grader.poll() is None and not (waiting.exists() and any(tmp_path.glob(".m*/*.json"))):
        time.sleep(0.1)
    grader.send_signal(signal.SIGINT)
    assert grader.wait() == 130
    first = hand_ins.rows_of(tmp_path / "grades.csv")
    assert [row["total"] for row in first.values()] == ["1", ""]
    assert "Not marked yet" in first["./b.ipynb"]["note"]

    go_on.touch()
    result = CliRunner().invoke(main, ["grade", str(tmp_path), "--no-sandbox"])
    assert "Notebooks run: 1." in result.output
    second = hand_ins.rows_of(tmp_path / "grades_2.csv")
    assert [row["total"] for row in second.values()] == ["1", "1"]
    assert len({row["seed"] for row in [*first.values(), *second.values()]}) == 1


@pytest.mark.parametrize(
    ("answer", "numbers"),
    [
        ("def f(data, slow): return np.sum(data)", []),
        ("def f(): return table", [1, 2, 3, 4]),
        ("def f(): return SVC()", [5]),
        ("%%capture\nprint(data)", [1, 2]),
        ("eval('data')", [1, 2]),
    ],
)
def test_only_the_demonstrations_that_an_answer_needs_are_run(answer, numbers):
    shown = (
        "data = mc.load()",
        "table = dict(data)",
        "key = 1",
        "table[key] = 2",
        "from a import SVC",
    )
    cells = [Cell(at, code, True) for at, code in enumerate([*shown, "slow = lesson.run()"], 1)]
    kept = needed([*cells, Cell(7, answer, False), Cell(8, "data = table = 0", True)])
    assert [cell.number for cell in kept] == [*numbers, 7]


@pytest.mark.release
def test_solved_lessons_get_full_marks_and_untouched_ones_none(tmp_path):
    shutil.copytree(NOTEBOOKS / "solutions", tmp_path / "solved")
    shutil.copytree(NOTEBOOKS, tmp_path / "untouched", ignore=shutil.ignore_patterns("so*"))
    for file, row in hand_ins.graded(tmp_path).items():
        statuses = {status for column, status in row.items() if "." in column} - {""}
        assert statuses == {"right" if "solved" in file else "not attempted"}, file
        assert row["note"] == ""
