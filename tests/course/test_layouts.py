"""One hand-in for each student, and never one for two."""

import tracemalloc

import pytest

from milcourse.course.grading.download import File, open_download, unpacked
from milcourse.course.grading.hand_ins import by_student
from tests.course.hand_ins import IMPORT, graded, notebook, zipped

ATTEMPT = "Lab 3_{}_attempt_2026-03-0{}-10-00-00{}"


def read(tmp_path, paths):
    (tmp_path / "a.zip").write_bytes(zipped(dict.fromkeys(paths, "")))
    with open_download(tmp_path / "a.zip") as files:
        return by_student(files)


@pytest.mark.parametrize(
    ("path", "student", "id", "late", "name"),
    [
        ("A B_7_assignsubmission_file_/x/a.ipynb", "A B", "7", "", "x/a.ipynb"),
        ("A B_7_assignsubmission_file_a_b.ipynb", "A B", "7", "", "a_b.ipynb"),
        ("week 3/A_7_assignsubmission_file/a.ipynb", "A", "7", "", "a.ipynb"),
        ("A_7_assignsubmission_onlinetext/onlinetext.html", "A", "7", "", "onlinetext.html"),
        (". Ravi_51_assignsubmission_file/03.ipynb", ". Ravi", "51", "", "03.ipynb"),
        ("A_7_assignsubmission_file/.ipynb", "A", "7", "", ".ipynb"),
        ("Default group_assignsubmission_file/a.ipynb", "Default group", "", "", "a.ipynb"),
        ("ab_LATE_7_8_03_bags-1.ipynb", "ab", "7", "yes", "03_bags-1.ipynb"),
        ("slate2_7_8_a.ipynb", "slate2", "7", "no", "a.ipynb"),
        ("submissions/a_b_7_8_a.ipynb", "a_b", "7", "no", "a.ipynb"),
        ("team_1_501_900_10_rivals.ipynb", "team_1", "501", "no", "10_rivals.ipynb"),
        ("ab_7_text.html", "ab", "7", "no", "text.html"),
        ("LATE_anon_x4Kq2_8_a.ipynb", "", "anon_x4Kq2", "yes", "a.ipynb"),
        ("03_bags.ipynb", "03_bags", "", "", "03_bags.ipynb"),
        (".ipynb", ".ipynb", "", "", ".ipynb"),
        ("all/group 1/ab/a.ipynb", "all/group 1/ab", "", "", "all/group 1/ab/a.ipynb"),
    ],
)
def test_names_are_read(tmp_path, path, student, id, late, name):
    (found,), _ = read(tmp_path, [path])
    assert (found.student, found.id, found.late, found.files[0].name) == (student, id, late, name)


# The files of each student, and then those that are nobody's.
CLASSES = [
    [["lab_06_20231234_ana.ipynb"], ["lab_06_20239999_bo.ipynb"], []],
    [["cs_101_20231234_ana.ipynb"], ["cs_101_20239999_bo.ipynb"], []],
    [["team_1_501_900_a.ipynb"], ["team_1_502_901_b.ipynb"], []],
    [
        ["ana_501_900_a.ipynb", "ana_501_901_a.py"],
        ["ana_502_902_a.ipynb"],
        ["bo_503_903_a.ipynb"],
        ["cy_504_904_a.ipynb"],
        [],
    ],
    [["A_7_assignsubmission_file/a.ipynb"], ["Team_7_assignsubmission_file/a.ipynb"], []],
    [["export/submission_101/03.ipynb"], ["export/submission_102/03.ipynb"], ["export/list.yml"]],
    [["x/submission_1/03.ipynb"], ["x/submission_2/03.ipynb"], ["x/index.html"]],
    [["x/example.ipynb"], ["x/ana/03.ipynb"], ["x/bo/03.ipynb"], []],
    [["class/03_bags.ipynb"], ["class/03_bags (1).ipynb"], []],
    [["g1/ana.ipynb"], ["g1/bo.ipynb"], ["g2/03_cy.ipynb"], ["g2/03_di.ipynb"], []],
    [["g1/1.ipynb"], ["g1/2.ipynb"], ["g2/3.ipynb"], []],
    [
        ["ana/03_bags.ipynb", "ana/03_bags_2.ipynb", "ana/data/a.csv", "ana/old/03 ana.ipynb"],
        ["bo/lab 3/03.ipynb", "bo/lab 4/04.ipynb"],
        ["cy/notes.txt", "cy/sent/03.ipynb"],
        ["di/report.pdf", "di/answers.py"],
        ["list.csv"],
    ],
    [
        [
            ATTEMPT.format("ana", n, end)
            for n in (1, 2)
            for end in ("_a.ipynb", "_tools.py", ".txt")
        ],
        [ATTEMPT.format("bo", 1, ".txt")],
        [],
    ],
]


@pytest.mark.parametrize("expected", CLASSES, ids=lambda found: found[0][0])
def test_every_file_goes_to_its_own_student(tmp_path, expected):
    hand_ins, strays = read(tmp_path, [path for own in expected for path in own])
    found = {frozenset(file.path for file in hand_in.files) for hand_in in hand_ins}
    assert found == set(map(frozenset, expected[:-1]))
    assert [file.path for file in strays] == expected[-1]
    assert len({hand_in.page for hand_in in hand_ins}) == len(hand_ins)


def test_a_blackboard_notebook_has_the_files_of_its_own_attempt(tmp_path):
    ends = [(1, "_a.ipynb"), (1, "_tools.py"), (2, "_later.py")]
    (tmp_path / "a.zip").write_bytes(zipped({ATTEMPT.format("ana", *end): "" for end in ends}))
    with open_download(tmp_path / "a.zip") as files:
        (found,), _ = by_student(files)
        assert list(found.beside(found.files[0].name)) == [("tools.py", b"")]


def test_no_name_or_link_leads_out_of_the_download(tmp_path):
    names = ["/tmp/out.py", "../../out.py", "..\\..\\out.py"]
    content = zipped(dict.fromkeys(names, ""))
    found = unpacked([File("a.zip", "a.zip", len(content), lambda: content)], [])
    assert [file.name for file in found] == ["tmp/out.py", "out.py", "out (again).py"]
    (tmp_path / "class").mkdir()
    (tmp_path / "secret").touch()
    (tmp_path / "class" / "a.ipynb").symlink_to(tmp_path / "secret")
    assert "outside the download" in graded(tmp_path / "class")["./a.ipynb"]["note"]


def test_one_students_files_are_held_at_a_time(tmp_path):
    own = zipped({"a.ipynb": notebook(IMPORT), "a.csv": bytes(10**7)})
    files = {f"S_{at}_assignsubmission_file/a.zip": own for at in range(12)}
    (tmp_path / "all.zip").write_bytes(zipped(files))
    graded(tmp_path / "all.zip")  # so that no import is counted
    tracemalloc.start()
    rows = graded(tmp_path / "all.zip")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(rows), peak < 6 * 10**7) == (12, True)
