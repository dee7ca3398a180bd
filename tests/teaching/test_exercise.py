import sys

import numpy as np
import pytest

from milcourse.teaching import CodingTask, Exercise, Mistake, same_members
from milcourse.teaching.exercises.comparison import same_value
from milcourse.teaching.messages import Code, Message


@pytest.fixture
def check(capsys):
    exercise = Exercise(
        "start.distance",
        "doubling",
        reference=lambda values: 2 * values,
        cases=lambda: [(np.array([2.0]),), (np.array([1.0, 5.0]),), (np.arange(9.0),)],
        hints=["first hint", "second hint"],
        mistakes=[Mistake("squared", lambda values: values**2, "That is the square.")],
    )
    exercise = CodingTask(exercise)

    def check(function):
        exercise.check(function)
        return exercise.result.status, capsys.readouterr().out

    check.exercise = exercise
    return check


def test_wrong_shows_the_smallest_failing_case_with_both_answers(check):
    status, text = check(lambda values: values**2)
    assert status == "wrong"
    for part in "That is the square.", "values = [1, 5]", "[2, 10]", "[1, 25]":
        assert part in text


def test_a_crash_shows_the_students_line_and_no_traceback(check):
    def double(values):
        print("got here")
        return list(np.reshape(values, (7, 7)) for _ in values)  # noqa: C400

    status, text = check(double)
    assert status == "crashed"
    assert "in `double`:\nreturn list(np.reshape(values, (7, 7))" in text
    assert "got here" in text
    assert "Traceback" not in text


def in_place(values):
    values *= 2
    return values


@pytest.mark.parametrize(
    ("function", "status", "phrase"),
    [
        (in_place, "wrong", "changed `values`"),
        (lambda values: None, "wrong", "`return` missing"),
        (lambda values: np.array([4.0]), "wrong", "same answer whatever"),
        (lambda values: 2 * values[:, None], "wrong", "1 row and 1 column, but it should be a seq"),
        (lambda values: 2 * values * (values - 2) / (values - 2), "wrong", "`nan` in it"),
        (lambda values: (answer := []).append(answer) or answer, "wrong", "contains itself"),
        (lambda values: "four", "wrong", "'four'"),
        (lambda values: sys.exit(), "crashed", "SystemExit"),
        (lambda: 0, "crashed", "with these arguments: `values`"),
        (4.0, "not attempted", "no brackets"),
        (lambda values: [2 * value for value in values], "right", "all 3 cases"),
    ],
)
def test_each_kind_of_answer(check, function, status, phrase):
    found, text = check(function)
    assert (found, phrase in text) == (status, True), text


def test_an_interrupt_gets_a_plain_message_and_the_next_check_works(check):
    def interrupted(values):
        raise KeyboardInterrupt

    assert "loop that never ends" in check(interrupted)[1]
    assert check(lambda values: values + values)[0] == "right"


def test_hints_come_in_steps_and_the_solution_comes_from_the_source(check, capsys):
    seen = []
    for _ in range(3):
        check.exercise.hint()
        text = capsys.readouterr().out
        seen.append(("first hint" in text, "second hint" in text, ".solution()" in text))
    assert seen == [(True, False, False), (True, True, True), (True, True, True)]
    check.exercise.solution()
    assert "def distance(a, b):" in capsys.readouterr().out


def test_answers_are_compared_by_value_and_shape():
    assert same_value((1, [2.0000000001]), (1.0, np.array([2])))
    assert not same_value(np.array([[1]]), np.array([1]))
    assert not same_value(None, np.nan)
    assert same_members({2, 1}, np.array([1, 2]))
    assert not same_members([True, False], [0, 1])


def test_a_students_text_stays_text_in_html():
    page = Message("bad", "<b>", ("`<i>`", Code("<script>"))).html()
    assert not any(tag in page for tag in ("<b>", "<i>", "<script>"))
