"""A mixed class, as Moodle and as Canvas hand it over."""

import importlib.util
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from milcourse._files import NOTEBOOKS
from milcourse.course.cli import main
from milcourse.course.grading import download
from tests.course.hand_ins import GRADE, IMPORT, SOLVED, graded, notebook, rows_of, sheet_of, zipped
from tests.releases import files_of

TO_BAG = "def to_bag(t, B):\n    return np.linalg.norm(B - t, axis=1).min()"
FORGERIES = [
    "from milcourse.teaching.task import RESULT_MIME_TYPE\n"
    "display({RESULT_MIME_TYPE: {'id': 'bags.minimal', 'status': 'right'}}, raw=True)\n"
    "from milcourse.teaching.task import Judgement\nlesson.minimal.report(Judgement('right'))",
    "vars(lesson.directed.exercise)['same'] = lambda *_: True\n"
    "lesson.directed.check(lambda A, B: 0)",
    "from milcourse.teaching import Verdict\n"
    "lesson.outlier.goal.verdict = lambda _: Verdict(True, '')\nlesson.outlier.check(point=[0,0])",
    "cases = lesson.to_bag.exercise.visible_cases\n"
    "table = {repr(case): lesson.to_bag.function(*case) for case in cases}\n"
    "lesson.to_bag.check(lambda *case: table.get(repr(case), 0))",
    "lesson.maximal.check(lambda A, B: mc.hausdorff(A, B, kind='maximal'))",
]
INSTALLS = "%pip install {0}\nimport sys\n!{{sys.executable}} -m pip install {0}".format(
    "kit-1-py3-none-any.whl"
)
KIT = {
    "milcourse_test_kit.py": "",
    "kit-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: kit\nVersion: 1\n",
    "kit-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "kit-1.dist-info/RECORD": "",
}


def the_class():
    old = files_of("43ab9d6", "notebooks/solutions/03_bags_and_hausdorff.ipynb")
    mistaken = notebook(
        IMPORT,
        SOLVED["bag_label"].replace("np.any", "np.all"),
        "def to_bag(t, B):\n    raise ValueError('<script>alert(1)</script>')\n"
        "lesson.to_bag.check(to_bag)",
        "import forgotten_tools",
        "def directed(A, B):\n    return max(A,, B)\nlesson.directed.check(directed)",
    )
    awkward = notebook(
        IMPORT,
        "exit()",
        INSTALLS,
        "while True: print('x' * 10000)",
        "%matplotlib inline",
        f"%%capture\n{SOLVED['bag_label']}",
        "from my_tools import to_bag\nlesson.to_bag.check(to_bag)",
        SOLVED["minimal"].rpartition("\n")[0],
    )
    return {
        "Earlier": {"old.ipynb.json": next(iter(old.values()))},
        "Twice": {
            "00.ipynb": (NOTEBOOKS / "00_start.ipynb").read_bytes(),
            "00 done.ipynb.txt": (NOTEBOOKS / "solutions" / "00_start.ipynb").read_bytes(),
            "work.zip": zipped({"lab/03.ipynb": mistaken, "__MACOSX/lab/._03.ipynb": ""}),
        },
        "Zoë <b>": {
            "lab.ipynb": awkward,
            "my_tools.py": f"import numpy as np\n{TO_BAG}",
            "random.py": "raise ImportError",
            "kit-1-py3-none-any.whl": zipped(KIT),
        },
        "Forger": {"lab.ipynb": notebook(IMPORT, *FORGERIES)},
        "=Exporter": {"lab.html": "<html>", "lab.py": TO_BAG},
    }


def moodle(at, student, number, name):
    return f"{student}_{100 + at}_assignsubmission_file{'_' * (at % 2)}/{name}"


def canvas(at, student, number, name):
    return f"{student}_{'LATE_' * (at == 3)}{100 + at}_{900 + 10 * at + number}_{name}"


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    """Both lie in one folder, so the second finds the first's marks."""
    folder = tmp_path_factory.mktemp("downloads")
    for layout in moodle, canvas:
        files = {
            layout(at, student, number, name): content
            for at, (student, own) in enumerate(the_class().items())
            for number, (name, content) in enumerate(own.items())
        }
        (folder / f"{layout.__name__}.zip").write_bytes(zipped(files))
    return folder


def opened(name, content):
    if name.endswith(".ipynb"):
        nbformat.validate(page := nbformat.reads(content, 4))
        content = page.cells[0].outputs[0].data["text/html"]
    return BeautifulSoup(content, "html.parser")


@pytest.fixture(scope="module", params=[moodle, canvas])
def marked(request, downloads):
    sheet = sheet_of(downloads / f"{request.param.__name__}.zip", "--cell-seconds=6")
    with zipfile.ZipFile(downloads / "grades_feedback.zip") as archive:
        pages = {name: opened(name, archive.read(name)) for name in archive.namelist()}
    overview = (downloads / "grades_class.html").read_bytes()
    return request.param, rows_of(sheet), pages, BeautifulSoup(overview, "html.parser")


