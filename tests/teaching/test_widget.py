import base64
import io

import numpy as np
import pytest
from PIL import Image

from milcourse.teaching import (
    Challenge,
    Numbers,
    Point,
    Prediction,
    Slider,
    Verdict,
    Widget,
)
from milcourse.teaching.widgets.goal import Goal
from tests.lessons.catalog import act


class Dot(Widget):
    prediction = Prediction("Which?", ("this", "that"), "that", "Because.")
    controls = {
        "size": Slider("size", 1, 0, 9),
        "at": Point("at", (0.5, 0.5), (0, 1), (0, 1)),
        "picks": Numbers("picks", (), n=5, most=2),
    }

    def __init__(self):
        self.drawn, self.backdrops = [], 0
        super().__init__()

    def backdrop(self, picture):
        self.backdrops += 1
        self.ax = picture.panel()
        self.ax.set(xlim=(0, 1), ylim=(0, 1))

    def draw(self, state):
        self.drawn.append(state.size)
        self.ax.plot(*state.at, "o", markersize=20 / state.size)
        return f"size {state.size}"

    def handles(self, state):
        yield self.point("at", self.ax)
        yield self.line("size", self.ax)

    def click(self, ax, x, y):
        self.set(at=self.controls["at"].nearest(x, y))


def test_a_step_paints_over_the_same_backdrop_and_leaves_nothing_behind():
    widget = Dot()
    first = bytes(widget.canvas.jpeg)
    widget.set(size=2, at=(0.1, 0.9))
    assert bytes(widget.canvas.jpeg) != first
    widget.reset()
    assert bytes(widget.canvas.jpeg) == first
    assert (widget.backdrops, widget.drawn, len(widget.ax.lines)) == (1, [1, 2, 1], 0)


def test_a_change_is_drawn_at_once_while_jupyter_is_busy():
    widget = Dot()
    widget.inputs["size"].value = 9
    assert widget.drawn == [1, 9]


def test_an_error_in_a_callback_is_shown_and_recorded_and_the_widget_recovers():
    widget = Dot()
    widget.inputs["size"].value = 0
    assert "ZeroDivisionError" in repr(widget)
    assert [type(error) for error in widget.errors] == [ZeroDivisionError]
    widget.inputs["size"].value = 3
    assert repr(widget).endswith("size 3")


@pytest.mark.parametrize("density", [1, 2])
@pytest.mark.parametrize("kind", ["drag", "click"])
def test_the_pointer_arrives_in_data_coordinates_and_the_handle_follows(kind, density):
    widget = Dot()
    act(widget, "sharpen", "", density=density)
    assert Image.open(io.BytesIO(widget.canvas.jpeg)).width == 770 * density
    left, top, right, bottom = widget.canvas.frame["handles"][0]["box"]
    place = {"x": left + 0.2 * (right - left), "y": bottom + 0.9 * (top - bottom)}
    act(widget, kind, "at", **place)
    assert widget.state.at == (0.2, 0.9)
    handle = widget.canvas.frame["handles"][0]
    assert {"x": handle["x"], "y": handle["y"]} == pytest.approx(place, abs=0.1)


def test_every_message_is_answered_even_if_it_changes_nothing_or_fails():
    widget, answers = Dot(), []
    widget.canvas.send = answers.append
    act(widget, "nudge", "a handle that has gone", across=1, up=0, ticket=1)
    act(widget, "nudge", "size", across=-1, up=0, ticket=2)
    assert (answers, len(widget.errors)) == ([{"ticket": 1}, {"ticket": 2}], 1)


def test_the_first_prediction_stands():
    widget = Dot()
    for choice in "this", "that":
        widget.question.buttons.value = choice
    assert widget.question.buttons.value == "this"
    assert "The answer is" in widget.question.children[-1].value


def test_typed_numbers_are_taken_or_refused_with_a_reason():
    widget = Dot()
    text, problem = widget.inputs["picks"].children
    text.value = "3, 1"
    text.value = "3 x"
    assert widget.state.picks == (3, 1)
    assert "different numbers from 0 to 4" in problem.value
    widget.reset()
    text.value = "x"
    widget.reset()
    assert (text.value, problem.value) == ("", "")


@pytest.mark.parametrize(
    ("answer", "status", "phrase"),
    [
        ({}, "not attempted", "Reach the goal"),
        ({"size": 7}, "right", "judged"),
        ({"size": 2}, "wrong", "judged"),
        ({"size": 70}, "wrong", "from 0 to 9"),
        ({"size": 7.5}, "wrong", "in steps of 1"),
        ({"size": float("nan")}, "wrong", "from 0 to 9"),
        ({"sise": 7}, "wrong", "lesson.big.check(size=...)"),
    ],
)
def test_a_challenges_line_is_held_to_the_widgets_limits(answer, status, phrase, capsys):
    challenge = Challenge(
        "a.big",
        "big",
        goal="",
        widget=Dot,
        judge=lambda size: Verdict(size > 6, "judged"),
        hints=[],
    )
    challenge.check(**answer)
    assert challenge.result.status == status
    assert phrase in capsys.readouterr().out


def test_a_users_text_in_the_result_stays_text():
    widget = Dot()
    widget.draw = lambda state: "bag `<b>`"
    widget.set(size=2)
    assert "bag `&lt;b&gt;`" in widget.canvas.frame["status"]


def test_the_still_is_a_png_of_what_the_live_widget_shows():
    widget = Dot()
    widget.set(at=(0.1, 0.9))
    still = Image.open(io.BytesIO(base64.b64decode(widget._repr_mimebundle_()[0]["image/png"])))
    widget.redraw(still.width / 770)
    live = Image.open(io.BytesIO(widget.canvas.jpeg))
    assert (still.format, live.format.lower()) == ("PNG", "jpeg")
    assert np.abs(np.asarray(still, int)[: live.height] - np.asarray(live, int)).max() < 48


def test_only_the_live_widget_says_what_to_drag():
    class Inviting(Dot):
        def backdrop(self, picture):
            super().backdrop(picture)
            self.invite(self.ax, self.action)

    first, second = (type("Own", (Inviting,), {"action": action})() for action in ("Drag", "Click"))
    assert first._repr_mimebundle_()[0]["image/png"] == second._repr_mimebundle_()[0]["image/png"]
    assert first.canvas.frame["image"] != second.canvas.frame["image"]


def test_a_drag_that_passes_over_a_win_has_not_won():
    widget, goal = Dot(), Goal("Be large.", lambda size: Verdict(size == 9, ""), "check")
    widget.pursue(goal)
    widget.canvas.is_dragged = True
    widget.set(size=9)
    widget.set(size=2)
    widget.canvas.is_dragged = False
    widget.redraw()
    assert goal.won is None
    widget.set(size=9)
    assert goal.won == {"size": 9}


def test_a_widget_whose_backdrop_fails_still_shows_its_error():
    class Broken(Dot):
        def backdrop(self, picture):
            raise KeyError("axes")

    shown = Broken()._repr_mimebundle_()[0]
    assert "image/png" not in shown
    assert "met an error" in shown["text/plain"]
