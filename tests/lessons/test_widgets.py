"""Every widget survives any setting of its controls, and each of its handles works."""

import json

import numpy as np
import pytest

from tests.lessons.catalog import (
    EXERCISES,
    WIDGETS,
    act,
    make_widget,
    other_solution,
    predict,
    sample,
)

each_widget = pytest.mark.parametrize(("lesson", "line"), WIDGETS)


@each_widget
def test_controls_redraw_reset_restores_and_handles_act(lesson, line):
    widget, rng = make_widget(lesson, line), np.random.RandomState(0)
    predict(widget)
    start = bytes(widget.canvas.jpeg)
    pictures = set()
    for _ in range(6):
        widget.set(**{name: sample(control, rng) for name, control in widget.controls.items()})
        pictures.add(bytes(widget.canvas.jpeg))
    if "Chooser" in line:  # random columns are seldom ones that can be read
        widget.reset()
        widget.set(drop=(2, 7))
        pictures.add(bytes(widget.canvas.jpeg))
    sliders = {name: c for name, c in widget.controls.items() if hasattr(c, "low")}
    for end in ("low", "high") if sliders else ():
        widget.set(**{name: getattr(slider, end) for name, slider in sliders.items()})
    widget.reset()
    assert widget.errors == []
    assert len(pictures) > 1
    assert bytes(widget.canvas.jpeg) == start

    handles = widget.canvas.frame["handles"]
    assert handles or "Chooser" in line
    json.dumps(handles, allow_nan=False)
    grips = [handle for handle in handles if handle["shape"] != "spot"]
    for grip in grips[:1] + grips[1:][-2:]:
        left, top, right, bottom = grip["box"]
        drags = [("drag", {"x": x, "y": y}) for x, y in [(right + 9, top - 9), (left, bottom)]]
        nudges = [("nudge", {"across": across, "up": 0}) for across in (1, -1)]
        for actions in drags, nudges:
            assert any(changes(widget, grip, *action) for action in actions), grip["name"]
    for grip in [grip for grip in grips if grip["shape"] in ("point", "up")][:1]:
        changes(widget, grip, "nudge", {"across": 0, "up": 1})
        (moved,) = [h for h in widget.canvas.frame["handles"] if h["name"] == grip["name"]]
        assert moved["y"] <= grip["y"], "the up arrow must not move it down the screen"
    for spot in [handle for handle in handles if handle["presses"]][-1:]:
        assert changes(widget, spot, "press", {}), spot["name"]
    assert widget.errors == []


def changes(widget, handle, kind, details):
    """Whether this action, from the start, changes the widget's state."""
    widget.move(**{name: control.start for name, control in widget.controls.items()})
    before = widget.state
    act(widget, kind, handle["name"], **details)
    return widget.state != before


@pytest.mark.parametrize(("lesson", "line"), [w for w in WIDGETS if ".function" in w[1]])
def test_it_shows_the_same_on_a_students_function_and_says_whose_it_is(lesson, line):
    on_ours = make_widget(lesson, line)
    for exercise in EXERCISES:
        if exercise.id.startswith(f"{lesson}."):
            exercise.check(other_solution(exercise))
    on_theirs = make_widget(lesson, line)
    predict(on_ours)
    predict(on_theirs)
    assert "uses our function" in repr(on_ours)
    assert "uses your function" in repr(on_theirs)
    assert repr(on_ours).splitlines()[1] == repr(on_theirs).splitlines()[1]
    rng = np.random.RandomState(0)
    for _ in range(12):
        on_theirs.set(
            **{name: sample(control, rng) for name, control in on_theirs.controls.items()}
        )
        assert "the library's gives" not in repr(on_theirs)
    assert on_theirs.errors == []


@each_widget
def test_a_click_does_what_a_drag_does(lesson, line):
    """Not everyone can hold a button down while they move the pointer."""
    widget = make_widget(lesson, line)
    predict(widget)
    grips = [h for h in widget.canvas.frame["handles"] if h["shape"] not in ("spot", "ring")]
    for grip in [grip for grip in grips if not grip["presses"]]:
        left, top, right, bottom = grip["box"]
        places = [{"x": x, "y": (top + bottom) / 2} for x in np.linspace(left + 3, right - 3, 3)]
        assert widget.canvas.frame["clicks"]
        assert any(changes(widget, grip, "click", at) for at in places), grip["name"]
    assert widget.errors == []