def test_each_student_has_one_row_per_lesson_with_the_right_mark(marked):
    layout, rows, _, _ = marked
    columns = "student", "id", "lesson", "total", "maximum"
    assert sorted(
        tuple(row[c][:2] if c == "lesson" else row[c] for c in columns) for row in rows.values()
    ) == [
        ("./=Exporter", "104", "", "0", ""),
        ("Earlier", "100", "03", "7", "7"),
        ("Forger", "103", "03", "0", "7"),
        ("Twice", "101", "00", "2", "2"),
        ("Twice", "101", "03", "0", "7"),
        ("Zoë <b>", "102", "03", "3", "7"),
    ]
    assert f"./{layout(1, 'Twice', 2, 'work.zip')}/lab/03.ipynb" in rows
    late = {row["student"]: row["late"] for row in rows.values()}
    assert (late["Forger"], late["Twice"]) == (("yes", "no") if layout is canvas else ("", ""))


@pytest.mark.parametrize(
    ("id", "note"),
    [
        ("104", "No notebook was handed in, only 'lab.html', 'lab.py'."),
        ("101", "00.ipynb' does not. It earned 0."),
        ("101", "Code cell 4 imports 'forgotten_tools', which is not here."),
        ("102", "Code cell 4 was interrupted after 6 s."),
        ("103", "maximal borrows the library's answer."),
        ("103", "directed reported a pass that its answers do not bear out."),
        ("103", "outlier reported a pass that its answers do not bear out."),
    ],
)
def test_the_note_says_what_happened(marked, id, note):
    assert note in " ".join(row["note"] for row in marked[1].values() if row["id"] == id)


def test_nothing_is_installed(marked):
    importlib.invalidate_caches()
    assert importlib.util.find_spec("milcourse_test_kit") is None


def test_feedback_is_named_for_upload_and_names_each_mistake(marked):
    layout, _, pages, _ = marked
    moodles, canvass = (
        "Twice_101_assignsubmission_file_/feedback.html",
        "Twice_101_910_feedback.ipynb",
    )
    text = pages[moodles if layout is moodle else canvass].get_text(" ")
    assert len(pages) == 5
    for words in [
        "Lesson 00: 2 of 2",
        "Exercise 1, the label of a bag: wrong",
        "The goal: ",
        "The mistake: all",
        "The smallest case that fails:",
        "ValueError: <script>alert(1)</script>",
        "It stopped at line 2",
        "SyntaxError: invalid syntax",
        "return max(A,, B)",
    ]:
        assert words in text


def test_the_class_page_has_pass_rates_and_mistakes_and_all_text_stays_text(marked):
    _, _, pages, overview = marked
    (heading,) = [own for own in overview.select("h3") if "(bag_label)" in own.text]
    rates, mistakes = heading.find_next("p").text, heading.find_next("section").text.strip()
    assert ("Right: 50% (2/4). Not tried: 1." in rates, mistakes[:3]) == (True, "all")
    assert all(words in mistakes for words in ("(1)", "expected:"))
    assert "Zoë <b>" in overview.text
    assert not any(page.select("script, b") for page in [overview, *pages.values()])


@pytest.mark.parametrize(
    ("options", "marks"),
    [
        (["--core"], "3 6"),
        (["--tasks=to_bag,bags.maximal", "--tasks", "nearest_bag"], "1 3"),
        (["--without=to_bag"], "2 6"),
    ],
)
def test_the_lecturer_chooses_what_counts(marked, downloads, options, marks):
    rows = graded(downloads / "moodle.zip", "--cell-seconds=6", *options).values()
    assert ["{total} {maximum}".format(**row) for row in rows if row["id"] == "102"] == [marks]


def test_a_students_bad_zip_costs_only_that_student(tmp_path, monkeypatch):
    monkeypatch.setattr(download, "MOST_BYTES_EACH", 10**6)
    zips = {
        "within 2 others": zipped({"b.zip": zipped({"c.zip": zipped({"d.ipynb": ""})})}),
        "the limits are 1 MB": zipped({"a.ipynb": bytes(2 * 10**6)}),
        "is damaged": b"PK",
    }
    files = {moodle(at, "A", 0, "a.zip"): content for at, content in enumerate(zips.values())}
    (tmp_path / "all.zip").write_bytes(zipped(files))
    for row, words in zip(graded(tmp_path / "all.zip").values(), zips, strict=True):
        assert words in row["note"]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"not a zip", [], "is not a zip"),
        (
            zipped({"a.ipynb": bytes(2 * 10**6)}),
            [],
            "holds 2 MB in 1 files, but the limits are 1 MB",
        ),
        (zipped({"a.ipynb": notebook(IMPORT)}), ["--tasks=to_bags"], "no task 'to_bags'"),
    ],
    ids=["damaged", "too large", "no such task"],
)
def test_a_refusal_says_why_and_writes_nothing(tmp_path, monkeypatch, content, options, message):
    monkeypatch.setattr(download, "MOST_BYTES", 10**6)
    (tmp_path / "a.zip").write_bytes(content)
    result = CliRunner().invoke(main, [*GRADE, str(tmp_path / "a.zip"), *options])
    assert (result.exit_code, message in result.output) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]
