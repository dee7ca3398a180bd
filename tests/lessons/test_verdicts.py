"""A widget's words never contradict its verdict, and lesson 08 is not won by sliding."""

import numpy as np
import pytest

from milcourse.lessons import average_case, bags, start
from milcourse.teaching.widgets.goal import beside
from milcourse.teaching.widgets.limited_tries import TRIES


@pytest.mark.parametrize(
    ("value", "shown"), [(2.004, "2.004"), (1.99996, "1.99996"), (2.0, "2.00"), (2.126, "2.13")]
)
def test_a_value_never_rounds_to_the_limit_that_it_misses(value, shown):
    assert beside(value, 2, decimals=2) == shown


def test_a_near_miss_of_two_is_not_called_two():
    widget = bags.outlier.widget()
    widget.set(point=(6.0, 3.6))
    assert "The maximal distance is 2.002." in repr(widget)
    assert "2.00." not in repr(widget)


def test_a_function_that_differs_cannot_turn_the_sentence_against_the_verdict():
    def city_block(a, b):
        return np.abs(a - b).sum()

    ours, theirs = start.lasso.widget(), start.lasso.widget(distance=city_block)
    for widget in ours, theirs:
        widget.set(center=(7.5, 2.5), radius=1.5)
    assert repr(ours).splitlines()[1] == repr(theirs).splitlines()[1]
    assert "Here yours gives" in repr(theirs) and "Goal met" in repr(theirs)


def test_an_error_names_the_students_function_and_line_and_greys_the_picture():
    def nearest_at(size, N):
        return np.full(len(size), float(2**N) * 0)

    widget = average_case.NearestShell(nearest=nearest_at)
    widget.set(n_train=3000)
    assert "OverflowError" in repr(widget) and "`nearest_at` stopped at line" in repr(widget)
    assert "float(2**N)" in repr(widget) and widget.canvas.frame["stale"]
    widget.reset()
    assert "OverflowError" not in repr(widget) and not widget.canvas.frame["stale"]


@pytest.mark.parametrize(
    ("challenge", "answer"),
    [
        (average_case.best_k, {"k_small": 3, "k_large": 31}),
        (average_case.price, {"n_train": 180, "k": 27}),
    ],
)
def test_sliding_shows_nothing_and_tries_run_out(challenge, answer):
    widget = challenge.widget()
    try_it, last = widget.toolbar.children[-2], list(answer)[-1]

    def slide(**values):
        for name, value in values.items():
            widget.inputs[name].value = value

    for value in range(2, 2 + TRIES):
        slide(**{last: value})
        assert "%" not in repr(widget).splitlines()[1]
        try_it.click()
        assert "%" in repr(widget).splitlines()[1]
    slide(**answer)
    try_it.click()
    assert "No tries are left" in repr(widget) and challenge.standing == "not attempted"
    widget.reset()
    slide(**answer)
    assert "Goal met" not in repr(widget)
    try_it.click()
    assert "Goal met" in repr(widget)
