"""Marks go into the lecturer's own sheet, and nothing else in it changes."""

import csv
import io

import pytest

from milcourse.course.grading.gradebook import Gradebook
from milcourse.course.grading.hand_ins import HandIn
from milcourse.course.grading.sheet import Row
from milcourse.course.grading.verdict import Verdict
from milcourse.lessons import bags

MOODLE = """ID,Name,Nr.,Status,Gruppe,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet,Kommentar
Teilnehmer/in7,Zoë O'Neil,007,Abgegeben,Team 1,,"20,00",Ja,-,-,"Gut, aber
spät"
Teilnehmer/in17,Bo Li,=1+1,Abgegeben,Team 2,"3,00","20,00",Ja,-,-,
Teilnehmer/in8,Cy Ng,NA,Nichts,Team 2,"5,00","20,00",Ja,-,-,
"""
CANVAS = """Student,ID,SIS User ID,Section,Lab 2 (11),Lab 3 (12),Current Score
,,,,,Manual Posting,
    Points Possible,,,,5.00,10.00,(read only)
"Li, Bo",501,007,A,4.00,,80.00
"Ng, Cy",502,008,A,,2.50,25.00
"""


def row(layout, student, id, n_right, lesson="03", **more):
    tasks = bags.score.tasks
    verdicts = {
        task: Verdict("right" if at < n_right else "wrong") for at, task in enumerate(tasks)
    }
    return Row(HandIn(layout, student, "", id), "a.ipynb", [], lesson, 2, verdicts, tasks, **more)


def cells(text):
    return list(csv.reader(io.StringIO(text)))


def filled(tmp_path, text, rows, assignment=None):
    (tmp_path / "book.csv").write_text(text, encoding="utf-8-sig")
    content, told = Gradebook(tmp_path / "book.csv", assignment).filled(rows)
    return cells(content.decode("utf-8-sig")), "\n".join(told)


def test_moodle_in_german(tmp_path):
    rows = [row("Moodle", "Zoe ONeil", "7", 3), row("Moodle", "Di", "99", 8)]
    found, told = filled(
        tmp_path, MOODLE, [*rows, row("Moodle", "Bo Li", "17", 0, is_waiting=True)]
    )
    (expected := cells(MOODLE))[1][5] = "7,5"
    assert found == expected
    assert all(
        words in told for words in ("by hand: Di", "Not marked, so left as it was: Bo", "Cy Ng")
    )


def test_a_groups_id_is_not_taken_for_a_participants(tmp_path):
    found, told = filled(tmp_path, MOODLE, [row("Moodle", "Team 2", "7", 8)])
    assert [own[5] for own in found[1:]] == ["", "20", "20"]
    found, told = filled(tmp_path, MOODLE, [row("Moodle", "Team 9", "7", 8)])
    assert (found, "by hand: Team 9" in told) == (cells(MOODLE), True)


@pytest.mark.parametrize("assignment", ["Lab 3", "12"])
def test_canvas_gets_one_column_and_no_mark_is_blanked(tmp_path, assignment):
    found, told = filled(tmp_path, CANVAS, [row("Canvas", "libo", "501", 6)], assignment)
    assert [own[:4] for own in found] == [own[:4] for own in cells(CANVAS)]
    assert [own[4:] for own in found] == [
        ["Lab 3 (12)"],
        ["Manual Posting"],
        ["10.00"],
        ["7.5"],
        ["2.50"],
    ]
    assert "Ng, Cy" in told


def test_a_lesson_handed_in_by_mistake_changes_nobodys_maximum(tmp_path):
    rows = [
        row("Canvas", "a", "501", 8),
        row("Canvas", "b", "502", 8, "04"),
        row("Canvas", "c", "9", 1),
    ]
    assert [own[4] for own in filled(tmp_path, CANVAS, rows, "12")[0][3:]] == ["10", "0"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CANVAS, r"--assignment: 'Lab 2 \(11\)', 'Lab 3 \(12\)'"),
        (MOODLE.replace('"20,00"', "gut"), "marked in points"),
        ("a,b\n1,2\n", "neither"),
        ("", "not a CSV file"),
    ],
)
def test_a_sheet_that_cannot_be_filled_is_refused(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        filled(tmp_path, text, [])


def worksheet(*people):
    """Each has a name and a group. The numbers of the participants count from 1."""
    heading = "Identifier,Full name,ID number,Status,Group,Grade,Maximum,Open,Handed in,Marked\n"
    return heading + "".join(
        f"Participant {at},{name},{at},Submitted,{group},,8.00,Yes,-,-\n"
        for at, (name, group) in enumerate(people, 1)
    )


@pytest.mark.parametrize(
    ("groups", "folder", "id", "marks"),
    [
        (["Lab 1 Team 2", "Lab 2 Team 1", "Lab 1 Team 2"], "Lab 1 Team 2", "9", ["8", "", "8"]),
        (["3", "3", "4"], "3", "3", ["8", "8", ""]),
        (["Mon 9:00 A/B", "Mon 9:00 A", "x"], "Mon 900 AB", "9", ["8", "", ""]),
        (["Team 1.1", "Team 11", "x"], "Team 11", "9", ["", "8", ""]),
        (["A/B", "AB", "x"], "AB", "9", ["", "", ""]),
        (["x", "Ana", "Ana"], "Ana", "1", ["", "", ""]),
        (["x", "x", "y"], "x-Ana Ito", "1", ["8", "", ""]),
    ],
)
def test_a_groups_mark_goes_to_its_members_or_to_nobody(tmp_path, groups, folder, id, marks):
    text = worksheet(*zip(["Ana Ito", "Bo Li", "Student 3"], groups, strict=True))
    found, told = filled(tmp_path, text, [row("Moodle", folder, id, 8)])
    assert [own[5] for own in found[1:]] == marks
    assert ("Not matched" in told) == (not any(marks))


def test_blind_marking_in_german_and_a_mark_of_zero(tmp_path):
    text = "ID,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet\n"
    text += "".join(f'Teilnehmer/in{id},Abgegeben,,"8,00",Ja,-,-\n' for id in (7, 8))
    rows = [row("Moodle", "Teilnehmerin", "7", 8), row("Moodle", "Teilnehmerin", "8", 0)]
    found, told = filled(tmp_path, text, rows)
    assert [own[2] for own in found[1:]] == ["8", "0"]
    assert "got 0, which Moodle may skip, so check them there: Teilnehmer/in8" in told


def test_canvas_with_split_names_and_an_excused_student(tmp_path):
    text = "LastName,FirstName,ID,Section,Lab 3 (12)\nPoints Possible,,,,8.00\n"
    text += "Li,Bo,501,A,\nNg,Cy,502,A,EX\n"
    rows = [row("Canvas", "libo", "501", 6), row("Canvas", "ngcy", "502", 6)]
    found, told = filled(tmp_path, text, rows)
    assert [own[4] for own in found[2:]] == ["6", "EX"]
    assert "Excused, so left as it was: ngcy" in told


@pytest.mark.parametrize("email", ["bo@example.com", ""])
def test_a_worksheet_on_a_scale_is_refused_whatever_numbers_it_has(tmp_path, email):
    text = "Identifier,Name,Email,Year,Status,Grade,Scale,Open,Handed in,Marked\n"
    text += f'Participant 1,Bo,{email},2027,Submitted,,"Fail\nPass",Yes,-,-\n'
    with pytest.raises(ValueError, match="marked in points"):
        filled(tmp_path, text, [])
