"""Ordinary questions get the right marks, in the notebook and from the grader alike."""

import math
import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest

from tests.course.homeworks import Marker, question

RIGHT, WRONG = ("right", "right"), ("wrong", "wrong")
NEAREST = "f(x, y)", "return y[np.argmin(abs(x))]", "(maker.numbers(3), maker.randint(3, size=3))"
# The question, a right answer in another style, and a wrong one.
QUESTIONS = {
    "a dict": (
        ("f(B)", "return {'mean': B.mean()}", "maker.randn(4, 3)"),
        lambda B: {"mean": sum(B.ravel()[::-1]) / B.size},
        lambda B: {"mean": np.median(B)},
    ),
    "a dict of arrays": (
        ("f(p)", "return {k: v / 2 for k, v in p.items()}", "{'w': maker.numbers(3)}"),
        lambda p: {"w": [v * 0.5 for v in p["w"]]},
        lambda p: {"w": p["w"] // 2},
    ),
    "None for not found": (
        ("f(x)", "return next((v for v in x if v > 3), None)", "maker.numbers(3)"),
        lambda x: x[x > 3][0] if (x > 3).any() else None,
        lambda x: x[x > 3][0] if (x > 3).any() else 0,
    ),
    "a default argument": (
        ("f(x, p=2)", "return x**p", "maker.numbers(2)"),
        lambda x, p=2: pd.Series(x) * x,
        lambda x, p=2: x * p,
    ),
    "text beside a number": (
        ("f(x)", "return ['positive' if x > 0 else 'other', x / 2]", "maker.count(0)"),
        lambda x: (["other", "positive"][x > 0], 0.5 * x),
        lambda x: ["positive", x / 2],
    ),
    "a set": (
        ("f(x)", "return set(x.tolist())", "maker.numbers(5)"),
        lambda x: np.unique(x)[::-1],
        lambda x: list(x),
    ),
    "a small probability": (
        ("f(p)", "return np.prod(p)", "maker.uniform(0.001, 0.05, 15)"),
        lambda p: math.exp(np.log(p).sum()),
        lambda p: 0,
    ),
    "a small probability from labels": (
        ("f(p, y)", "return np.prod(p[y == 1]) / 1e12", "(maker.rand(9), maker.both_classes(9))"),
        lambda p, y: np.prod(p**y) * 1e-12,
        lambda p, y: np.prod(p) / 1e12,
    ),
    "noise around zero": (
        ("f(x)", "return (x - x.mean()).sum() * 3, x[0]", "maker.numbers(7)"),
        lambda x: (0, x[0]),
        lambda x: (1e-6, x[0]),
    ),
    "a large whole number": (
        ("f(n)", "return n * (n - 1) // 2", "int(maker.randint(10**7, 10**8))"),
        lambda n: math.comb(n, 2),
        lambda n: n * n // 2,
    ),
    "a threshold that the draws never meet": (
        ("f(x)", "return np.sum(x > 0)", "maker.randn(3)"),
        lambda x: len([v for v in x if v > 0]),
        lambda x: np.sum(x >= 0),
    ),
    "a matrix that is never singular": (
        ("f(A, b)", "return np.linalg.pinv(A) @ b", "(maker.randn(2, 2), maker.randn(2))"),
        np.linalg.solve,
        lambda A, b: np.linalg.solve(A.T, b),
    ),
    "ties that the draws never meet": (
        ("f(x)", "return np.argmax(x)", "maker.rand(4)"),
        lambda x: x.argsort()[-1],
        np.argmin,
    ),
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_another_style_is_right_and_a_near_miss_is_wrong(tmp_path, name):
    asked, right, wrong = QUESTIONS[name]
    marker = Marker(tmp_path, question(*asked))
    assert (marker.statuses(right), marker.statuses(wrong)) == (RIGHT, WRONG)


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_a_wrong_end_of_a_tie_is_wrong_with_every_seed(tmp_path, seed):
    marker = Marker(tmp_path, question(*NEAREST), seed)
    assert marker.statuses(lambda x, y: min(zip(abs(x), y, strict=True))[1])[1] == "wrong"
    assert marker.statuses(lambda x, y: y[list(abs(x)).index(min(abs(x)))]) == RIGHT
    assert re.search(r"ties decide the answer in \d+ cases.*\nx = \[.*\ny = ", marker.advice())


def test_the_cases_are_the_same_in_every_run(tmp_path):
    text = question("f(x)", "return x.max()", "np.random.rand(3)")
    assert Marker(tmp_path, text).secrets.for_kernel == Marker(tmp_path, text).secrets.for_kernel


def test_no_mark_rests_on_a_sort_that_the_processor_decides(tmp_path):
    marker = Marker(tmp_path, question("f(d)", "return np.argsort(d)[:2]", "maker.numbers(5)"))
    assert re.search(r"ties decide the answer.* each processor.*\nd = \[", marker.advice())
    assert marker.statuses(lambda d: np.argsort(d, kind="stable")[:2]) == RIGHT
    assert marker.statuses(lambda d: np.argsort(-d, kind="stable")[::-1][:2]) == RIGHT


@pytest.mark.parametrize(
    "solution",
    [
        "return max(y, key=y.count)",
        "return Counter(y).most_common(1)[0][0]",
        "return sorted(y, key=y.count)[-1]",
        "return commonest(y)",
    ],
)
def test_each_way_to_break_a_tie_is_noticed(tmp_path, solution):
    helper = "from collections import Counter\ndef commonest(y): return np.bincount(y).argmax()\n"
    text = helper + question("f(y)", solution, "maker.randint(3, size=4).tolist()")
    assert "ties decide the answer" in Marker(tmp_path, text).advice()


def test_accept_judges_where_several_answers_are_right(tmp_path):
    accept = "accept=lambda answer, y: answer in y and y.count(answer) == max(map(y.count, y))"
    text = question("f(y)", "return max(y, key=y.count)", "list(maker.randint(3, size=4))", accept)
    marker = Marker(tmp_path, text)
    assert "ties" not in marker.advice()
    assert marker.statuses(lambda y: Counter(y).most_common()[0][0]) == RIGHT
    assert marker.statuses(lambda y: float(np.bincount(y).argmax())) == ("saved", "right")
    assert marker.statuses(lambda y: y[0]) == ("saved", "wrong")
    assert marker.statuses(lambda y: np.array(y)) == ("saved", "wrong")
    assert marker.statuses(lambda y: y[9]) == ("crashed", "crashed")


def test_the_build_shows_an_edge_that_it_keeps_and_an_input_that_it_cannot_draw(tmp_path):
    told = Marker(tmp_path, question("f(x)", "return np.sum(x > 0)", "maker.randn(3)")).advice()
    assert re.search(r"only an edge case.*\nreturn np.sum\(x >= 0\)\n.*\nx = \[", told)
    told = Marker(tmp_path, question("f(x)", "return x[x != 0].sum()", "maker.rand(3)")).advice()
    assert re.search(r"accept a wrong answer.*\nreturn x\[x > 0\].*\n.*\nx = \[.*-", told)
    told = Marker(
        tmp_path, question("f(p, e=1e-9)", "return np.log(p + e)", "maker.rand(3)")
    ).advice()
    assert "no case gives e" in told


def test_a_case_that_gives_nan_is_left_out(tmp_path):
    marker = Marker(tmp_path, question("f(x)", "return x[x > 2].mean()", "maker.numbers(2)"))
    assert "gives nan in" in marker.advice()
    assert marker.statuses(lambda x: sum(x[x > 2]) / max(sum(x > 2), 1)) == RIGHT


def test_a_secret_case_is_shown_with_both_answers(tmp_path):
    marker = Marker(tmp_path, question("f(n)", "return 2 * n", "int(maker.randint(10**6))"))
    ((n,), right), *_ = marker.secrets.keys["f"].secret
    for function, status, words in [
        (lambda m: 2 * m + (m == n), "wrong", f"your answer: {right + 1}"),
        (lambda m: 2 * m + 0 // (m - n), "crashed", "ZeroDivisionError"),
        (lambda m: object() if m == n else 2 * m, "wrong", "another kind of object"),
    ]:
        shown, verdict = marker.mark(f=function)["f"]
        assert (shown, verdict.status, verdict.case) == ("right", status, f"n = {n}")
        assert all(own in str(verdict.told) for own in (f"expected:    {right}", words))


def test_a_function_that_calls_a_wrong_one_is_told_which_to_mend(tmp_path):
    text = question("dist(a, b)", "return abs(a - b)", "tuple(maker.numbers(2))")
    text += question("farthest(x)", "return max(dist(0, v) for v in x)", "maker.numbers(3)")
    source = "def dist(a, b): return b - a\ndef farthest(x): return max(dist(0, v) for v in x)"
    exec(source, names := {})
    marks = Marker(tmp_path, text).mark(dist=names["dist"], farthest=names["farthest"])
    assert marks["farthest"][1].told[0][0].startswith("Mend `dist` first")
    assert "Mend" not in str(marks["dist"][1].told)
    exec("def farthest(x): return __import__('math').dist(x, x)", names)
    marks = Marker(tmp_path, text).mark(dist=names["dist"], farthest=names["farthest"])
    assert "Mend" not in str(marks["farthest"][1].told)
