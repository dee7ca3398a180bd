"""The lecturer has the last word, and sees all that a student wrote."""

import copy
import csv
import os
import subprocess
import sys
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell

from milcourse.course.cli import main
from milcourse.course.grading.writings import writings
from tests.course.hand_ins import GRADE, graded, rows_of, sheet_of
from tests.course.homeworks import IMPORTS, Marker, question
from tests.releases import files_of

WRITTEN = (
    "\n# %% [markdown]\n# ## Question\n# Why {0}?\n\n# %%\nwritten_question('{0}', points=4)\n"
)
TEXT = question("f(x)", "return x.max()", "maker.numbers(3)")
TEXT += WRITTEN.format("this") + WRITTEN.format("that")
BLANK = "raise NotImplementedError  # replace this line with your code"
# The release's command line. It would first compile kernels that this homework never calls.
RELEASE = """import milcourse.course.grading.whole_class as whole_class, milcourse.course.cli as cli
whole_class.compile_kernels = lambda: None
cli.main()"""


def place_of(notebook, words):
    return next(at for at, cell in enumerate(notebook.cells) if words in cell.source)


def answered(blank, code="return max(x)", text="Because."):
    """The written answer is in a new cell of text."""
    notebook = copy.deepcopy(blank)
    cell = notebook.cells[place_of(notebook, BLANK)]
    cell.source = cell.source.replace(BLANK, code)
    notebook.cells.insert(place_of(notebook, "lesson.this") + 1, new_markdown_cell(text))
    return notebook


def type_into(sheet, encoding="utf-8-sig", **by_student):
    rows = list(rows_of(sheet).values())
    with open(sheet, "w", encoding=encoding, newline="") as file:
        (writer := csv.DictWriter(file, list(rows[0]))).writeheader()
        writer.writerows(row | by_student.get(row["student"], {}) for row in rows)


def totals(rows):
    return {row["student"]: row["total"] for row in rows.values()}


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    return Marker(tmp_path_factory.mktemp("lecturer"), TEXT).secrets.blank_notebook


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"""\n\n', '"""\nMy answer\n'),
        ('"""\n\n"""', '"""My "answer""""'),
        ("lesson.this", "# My answer\nlesson.this"),
        (None, new_markdown_cell("My answer")),
        (None, new_raw_cell("My answer")),
        (None, new_code_cell("My answer")),
        ("Why this?", "Why this?\nMy answer"),
    ],
)
def test_a_written_answer_is_found_wherever_it_is(blank, old, new):
    notebook = copy.deepcopy(blank)
    assert not any(own.text for own in writings(notebook, blank).values())
    if old is None:
        notebook.cells.insert(place_of(notebook, "lesson.this"), new)
    else:
        cell = notebook.cells[place_of(notebook, old)]
        cell.source = cell.source.replace(old, new)
    texts = {name: own.text for name, own in writings(notebook, blank).items() if own.text}
    assert {name: text.strip("# ").replace('"', "") for name, text in texts.items()} == {
        "this": "My answer"
    }


def test_marks_and_comments_count_survive_and_belong_to_one_homework(blank, tmp_path):
    (source := tmp_path / "2027_lab2.py").write_text(IMPORTS + TEXT)
    (folder := tmp_path / "class").mkdir()
    option = f"--homework={source}"
    nbformat.write(answered(blank, "return min(x)"), folder / "ana.ipynb")
    nbformat.write(answered(blank, "return x.min()", "<b>So"), folder / "bo.ipynb")
    (folder / "cy.pdf").write_bytes(b"by hand")

    def page(name):
        return BeautifulSoup((folder / f"grades_{name}.html").read_bytes(), "html.parser").text

    sheet = sheet_of(folder, option)
    assert all(words in page("answers") for words in ("Why this?", "Because.", "<b>So"))
    assert "(2): ana, bo" in page("class") and "Lesson" not in page("class")
    typed = {"homework.f": "0.5", "homework.this": "3", "comment": "=Schön, <i>Ana</i>"}
    type_into(sheet, "cp1252", ana=typed)
    assert "CSV UTF-8" in CliRunner().invoke(main, [*GRADE, str(folder), option]).output
    (folder / "grades.csv").unlink()
    type_into(sheet_of(folder, option), ana=typed, cy={"homework.f": "1"})
    expected = {"ana": "3.5", "bo": "0", "cy": "1"}
    assert totals(graded(folder, option)) == expected
    (folder / "grades.csv").unlink()
    rows = rows_of(sheet := sheet_of(folder, option))
    assert totals(rows) == expected
    assert rows["./ana.ipynb"]["comment"] == "./=Schön, <i>Ana</i>"
    with zipfile.ZipFile(folder / "grades_feedback.zip") as pages:
        own = BeautifulSoup(pages.read("ana.ipynb_feedback.html"), "html.parser").text
    assert "lecturer=Schön, <i>Ana</i>" in own and "0.5 of 1" in own
    assert "3: ana" in page("class")

    # Ana mends her function, which is marked anew. Cy's mark is taken back.
    nbformat.write(answered(blank), folder / "ana.ipynb")
    type_into(sheet, cy={"homework.f": "-"})
    assert totals(rows := graded(folder, option)) == {"ana": "4", "bo": "0", "cy": "0"}
    assert "The answer to f has changed" in rows["./ana.ipynb"]["note"]

    (next_week := tmp_path / "lab3.py").write_text(IMPORTS + TEXT.replace("=4", "=2"))
    rows = graded(folder, f"--homework={next_week}")
    assert (totals(rows)["ana"], rows["./ana.ipynb"]["comment"]) == ("1", "")


def test_a_homework_and_a_sheet_from_the_release_lose_no_mark(tmp_path):
    for name, content in files_of("1cf76de", "milcourse", "notebooks/source").items():
        (path := tmp_path / "release" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)

    def in_the_release(*words):
        options = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(tmp_path / "release")}}
        subprocess.run([sys.executable, "-c", RELEASE, *map(str, words)], check=True, **options)

    text = TEXT.replace("x.max()", "x.max() + (x - x.mean()).sum()")  # with noise in it
    (source := tmp_path / "lab.py").write_text(IMPORTS + text)
    in_the_release("homework", "build", source)
    (folder := tmp_path / "class").mkdir()
    old = nbformat.read(tmp_path / "lab.ipynb", 4)
    nbformat.write(answered(old), folder / "bo.ipynb")
    cell = (notebook := answered(old, text="")).cells[place_of(old, "lesson.this")]
    cell.source = cell.source.replace('"""\n\n', '"""\nBecause.\n')
    nbformat.write(notebook, folder / "ana.ipynb")
    in_the_release("grade", folder, "--no-sandbox", f"--homework={source}")
    type_into(folder / "grades.csv", ana={"homework.this": "3", "homework.that": "1"})

    rows = graded(folder, f"--homework={source}")
    assert totals(rows) == {"ana": "5", "bo": "1"}
    assert rows["./bo.ipynb"]["homework.this"] == ""  # the release gave it 0 unseen
    (folder / "grades.csv").unlink()
    assert totals(graded(folder, f"--homework={source}"))["ana"] == "5"

    names = {}
    for cell in notebook.cells:
        exec(cell.source if cell.cell_type == "code" else "", names)
    assert names["lesson"].f.result.status == "right"
