"""``milcourse build``, and that nbval notices what it should in the notebooks that it makes."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from click.testing import CliRunner

from milcourse.course.cli import main
from milcourse.course.old_figures import old_figures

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


def test_a_changed_result_stops_the_build_while_its_old_figure_stands(folder, monkeypatch):
    source, before = folder / "source" / "00_a.py", (folder / "00_a.ipynb").read_bytes()
    source.write_text(SOURCE.replace("# # A lesson", "# It gets 93% right."))
    monkeypatch.setenv("ACCURACY", "0.91")
    result = build(folder)
    assert "00_a.py, line 2, has 93, but the result 0.93 is now 0.91" in result.output
    assert (result.exit_code, (folder / "00_a.ipynb").read_bytes()) == (1, before)
    assert build(folder, "--still-true=93").exit_code == 0


@pytest.mark.parametrize(
    ("words", "is_old"),
    [
        *[(words, True) for words in ("88.6%", "about 89%", "0.89", "7 of the 20", "1,250 rows")],
        *[(words, False) for words in ("0.9", "87.1%", "lesson 7", "20 bags", "x886", "188.6")],
        *[
            (words, False)
            for words in ("89 minutes", "(minutes 70–89)", "22(1), 76–89.", "7 in it")
        ],
    ],
)
def test_an_old_figure_is_found_in_the_text_a_slide_and_the_quiz(tmp_path, words, is_old):
    (source := tmp_path / "source" / "00_a.py").parent.mkdir()
    cells = f'# %% [markdown]\n# {words}\n\n# %% [markdown] tags=["slide"]\n# ## {words}\n\n'
    source.write_text(cells + SOURCE)
    source.with_name("quizzes.toml").write_text(
        f"[[start]]\nask='{words}'\n[[bags]]\nask='{words}'"
    )
    before, after = ["MILD 0.886", "7 of 20, 1250"], ["MILD 0.871", "8 of 20, 1300"]
    assert len(list(old_figures(source, before, after))) == 3 * is_old
