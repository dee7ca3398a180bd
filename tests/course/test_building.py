"""``milcourse build``, and that nbval notices what it should in the notebooks that it makes."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from click.testing import CliRunner

from milcourse.course.cli import main

SOURCE = """# %% [markdown]
# # A lesson

# %%
import os

from milcourse.lessons import start as lesson


def distance(a, b):
    ### BEGIN SOLUTION
    return sum((a - b) ** 2) ** 0.5
    ### END SOLUTION


lesson.distance.check(distance)

# %%
print("accuracy", os.environ.get("ACCURACY", "0.93"))

# %% tags=["nbval-ignore-output"]
print(os.getpid())

# %%
widget = lesson.lasso.widget()
if os.environ.get("BREAK_WIDGET"):
    widget.draw = None
widget.inputs["radius"].value = 2.0
widget
"""


def build(folder, *options):
    return CliRunner().invoke(main, ["build", "--notebooks", str(folder), *options])


@pytest.fixture(scope="module")
def built_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    (folder / "source").mkdir()
    (folder / "source" / "00_a.py").write_text(SOURCE)
    result = build(folder)
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture
def folder(built_once, tmp_path):
    return shutil.copytree(built_once, tmp_path / "notebooks")


def edit(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook)
    nbformat.write(notebook, path)


def nbval(path):
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", path.name]
    return subprocess.run(command, cwd=path.parent, capture_output=True, text=True)


def test_only_the_solved_notebook_has_the_solution(folder):
    student, solved = ((folder / at / "00_a.ipynb").read_text("utf-8") for at in (".", "solutions"))
    assert ("** 0.5" in student, "** 0.5" in solved) == (False, True)
    assert "SOLUTION" not in student + solved


def test_a_rebuild_leaves_unchanged_notebooks_alone(folder):
    before = (folder / "00_a.ipynb").read_bytes()
    assert build(folder).output.count("unchanged") == 2
    assert (folder / "00_a.ipynb").read_bytes() == before


def test_check_notices_a_changed_source(folder):
    assert build(folder, "--check").exit_code == 0
    (folder / "source" / "00_a.py").write_text(SOURCE.replace("A lesson", "The lesson"))
    result = build(folder, "--check")
    assert (result.exit_code, "differs from 00_a.py" in result.output) == (1, True)


def test_check_notices_a_notebook_without_outputs(folder):
    edit(folder / "00_a.ipynb", lambda nb: [cell.update(outputs=[]) for cell in nb.cells[1:]])
    assert "without being run" in build(folder, "--check").output


def test_an_edited_notebook_is_not_overwritten(folder):
    edit(folder / "00_a.ipynb", lambda notebook: notebook.cells[0].update(source="my edit"))
    assert "has been edited" in build(folder).output
    assert "my edit" in (folder / "00_a.ipynb").read_text("utf-8")


def test_a_mistyped_marker_does_not_leak_a_solution(folder):
    (folder / "source" / "00_a.py").write_text(SOURCE.replace("### END", "## END"))
    assert "has no partner" in build(folder).output


def test_a_broken_widget_stops_the_build(folder, monkeypatch):
    monkeypatch.setenv("BREAK_WIDGET", "1")
    assert "has a broken widget" in build(folder).output


def test_a_renamed_copy_passes_nbval_from_any_folder(folder, tmp_path):
    result = nbval((folder / "00_a.ipynb").rename(tmp_path / "my copy.ipynb"))
    assert "4 passed" in result.stdout


def test_nbval_fails_a_changed_result_and_an_error_in_a_callback(folder, monkeypatch):
    monkeypatch.setenv("ACCURACY", "0.92")
    monkeypatch.setenv("BREAK_WIDGET", "1")
    result = nbval(folder / "00_a.ipynb")
    assert result.returncode == 1
    assert "2 failed, 2 passed" in result.stdout
