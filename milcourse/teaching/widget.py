"""The base class of every widget."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator, Mapping
from html import escape
from types import SimpleNamespace
from typing import Any, ClassVar

import ipywidgets as ipw
from ipyevents import Event
from matplotlib.axes import Axes

from milcourse.plots.picture import SHOWN_PIXELS, Picture, png_bundle
from milcourse.teaching.attempt import quietly
from milcourse.teaching.controls import Control
from milcourse.teaching.goal import Goal
from milcourse.teaching.messages import Code, Message
from milcourse.teaching.prediction import Prediction, PredictionBox
from milcourse.teaching.stage import Stage

# The controls' values, as attributes.
State = SimpleNamespace

ERROR_HEADLINE = "This widget met an error"

# Changes that arrive within this many seconds share one redraw, which shows the latest of them.
_GATHERING_SECONDS = 0.005

# The stock arrow of a menu is a black picture, which the dark theme hides.
_STYLE = """<style>
.milcourse-widget .widget-dropdown > select { appearance: auto; background-image: none }
</style>"""


class Widget(ipw.VBox):
    """A prediction, controls, one picture and a sentence that states the result.

    A subclass declares ``prediction`` and ``controls``, draws what never changes in `backdrop` and
    the rest in `draw`, and may define `click`. ``function`` is the student's function, if it runs
    on one. Errors in any of these appear in the widget and are kept in ``errors``.
    """

    prediction: ClassVar[Prediction]
    controls: ClassVar[Mapping[str, Control]]
    height: ClassVar[float] = 3.2
    # Controls that need slow work or new axes. They show "Working", and `backdrop` runs again.
    slow_controls: ClassVar[tuple[str, ...]] = ()

    def __init__(self, function: Callable[..., Any] | None = None) -> None:
        super().__init__(layout={"max_width": f"{SHOWN_PIXELS + 10}px"})
        self.add_class("milcourse-widget")
        self.errors: list[Exception] = []
        self.inputs = {name: control.build() for name, control in self.controls.items()}
        self.image = ipw.Image(
            format="jpeg", layout={"width": f"{SHOWN_PIXELS}px", "max_width": "99%"}
        )
        self._question = PredictionBox(self.prediction, self._changed)
        self._goal_text, self._status = ipw.HTML(), ipw.HTML()
        self._whose = _whose(function)
        self._goal: Goal | None = None
        self._stage: Stage | None = None
        self._staged_for: list[Any] = []
        self._text = ""
        self._stale = self._holding = False

        reset = ipw.Button(description="Reset", icon="undo", layout={"width": "90px"})
        reset.on_click(lambda _: self.reset())
        for stock in self.inputs.values():
            stock.observe(lambda _: self._changed(), "value")
        if type(self).click is not Widget.click:
            self._clicks = Event(source=self.image, watched_events=["click"])
            self._clicks.on_dom_event(self._clicked)
        row = ipw.Box([*self.inputs.values(), reset], layout={"flex_flow": "row wrap"})
        style = ipw.HTML(_STYLE, layout={"display": "none"})
        self.children = [self._question, self._goal_text, row, self.image, self._status, style]
        self._redraw()

    def backdrop(self, picture: Picture) -> None:
        """Make the Axes, with their labels and limits, and draw what no quick control changes.

        This runs again when the student has made a prediction: see `revealed`.
        """
        raise NotImplementedError

    def draw(self, state: State) -> str:
        """Add this state's artists to the Axes, and return a sentence that states the result.

        The artists are painted over the backdrop, and removed afterwards.
        """
        raise NotImplementedError

    def click(self, ax: Axes, x: float, y: float) -> None:
        """Answer a click at data coordinates, by calling `set`."""

    @property
    def state(self) -> State:
        values = {name: stock.value for name, stock in self.inputs.items()}
        return State(**{name: self.controls[name].checked(v) for name, v in values.items()})

    @property
    def revealed(self) -> bool:
        """Whether the student has made a prediction."""
        return self._question.buttons.value is not None

    def set(self, **values: Any) -> None:
        """Move controls, by name, with one redraw."""
        checked = {name: self.controls[name].checked(value) for name, value in values.items()}
        with self._one_redraw():
            for name, value in checked.items():
                self.inputs[name].value = value

    def reset(self) -> None:
        """Put the controls back to where they started."""
        self.set(**{name: control.start for name, control in self.controls.items()})

    def pursue(self, goal: Goal) -> None:
        """Show ``goal``, and from now on say whether it is met."""
        self._goal = goal
        self._goal_text.value = Message("help", "Your goal", (goal.text,)).html()
        self._redraw()

    @contextlib.contextmanager
    def _one_redraw(self) -> Iterator[None]:
        self._holding = True
        try:
            yield
        finally:
            self._holding = False
        self._changed()

    def _changed(self) -> None:
        if self._holding or self._stale:
            return
        self._stale = True
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # outside a kernel, no further change can be waiting
            self._redraw()
        else:
            loop.call_later(_GATHERING_SECONDS, self._redraw_if_stale)

    def _redraw_if_stale(self) -> None:
        if self._stale:
            self._redraw()

    def _redraw(self) -> None:
        self._stale = False
        with self._showing_errors(), quietly():
            state = self.state
            stage = self._stage_for(state)
            with stage.frame():
                result = self.draw(state)
            self.image.value = stage.picture.as_jpeg()
            self._show(result, state)

    def _stage_for(self, state: State) -> Stage:
        slow_values = [self.revealed, *(getattr(state, name) for name in self.slow_controls)]
        if self._stage is None or slow_values != self._staged_for:
            self._stage = None
            self._status.value = Message("quiet", "Working ...").html()
            picture = Picture(height=self.height)
            self.backdrop(picture)
            self._stage, self._staged_for = Stage(picture), slow_values
        return self._stage

    def _show(self, result: str, state: State) -> None:
        lines = [result, *self._whose]
        # The result may quote a user's bag ids, so nothing in it is markup.
        html = "".join(f'<div style="line-height:1.5">{escape(line)}</div>' for line in lines)
        if self._goal:
            met, remark = self._goal.verdict(vars(state))
            keep = ("Keep this line in the next cell:", Code(self._goal.line(vars(state))))
            message = (
                Message("good", "✓ Goal met", (remark, *keep))
                if met
                else Message("quiet", "Not there yet", (remark,))
            )
            html += message.html()
            lines.append(repr(message))
        self._status.value, self._text = html, "\n".join(lines)

    def _clicked(self, event: dict[str, Any]) -> None:
        with self._showing_errors():
            if self._stage and (place := self._stage.locate(event["dataX"], event["dataY"])):
                self.click(*place)

    @contextlib.contextmanager
    def _showing_errors(self) -> Iterator[None]:
        # JupyterLab would hide a callback's error in its log.
        try:
            yield
        except Exception as error:
            self.errors.append(error)
            message = Message("bad", ERROR_HEADLINE, (f"{type(error).__name__}: {error}",))
            self._status.value, self._text = message.html(), repr(message)

    def __repr__(self) -> str:
        self._redraw_if_stale()
        return f"Widget: {self.prediction.question}\n{self._text}"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, and a still of it for GitHub, nbval and a notebook not yet run."""
        text = repr(self)
        still, metadata = (
            png_bundle(self._stage.picture.as_png(), text) if self._stage else ({}, {})
        )
        return {**super()._repr_mimebundle_(**options), **still}, metadata


def _whose(function: Callable[..., Any] | None) -> list[str]:
    if function is None:
        return []
    if str(getattr(function, "__module__", "")).startswith("milcourse."):
        return ["This runs on the library's function. When yours passes, run this cell again."]
    return [f"This runs on your function, {getattr(function, '__name__', 'function')}."]
