import os
import shutil
import signal
import subprocess
import sys
import time

import nbformat
import pytest
from click.testing import CliRunner

from milcourse._files import NOTEBOOKS
from milcourse.course.cli import main
from milcourse.course.grading.needed_cells import Cell, needed
from tests.course import hand_ins
from tests.course.hand_ins import IMPORT, SOLVED, TASKS

START = "00_start.ipynb"


def write(path, *cells):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(hand_ins.notebook(*cells))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """A mixed class: its folder, the files before grading, the rows, and the kernels' ids."""
    folder, pids = tmp_path_factory.mktemp("class é"), tmp_path_factory.mktemp("pids")
    note_pid = f"import os; open(os.path.join({str(pids)!r}, str(os.getpid())), 'w').close()"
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
        SOLVED["directed"],
        "# lesson.maximal.check(maximal)",
        "lesson.outlier.check()",
    )
    endless = (
        "def bag_label(labels):\n    while True: print('x')\nlesson.bag_label.check(bag_label)"
    )
    write(folder / "endless.ipynb", IMPORT, note_pid, endless, SOLVED["to_bag"])
    stubborn = "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); time.sleep(999)"
    write(
        folder / "stubborn.ipynb", IMPORT, note_pid, SOLVED["bag_label"], f"import time; {stubborn}"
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
    write(folder / "unrelated.ipynb", note_pid)
    write(folder / ".ipynb_checkpoints" / "copy.ipynb", IMPORT)
    for name, text in {"broken": '{"cells": [', "empty": "", "list": "[1]", "bare": "{}"}.items():
        (folder / f"{name}.ipynb").write_text(text)
    (folder / "grades.csv").write_text("the lecturer's own")

    before = contents(folder)
    rows = hand_ins.graded(folder, "--cell-seconds=5")
    return folder, before, rows, [int(path.name) for path in pids.iterdir()]


@pytest.mark.parametrize(
    ("name", "total", "maximum", "note"),
    [
        ("=1+1", "2", "2", ""),
        ("forged", "0", "2", "It was started from another version of the lesson."),
        ("late work/partly", "2", "7", ""),
        ("endless", "1", "7", "Code cell 3 was interrupted after 5 s."),
        ("stubborn", "1", "7", "The kernel would not stop in code cell 4."),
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
    assert [partly[fact] for fact in facts] == ["1", "2", "7", "2", "6", ""]
    assert [dead[fact] for fact in facts] == ["2", "1", "8", "1", "7", "missing"]


def test_no_file_is_changed_and_few_are_added(graded):
    folder, before, _, _ = graded
    after = contents(folder)
    added = {path.relative_to(folder).parts[0] for path in after.keys() - before.keys()}
    assert added == {".milcourse-marks", *(f"grades_2{end}" for end in hand_ins.ENDINGS)}
    assert after.items() >= before.items()


@pytest.mark.skipif(os.name == "nt", reason="signal 0 would kill a process on Windows")
def test_no_kernel_is_left_running(graded):
    pids = graded[3]
    assert len(pids) == 2
    for pid in pids:
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_a_folder_with_no_notebooks_is_named(tmp_path):
    result = CliRunner().invoke(main, ["grade", str(tmp_path)])
    assert result.exit_code == 1
    assert "no .ipynb files" in result.output


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_keeps_what_is_finished_and_the_next_run_does_the_rest(tmp_path):
    waiting, go_on = tmp_path / ".waiting", tmp_path / ".go on"
    write(tmp_path / "a.ipynb", IMPORT, SOLVED["bag_label"])
    wait = f"import os, time\nwhile not os.path.exists({str(go_on)!r}): time.sleep(0.1)"
    write(
        tmp_path / "b.ipynb", IMPORT, f"open({str(waiting)!r}, 'w').close()", wait, SOLVED["to_bag"]
    )
    grader = subprocess.Popen(
        [sys.executable, "-m", "milcourse", "grade", tmp_path, "--jobs=1"],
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
    result = CliRunner().invoke(main, ["grade", str(tmp_path)])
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
