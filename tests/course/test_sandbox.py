"""A notebook in the sandbox reaches nothing of the lecturer's, and still earns its marks.

Every target here is a file, a process or a loopback listener that the test itself sets up.
"""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import threading
import time
import uuid

import psutil
import pytest
from click.testing import CliRunner

from milcourse._files import DATA
from milcourse.course.cli import main
from milcourse.course.grading import kernel
from milcourse.course.grading.sandbox import Sandbox
from tests.course.hand_ins import IMPORT, SOLVED, graded, needs_sandbox, notebook, rows_of


def right_unless(attempt):
    """A cell that spoils the right answer below it, if the attempt succeeds."""
    return f"try:\n    {attempt}\n    lesson = None\nexcept (OSError, KeyError, MemoryError): pass"


def marked_with(mark):
    return [
        p for p in psutil.process_iter(["cmdline"]) if mark in " ".join(p.info["cmdline"] or [])
    ]


@needs_sandbox
def test_every_attempt_fails_and_the_right_answer_counts(tmp_path, monkeypatch):
    monkeypatch.setenv("LECTURERS_SECRET", "1")
    (secret := tmp_path / "secret.txt").write_text("marks")
    (folder := tmp_path / "class").mkdir()
    (folder / "bo.ipynb").write_text("{}")
    mark, sleep = uuid.uuid4().hex, [sys.executable, "-c", "import time; time.sleep(600)"]
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        subprocess.Popen(sleep) as neighbor,
    ):
        attempts = [
            f"open({str(folder / 'bo.ipynb')!r})",
            f"open({str(secret)!r})",
            f"open({str(folder / 'grades.csv')!r}, 'w')",
            "open(mc.__file__, 'r+')",
            "os.environ['LECTURERS_SECRET']",
            f"socket.create_connection({listener.getsockname()})",
            f"os.kill({neighbor.pid}, 0)",
            "bytearray(5 * 10**9)",
        ]
        stray = f"subprocess.Popen({[*sleep, mark]}, start_new_session=True)"
        cells = "import os, socket, subprocess", *map(right_unless, attempts), stray
        own = "open('own.txt', 'w').write('1'); assert open('own.txt').read()"
        (folder / "ana.ipynb").write_bytes(notebook(IMPORT, *cells, own, SOLVED["bag_label"]))
        try:
            row = graded(folder)["./ana.ipynb"]
        finally:
            neighbor.kill()
    assert (row["total"], row["note"]) == ("1", "")
    assert not marked_with(mark)


def test_without_it_the_same_attempt_succeeds_and_a_child_still_ends(tmp_path):
    mark = uuid.uuid4().hex
    sleep = [sys.executable, "-c", "import time; time.sleep(600)", mark]
    stray = f"import subprocess; subprocess.Popen({sleep}, start_new_session=True)"
    attempt = right_unless(f"open({str(tmp_path / 'a.ipynb')!r})")
    (tmp_path / "a.ipynb").write_bytes(notebook(IMPORT, stray, attempt, SOLVED["bag_label"]))
    assert graded(tmp_path, "--no-sandbox")["./a.ipynb"]["total"] == "0"
    assert not marked_with(mark)


@needs_sandbox
def test_a_greedy_notebook_gets_a_note_and_the_class_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr("milcourse.course.grading.sandbox.MOST_SCRATCH", 30 * 10**6)
    monkeypatch.setattr(kernel, "MOST_PROCESSES", 8)
    fills = "with open('big', 'wb') as file:\n    while True: file.write(bytes(10**6))"
    forks = "!for n in $(seq 9); do sleep 9 & done; wait"
    for name, cell in {"a": fills, "b": forks}.items():
        (tmp_path / f"{name}.ipynb").write_bytes(notebook(IMPORT, SOLVED["bag_label"], cell))
    assert [(row["total"], row["note"]) for row in graded(tmp_path).values()] == [
        ("1", "Code cell 3 filled the scratch disk."),
        ("1", "The kernel started over 8 processes in code cell 3."),
    ]


