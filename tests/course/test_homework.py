"""A lecturer's own homework, from `new` to marks."""

import base64
import csv
import re
import zipfile
import zlib

import nbformat
import pytest
from click.testing import CliRunner

from milcourse.course.cli import main
from milcourse.course.homework.cells import check_cells, make_homework
from milcourse.course.homework.source_file import read_homework
from tests.course.hand_ins import GRADE, graded, rows_of, sheet_of

NEAREST = """
# %% tags=["private"]
def two_bags(maker):
    return maker.bags(2, 2)

# %%
def nearest(A, B):
    ### BEGIN SOLUTION
    return np.mean([np.linalg.norm(B - a, axis=1).min() for a in A])
    ### END SOLUTION

coding_question(nearest, points=1.5, inputs=two_bags)
"""
TABLE = """exercise = lesson.nearest.exercise
table = {repr(case): exercise.expected(case) for case in exercise.visible_cases}
lesson.nearest.check(lambda *case: table.get(repr(case), 0))"""


def run(*words):
    return CliRunner().invoke(main, ["homework", *map(str, words)], catch_exceptions=False)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    path = tmp_path_factory.mktemp("lecturer") / "lab3.py"
    assert run("new", path).exit_code == 0
    path.write_text(path.read_text() + NEAREST)
    result = run("build", path)
    assert (result.exit_code, "accept a wrong" in result.output) == (0, False), result.output
    return path


def test_the_students_notebook_gives_nothing_away(source):
    cells = nbformat.read(source.with_suffix(".ipynb"), 4).cells
    text = "\n".join(cell.source for cell in cells)
    text += zlib.decompress(base64.b64decode(re.search(r'questions\("(.*)"', text)[1])).decode()
    assert not any(
        word in text for word in ("norm(B - B", ".min()", "two_bags", "answer=", '("b")')
    )
    assert text.count("the maximal distance") == text.count("the minimal distance") == 1


def test_it_checks_answers_and_names_mistakes(source, capsys):
    cells = nbformat.read(source.with_suffix(".ipynb"), 4).cells
    names = {}
    for cell in (c for c in cells if c.cell_type == "code" and "widget" not in c.source):
        exec(cell.source, names)
    lesson, norm = names["lesson"], names["np"].linalg.norm
    assert {task.result.status for task in lesson.score.tasks} == {"not attempted"}
    lesson.n_covered.check(lambda A, B, r: sum(norm(B - a, axis=1).min() < r for a in A))
    assert lesson.n_covered.result.mistake == "r is left out"
    lesson.n_covered.solution()
    lesson.outlier.check("A)")
    lesson.radius.hint()
    told = capsys.readouterr().out
    assert all(words in told for words in ("r = 5", "none to show", "Saved: outlier", "no hints"))


def test_from_hand_ins_to_marks_that_survive(source, tmp_path):
    solved = source.with_name("lab3_solved.ipynb")
    edits = {
        "Right": {'r"""': 'r"""<b>Minimal'},
        "Subtle": {"np.mean([": "np.median([", '("b")': '("a")'},
        "Table": {"lesson.nearest.check(nearest)": TABLE},
        "Blank": {},
    }
    for at, (student, changes) in enumerate(edits.items(), 1):
        notebook = nbformat.read(solved if changes else source.with_suffix(".ipynb"), 4)
        for cell in notebook.cells:
            for old, new in changes.items():
                cell.source = cell.source.replace(old, new)
        (folder := tmp_path / f"{student}_{at}_assignsubmission_file").mkdir()
        nbformat.write(notebook, folder / "lab3.ipynb")
    book = source.with_name("book.csv")
    book.write_text("Id,Name,Status,Grade,Most\nP 1,Right,in,,23\nP 2,Subtle,in,,23\n")
    options = f"--homework={source}", f"--gradebook={book}"

    def totals(rows):
        return {row["student"]: row["total"] for row in rows.values()}

    rows = rows_of(sheet := sheet_of(tmp_path, *options))
    assert totals(rows) == {"Right": "7.5", "Subtle": "5", "Table": "6", "Blank": "0"}
    assert {row["maximum"] for row in rows.values()} == {"11.5"}
    assert "&lt;b&gt;Minimal" in (tmp_path / "grades_answers.html").read_text("utf-8")
    assert "Right,in,,23" in (tmp_path / "grades_gradebook.csv").read_text("utf-8")
    with zipfile.ZipFile(tmp_path / "grades_feedback.zip") as pages:
        text = "".join(pages.read(name).decode() for name in pages.namelist())
    assert "The smallest case that fails" in text and "np.mean" not in text
    assert "You chose a) the minimal distance" in text and "Which distance does one" in text
    assert "The right choice is b) the maximal distance" in text

    def type_mark(mark):
        next(row for row in rows.values() if row["student"] == "Right")["homework.clutter"] = mark
        with open(sheet, "w", encoding="cp1252", newline="") as file:  # as a German Excel does
            writer = csv.DictWriter(file, list(next(iter(rows.values()))), delimiter=";")
            writer.writeheader()
            writer.writerows(rows.values())

    type_mark("5")
    assert (
        "not a mark from 0 to 4"
        in CliRunner().invoke(main, [*GRADE, str(tmp_path), *options]).output
    )
    type_mark("3,5")
    assert totals(graded(tmp_path, *options))["Right"] == "11"
    assert "Right,in,22,23" in (tmp_path / "grades_gradebook.csv").read_text("utf-8")
    assert "Right,in,,23" in (tmp_path / "grades_earlier/grades_gradebook.csv").read_text("utf-8")
    (tmp_path / "grades.csv").unlink()
    assert totals(graded(tmp_path, *options))["Right"] == "11"


