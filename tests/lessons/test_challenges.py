"""Every challenge starts unsolved, can be solved in its widget, and is not solved by luck."""

import ast

import numpy as np
import pytest

from milcourse.teaching.source import solution_cell
from tests.lessons.catalog import CHALLENGES, predict, run_cell, sample

pytestmark = pytest.mark.parametrize("challenge", CHALLENGES, ids=lambda challenge: challenge.id)


def stored_answer(challenge):
    call = ast.parse(solution_cell(challenge.id), mode="eval").body
    return {keyword.arg: ast.literal_eval(keyword.value) for keyword in call.keywords}


def test_it_is_unsolved_at_the_start(challenge):
    assert "Goal not met yet" in repr(challenge.widget())
    controls = challenge.controls
    challenge.check(**{name: controls[name].start for name in stored_answer(challenge)})
    assert challenge.result.status == "wrong"


def test_the_stored_answer_solves_it(challenge):
    run_cell(challenge)
    assert challenge.result.status == "right"


def test_the_widget_sees_the_goal_met_and_gives_a_line_that_passes(challenge):
    widget = challenge.widget()
    predict(widget)
    widget.set(**stored_answer(challenge))
    assert "Goal met" in repr(widget)
    run_cell(challenge, lambda _: repr(widget).splitlines()[-1])
    assert challenge.result.status == "right"


def test_a_win_is_remembered_and_a_bare_check_keeps_it(challenge):
    widget = challenge.widget()
    widget.set(**stored_answer(challenge))
    widget.reset()
    assert "Goal not met yet" in repr(widget)
    assert challenge.standing.startswith("solved, but not saved")
    challenge.check()
    assert challenge.standing == "right"


def test_a_win_replaces_a_losing_answer(challenge):
    challenge.widget().set(**stored_answer(challenge))
    challenge.check(**{name: challenge.controls[name].start for name in challenge.goal.names})
    assert challenge.standing == "right"


def test_random_settings_seldom_win(challenge):
    rng, controls = np.random.RandomState(0), challenge.controls
    tries = [{name: sample(control, rng) for name, control in controls.items()} for _ in range(100)]
    assert sum(challenge.goal.verdict(values).met for values in tries) <= 12