@needs_sandbox
def test_a_kernel_that_is_killed_from_outside_is_tried_again(tmp_path):
    (tmp_path / "a.ipynb").write_bytes(notebook(IMPORT, "!sleep 1.25", SOLVED["bag_label"]))
    killed = []

    def kill_once():
        while not killed:
            for child in psutil.Process().children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    if child.cmdline() == ["sleep", "1.25"]:
                        victim = next(p for p in child.parents() if "python" in p.name())
                        killed.append(os.kill(victim.pid, signal.SIGKILL))
            time.sleep(0.05)

    threading.Thread(target=kill_once, daemon=True).start()
    row = graded(tmp_path)["./a.ipynb"]
    assert (row["total"], row["note"], len(killed)) == ("1", "", 1)


def test_a_missing_module_is_not_held_against_a_second_run(tmp_path, monkeypatch):
    (folder := tmp_path / "class").mkdir()
    (modules := tmp_path / "modules").mkdir()
    monkeypatch.setenv("PYTHONPATH", str(modules))
    cells = "from course_tools import bag_label", "lesson.bag_label.check(bag_label)"
    (folder / "a.ipynb").write_bytes(notebook(IMPORT, *cells))
    assert "imports 'course_tools'" in graded(folder)["./a.ipynb"]["note"]
    (modules / "course_tools.py").write_text("def bag_label(labels): return max(labels)")
    assert graded(folder)["./a.ipynb"]["total"] == "1"


def test_with_no_sandbox_nothing_is_run(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    (tmp_path / "a.ipynb").write_bytes(notebook(IMPORT))
    result = CliRunner().invoke(main, ["grade", str(tmp_path)])
    assert (result.exit_code, [path.name for path in tmp_path.iterdir()]) == (1, ["a.ipynb"])
    assert all(word in result.output for word in ("WSL", "container", "--no-sandbox"))


def test_hand_ins_that_every_notebook_could_read_are_refused():
    with pytest.raises(ValueError, match="Move it elsewhere"):
        Sandbox(DATA / "download.zip")


@needs_sandbox
def test_printing_more_than_fits_in_memory_costs_no_mark(tmp_path):
    prints = "for _ in range(5000): print('x' * 10**6)"
    (tmp_path / "a.ipynb").write_bytes(notebook(IMPORT, prints, SOLVED["bag_label"]))
    (row,) = graded(tmp_path).values()
    assert (row["bags.bag_label"], row["note"]) == ("right", "")


@needs_sandbox
def test_python_may_be_a_link_in_another_folder(tmp_path, monkeypatch):
    (link := tmp_path / "tools" / "python3").parent.mkdir()
    link.symlink_to(os.path.realpath(sys.executable))
    subprocess.run([link, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "env" / "bin" / "python"))
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "env"))
    assert Sandbox().why_unusable() is None


@needs_sandbox
def test_ubuntus_refusal_is_told_its_own_remedy(tmp_path, monkeypatch):
    refusal = "bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted"
    (stand_in := tmp_path / "bwrap").write_text(f"#!/bin/sh\necho '{refusal}' >&2\nexit 1")
    stand_in.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    why = Sandbox().why_unusable()
    assert "apparmor_parser -r" in why and "conda install" not in why


@pytest.mark.skipif(os.name == "nt", reason="Windows has no signal to stop a process")
@pytest.mark.parametrize("with_its_kernel", [False, True])
def test_time_in_which_the_grader_is_stopped_costs_no_mark(tmp_path, with_its_kernel):
    started, go_on = tmp_path / "started", tmp_path / "go on"
    wait = f"import os, time\nopen({str(started)!r}, 'w')\n"
    wait += f"while not os.path.exists({str(go_on)!r}): time.sleep(0.01)\ntime.sleep(0.5)"
    (folder := tmp_path / "class").mkdir()
    (folder / "a.ipynb").write_bytes(notebook(IMPORT, wait, SOLVED["bag_label"]))
    # With no grace, the grader would give up on this kernel after four seconds.
    code = "import milcourse.course.grading.kernel as k, milcourse.course.cli as cli\n"
    code += "k.GRACE_SECONDS = 0; cli.main()"
    words = "grade", folder, "--no-sandbox", "--cell-seconds=2"
    with psutil.Popen([sys.executable, "-c", code, *words]) as grader:
        while grader.poll() is None and not started.exists():
            time.sleep(0.02)
        family = [grader, *(grader.children(recursive=True) if with_its_kernel else [])]
        for process in family:
            process.suspend()
        go_on.touch()
        time.sleep(4.5)
        for process in family:
            process.resume()
    (row,) = rows_of(folder / "grades.csv").values()
    assert (row["total"], row["note"]) == ("1", "")