SMALL = """import numpy as np
from milcourse.homework import choice_question, coding_question
def size(x):
    ### BEGIN SOLUTION
    return np.sum(x**2) ** 0.5
    ### END SOLUTION
coding_question(size, points=1, inputs=lambda maker: maker.numbers(3))
"""


def built(tmp_path, text):
    (tmp_path / "a.py").write_text(text)
    return run("build", tmp_path / "a.py")


@pytest.mark.parametrize(
    "start", ["# %% tags=['private']", '#%% tags=["private"]', '# %% Notes tags=["Private"]']
)
def test_what_is_secret_in_any_spelling_is_not_published(tmp_path, start):
    text = "# %% [markdown]\n# Why?\n# ### BEGIN SOLUTION\n# Because.\n# ### END SOLUTION\n\n"
    text += "# %% [markdown]\n# And?\n### BEGIN SOLUTION\n# Because.\n### END SOLUTION\n\n"
    (path := tmp_path / "a.py").write_text(f"# %%\n{SMALL}\n{start}\nBecause = 1\n\n{text}")
    check_cells(homework := read_homework(path))
    blank, solved = (str(make_homework(homework, "", is_solved=own)) for own in (False, True))
    assert (blank.count("Because"), solved.count("Because"), "Why?" in blank) == (0, 2, True)


@pytest.mark.parametrize(
    ("before", "old", "new", "message"),
    [
        ("", "** 0.5", "* float(open('t.csv').read())", "would get 0 for size.*t.csv.*only the"),
        ("# %% tags=['private']\nhalf = 0.5\n# %%\n", "0.5", "half", "get 0 .*NameError.*private"),
        ("table = open('t.csv')\n", "", "", "solved notebook does not run.*t.csv"),
        ("", "    ### BEGIN", "    return x[0]\n    ### BEGIN", "would pass size untouched"),
    ],
)
def test_the_build_marks_both_notebooks_away_from_the_lecturers_files(
    tmp_path, monkeypatch, before, old, new, message
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text("2")
    result = built(tmp_path, before + SMALL.replace(old, new))
    assert result.exit_code == 1 and re.search(message, result.output, re.S), result.output
    assert not list(tmp_path.glob("*.ipynb"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("x**2", "x[5]", "line 5: IndexError.* The arguments were"),
        ("x**2)", "x**2", "line 5: '\\(' was never closed"),
        ("x**2", "np.random.rand(2)", "line 7: size must return the same"),
        ("    ### END SOLUTION\n", "", "line 1: in the cell .* no partner"),
        (
            "    ### BEGIN SOLUTION\n    return np.sum(x**2) ** 0.5\n    ### END SOLUTION",
            "    return 1",
            "line 3: students would see",
        ),
        ("def size", "# %% [markdown]\n# Text\ndef size", "line 5: this is code in a cell of text"),
        ("maker.numbers(3)", "np.random.default_rng().random(3)", "line 7: .* differ from run"),
        (
            "    return np.sum(x**2)",
            "    x *= 2\n    return np.sum(x**2)",
            "changes its argument x",
        ),
        ("return np.sum", "np.sum", "always returns None"),
        ("maker.numbers(3)", "maker.numbers(3), accept=lambda a, x: a < 0", "must give True"),
        ("def size", "# %% private\ndef size", "line 3: this cell is marked 'private'"),
        ("def size", "# %% tags=['hidden']\ndef size", "line 3: this cell is marked 'hidden'"),
        ("def size", "# %% tags=[private]\ndef size", "line 3: this cell is marked"),
        ("def size", "### BEGIN HIDDEN TESTS\ndef size", "line 3: students would see '### BEGIN"),
        ("def size", "ok = 1  # SOLUTION\ndef size", "line 3: students would see '# SOLUTION"),
        (
            "coding_question(size,",
            "def ok(a, x): return 1\ncoding_question(size, accept=ok,",
            "line 7: students would see this accept",
        ),
        ("points=1", "points=-1", "line 7: points must be"),
        ("maker.numbers(3)", "(1, 2)", r"line 7: size\(x\) cannot take 2 arguments"),
        ("maker.numbers(3)", "maker.numbrs(3)", "line 7: AttributeError"),
        ("\ncoding_question(", "\nq = coding_question(", "line 7: a question must stand by itself"),
        (
            "(3))\n",
            "(3))\nchoice_question('a', points=1, choices=['x', 'y'], answer='z')",
            "line 8",
        ),
    ],
)
def test_a_mistake_in_the_file_is_told_with_its_line(tmp_path, old, new, message):
    result = built(tmp_path, SMALL.replace(old, new))
    assert result.exit_code == 1 and re.search(message, result.output), result.output
    assert not list(tmp_path.glob("*.ipynb"))


def test_nothing_that_someone_wrote_is_overwritten(tmp_path):
    assert built(tmp_path, SMALL).exit_code == built(tmp_path, SMALL).exit_code == 0
    edited = (path := tmp_path / "a.ipynb").read_text().replace("import numpy", "import  numpy")
    path.write_text(edited)
    assert "has been edited" in built(tmp_path, SMALL).output
    assert (run("new", tmp_path / "a").exit_code, path.read_text()) == (1, edited)
