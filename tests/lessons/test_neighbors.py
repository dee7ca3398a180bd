"""What is particular to lesson 01: its simulation, its own control and its challenges."""

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.stats import norm
from sklearn.neighbors import KNeighborsClassifier

from milcourse.lessons import neighbors as lesson
from milcourse.lessons.neighbors import two_bells
from tests.lessons.catalog import act, sample


def test_the_checks_vote_is_scikit_learns():
    for distances, y, k in lesson.vote.exercise.chosen_cases:
        model = KNeighborsClassifier(k).fit(distances[:, None], y)
        assert lesson.vote.exercise.reference(distances, y, k) == model.predict([[0]])[0]


@pytest.mark.parametrize(("gap", "noise"), [(0, 0), (2, 0), (1, 0.3), (4, 0.1)])
def test_the_bells_errors_equal_their_integrals(gap, noise):
    def curves(x):
        left, right = norm.pdf(x, -gap / 2) / 2, norm.pdf(x, gap / 2) / 2
        return np.array([[1 - noise, noise], [noise, 1 - noise]]) @ [left, right]

    bayes = quad(lambda x: curves(x).min(), -10, 10, points=[0])[0]
    limit = quad(lambda x: 2 * curves(x).prod() / curves(x).sum(), -10, 10)[0]
    assert two_bells.bayes_error(gap, noise) == pytest.approx(bayes)
    assert two_bells.simulated_error(gap, noise, 1000) == pytest.approx(limit, abs=0.005)


def test_three_examples_break_the_upper_bound_as_the_prediction_says():
    bayes = two_bells.bayes_error(2, 0)
    assert two_bells.simulated_error(2, 0, 3) > 2 * bayes * (1 - bayes) + 0.02


@pytest.mark.parametrize("challenge", [lesson.island, lesson.worst_case], ids=lambda c: c.id)
def test_no_single_control_wins(challenge):
    rng, controls = np.random.RandomState(0), challenge.controls
    start = {name: control.start for name, control in controls.items()}
    for name, control in controls.items():
        for value in {sample(control, rng) for _ in range(100)}:
            assert not challenge.goal.verdict({**start, name: value}).met


def test_clicks_add_and_remove_triangles_and_the_oldest_makes_way():
    widget = lesson.island.widget()
    for place in (1.02, 1.0), (2.0, 2.0), (3.0, 3.0):
        widget.click(widget.ax, *place)
    assert widget.state.added == ((2, 2), (3, 3))
    act(widget, "press", "your triangle 1")
    assert widget.state.added == ((3, 3),)


def test_a_triangle_is_added_moved_and_removed_by_keyboard():
    widget = lesson.island.widget()
    act(widget, "press", "add a triangle")
    act(widget, "nudge", "your triangle 1", across=-5, up=1)
    assert widget.state.added == ((3.0, 2.6),)
    act(widget, "press", "your triangle 1")
    assert widget.state.added == ()


def test_triangles_can_be_typed_and_bad_text_is_explained():
    widget = lesson.island.widget()
    text, problem = widget.inputs["added"].children
    text.value = "1 2.5, (3, .5)"
    assert widget.state.added == ((1, 2.5), (3, 0.5))
    for bad in "1", "1 99", "1 1 2 2 3 3":
        text.value = bad
        assert "must be" in problem.value
        assert widget.state.added == ((1, 2.5), (3, 0.5))
    text.value = ""
    assert (widget.state.added, problem.value) == ((), "")


@pytest.mark.parametrize("query", [2.0, 6.0])
@pytest.mark.parametrize("across", [-1, 1])
def test_the_bands_edge_moves_the_way_of_the_arrow_key(query, across):
    widget = lesson.Bandwidth()
    widget.set(query=query)

    def edge():
        return next(h.at[0] for h in widget.handles(widget.state) if h.name == "bandwidth")

    before = edge()
    act(widget, "nudge", "bandwidth", across=across, up=0)
    assert edge() - before == pytest.approx(0.1 * across)
