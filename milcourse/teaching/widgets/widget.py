"""The base class of every widget."""

import contextlib
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from html import escape
from types import SimpleNamespace
from typing import Any, ClassVar

import ipywidgets as ipw
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes

from milcourse.plots.picture import SHOWN_PIXELS, Picture, png_bundle
from milcourse.teaching.exercises.attempt import quietly
from milcourse.teaching.exercises.exercise import Exercise
from milcourse.teaching.messages import Message
from milcourse.teaching.widgets.canvas import Canvas
from milcourse.teaching.widgets.controls import Compound, Control
from milcourse.teaching.widgets.front_end import is_in_an_editor, is_on_colab
from milcourse.teaching.widgets.goal import Goal, Verdict
from milcourse.teaching.widgets.handles import Handle
from milcourse.teaching.widgets.prediction import Prediction, PredictionBox
from milcourse.teaching.widgets.stage import Stage
from milcourse.teaching.widgets.stored_picture import stand_in, with_banner
from milcourse.teaching.widgets.student_function import StudentFunction

# The controls' values, as attributes.
State = SimpleNamespace

ERROR_HEADLINE = "This widget met an error"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

_HOW_TO_SAVE = "Run the next cell to save your answer."
_BROUGHT = "point", "across", "up"  # the handles that come to a click
_STILL_DENSITY, _GREATEST_DENSITY = 1.2, 3


class Widget(ipw.VBox):
    """A prediction, controls, one picture with handles, and a sentence that states the result.

    A subclass declares ``prediction`` and ``controls``, draws what never changes in `backdrop` and
    the rest in `draw`, and lists what can be taken hold of in `handles`. If it runs on a student's
    function for its ``exercise``, it calls that as ``self.function``. Errors in any of these
    appear in the widget and are kept in ``errors``.
    """

    prediction: ClassVar[Prediction]
    controls: ClassVar[Mapping[str, Control]]
    exercise: ClassVar[Exercise | None] = None
    height: ClassVar[float] = 3.2
    # Controls that need slow work or new axes. They show "Working", and `backdrop` runs again.
    slow_controls: ClassVar[tuple[str, ...]] = ()
    # The controls that `scenery` depends on.
    scenery_controls: ClassVar[tuple[str, ...]] = ()

    def __init__(self, function: Callable[..., Any] | None = None, **named: Any) -> None:
        """The student's function may come under a name that says what it is, as ``distance=``."""
        (function,) = named.values() or [function]
        super().__init__(layout={"max_width": f"{SHOWN_PIXELS + 10}px"})
        self.add_class("milcourse-widget")
        self.errors: list[BaseException] = []
        self.function = StudentFunction(function, self.exercise)
        self.inputs = {name: control.build() for name, control in self.controls.items()}
        self.canvas = Canvas(self._answer)
        self.question = PredictionBox(self.prediction, self._changed)
        self._goal_text = ipw.HTML()
        self._goal: Goal | None = None
        self._stage: Stage | None = None
        self._staged_for: list[Any] = []
        self._titles: dict[Axes, tuple[str, str]] = {}
        self._text = ""
        self._stale = self._holding = self._is_stored = False

        reset = ipw.Button(description="Reset", icon="undo", layout={"width": "80px"})
        reset.on_click(lambda _: self.reset())
        for stock in self.inputs.values():
            stock.observe(lambda _: self._changed(), "value")
        self.toolbar = ipw.Box([*self.inputs.values(), reset], layout={"flex_flow": "row wrap"})
        self.children = [self.question, self._goal_text, self.toolbar, self.canvas]
        self.redraw()

    def backdrop(self, picture: Picture) -> None:
        """Make the Axes, with their labels and limits, and draw what no quick control changes.

        This runs again when the student has made a prediction: see `revealed`.
        """
        raise NotImplementedError

    def scenery(self, state: State) -> None:
        """Add the artists that are too slow for every frame: see ``scenery_controls``."""

    def draw(self, state: State) -> str:
        """Add this state's artists to the Axes, and return a sentence that states the result.

        The artists are painted over the backdrop, and removed afterwards.
        """
        raise NotImplementedError

    def handles(self, state: State) -> Iterable[Handle]:
        """What can be dragged, pressed or asked about in this state."""
        return ()

    def click(self, ax: Axes, x: float, y: float) -> None:
        """Answer a click on no handle, in data coordinates: bring a point there, or else a line."""

        def remoteness(handle: Handle) -> tuple[bool, float]:
            return handle.shape != "point", math.dist(*ax.transData.transform([handle.at, (x, y)]))

        own = [h for h in self.canvas.handles.values() if h.ax is ax and h.shape in _BROUGHT]
        if own and (drag := min(own, key=remoteness).drag):
            drag(x, y)

    def invite(self, ax: Axes, action: str, title: str = "") -> None:
        """In `backdrop`: a title that says what to do. A stored picture shows only ``title``."""
        ax.set_title(" ")  # keeps the room
        self._titles[ax] = f"{title}. {action}" if title else action, title

    def point(self, name: str, ax: Axes, about: str = "", *, origin: Any = (0, 0)) -> Handle:
        """A point at ``origin`` plus a `Point`'s value."""
        control: Any = self.controls[name]
        value, upwards = self.inputs[name].value, -1 if ax.yaxis_inverted() else 1
        return Handle(
            control.label,
            ax,
            np.add(origin, value),
            about or f"at {value}",
            "point",
            drag=lambda *at: self.move(**{name: control.nearest(*np.subtract(at, origin))}),
            nudge=lambda x, y: self.move(**{name: control.stepped(value, x, upwards * y)}),
        )

    def line(self, name: str, ax: Axes, shape: Any = "across", *, origin: float = 0) -> Handle:
        """A line at ``origin`` plus a `Slider`'s value, which moves "across" or "up"."""
        slider: Any = self.controls[name]
        value, axis = self.inputs[name].value, int(shape == "up")
        upwards = -1 if axis and ax.yaxis_inverted() else 1
        return Handle(
            slider.label,
            ax,
            (ax.get_xlim()[0], origin + value) if axis else (origin + value, ax.get_ylim()[0]),
            f"{value:g}",
            shape,
            drag=lambda *at: self.move(**{name: slider.nearest(at[axis] - origin)}),
            nudge=lambda x, y: self.move(**{name: slider.stepped(value, x + upwards * y)}),
        )

    def ring(self, name: str, ax: Axes, center: tuple[float, float], title: str) -> Handle:
        """A circle whose radius is a `Slider`'s value."""
        slider: Any = self.controls[name]
        value = self.inputs[name].value
        return Handle(
            title,
            ax,
            center,
            f"{value:g} from the centre",
            "ring",
            radius=value,
            drag=lambda *at: self.move(**{name: slider.nearest(math.dist(at, center))}),
            nudge=lambda x, y: self.move(**{name: slider.stepped(value, x + y)}),
        )

    @property
    def state(self) -> State:
        values = {name: stock.value for name, stock in self.inputs.items()}
        return State(**{name: self.controls[name].checked(v) for name, v in values.items()})

    @property
    def revealed(self) -> bool:
        """Whether the student has made a prediction."""
        return self.question.buttons.value is not None

    def set(self, **values: Any) -> None:
        """Give controls new values, by name, with one redraw."""
        self.move(**values)

    def show(self, values: Mapping[str, Any]) -> None:
        """Like `set`, but it redraws even if no value is new."""
        self._stale = True
        self.set(**values)

    def move(self, **values: Any) -> None:
        """What a handle does to the controls. Only `LimitedTries` tells it from `set`."""
        checked = {name: self.controls[name].checked(value) for name, value in values.items()}
        with contextlib.ExitStack() as unsent:  # the picture goes to the browser first
            self._holding = True
            try:
                for name, value in checked.items():
                    unsent.enter_context(self.inputs[name].hold_sync())
                    self.inputs[name].value = value
            finally:
                self._holding = False
            if self._stale:
                self.redraw()

    def reset(self) -> None:
        """Put the controls back to where they started."""
        self._stale = True
        self.move(**{name: control.start for name, control in self.controls.items()})
        for stock in self.inputs.values():
            if isinstance(stock, Compound):
                stock.refresh()

    def pursue(self, goal: Goal) -> None:
        """Show ``goal``, and from now on say whether it is met."""
        self._goal, self.function.is_checked = goal, True
        self._goal_text.value = Message("help", "Your goal.", (goal.text,)).html(run_in=True)
        goal.widgets.add(self)
        self.redraw()

    def judge(self, goal: Goal, state: State) -> Verdict:
        # A drag that passes over a winning place has not won. It counts where it comes to rest.
        return (goal.verdict if self.canvas.is_dragged else goal.play)(vars(state))

    def redraw(self, density: float = 1) -> None:
        self._stale = False
        self.function.doubt = ""
        with self._showing_errors(), quietly():
            state = self.state
            stage = self._stage_for(state)
            scene = self._is_stored, *(getattr(state, name) for name in self.scenery_controls)
            stage.set_scene(density, scene, lambda: self._set_scene(state))
            with stage.painting():
                result = self.draw(state)
            handles = list(self.handles(state))
            clicks = type(self).click is not Widget.click
            clicks |= any(handle.shape in _BROUGHT for handle in handles)
            self.canvas.show(stage, handles, clicks=clicks, **self._tell(result, state))

    def show_working(self) -> None:
        self.canvas.show_stale(Message("quiet", "Working ...").html())

    def _set_scene(self, state: State) -> None:
        for ax, (live, stored) in self._titles.items():
            text = stored if self._is_stored else live
            ax.text(0.5, 1, text, transform=ax.title.get_transform(), ha="center", fontsize=10)
        self.scenery(state)

    def _changed(self) -> None:
        """At once, so that Jupyter shows that it is busy, and its stop button works."""
        self._stale = True
        if not self._holding:
            self.redraw()

    def _stage_for(self, state: State) -> Stage:
        slow_values = [self.revealed, *(getattr(state, name) for name in self.slow_controls)]
        if self._stage is None or slow_values != self._staged_for:
            self._stage = None
            self.show_working()
            picture, self._titles = Picture(height=self.height), {}
            self.backdrop(picture)
            self._stage, self._staged_for = Stage(picture), slow_values
        return self._stage

    def _tell(self, result: str, state: State) -> dict[str, Any]:
        lines = [result, *self.function.remarks]
        # The result may quote a user's bag ids, so nothing in it is markup.
        status, self._text = f"<div>{escape(' '.join(lines))}</div>", "\n".join(lines)
        if self._goal is None:
            return {"status": status}
        met, remark = self.judge(self._goal, state)
        keep = "Your answer is saved." if self._goal.is_saved else _HOW_TO_SAVE
        if met:
            message = Message("good", "✓ Goal met.", (f"{remark} {keep}",))
        else:
            earlier = f" You won earlier, and that still counts. {keep}" if self._goal.won else ""
            message = Message("quiet", "Goal not met yet.", (remark + earlier,))
        self._text += f"\n{message!r}" + (f"\n{self._goal.line}" if met else "")
        line = self._goal.line if self._goal.won else ""
        return {"status": status + message.html(run_in=True), "won": met, "line": line}

    def _answer(self, message: dict[str, Any]) -> None:
        """Do what the student did in the browser."""
        stage, handle = self._stage, self.canvas.handles.get(message.get("name", ""))
        if stage is None:
            return
        with self._showing_errors():
            match message:
                case {"type": "drag", "x": x, "y": y} if handle and handle.drag:
                    handle.drag(*stage.in_data(handle.ax, x, y))
                case {"type": "nudge", "across": across, "up": up} if handle and handle.nudge:
                    handle.nudge(across, up)
                case {"type": "press"} if handle and handle.press:
                    handle.press()
                case {"type": "click", "x": x, "y": y} if ax := stage.axes_at(x, y):
                    self.click(ax, *stage.in_data(ax, x, y))
                case {"type": "sharpen", "density": density}:
                    # In tenths, so that the picture is a whole number of pixels wide.
                    self.redraw(min(math.ceil(10 * density) / 10, _GREATEST_DENSITY))

    @contextlib.contextmanager
    def _showing_errors(self) -> Iterator[None]:
        # JupyterLab would hide a callback's error in its log.
        try:
            yield
        except (Exception, KeyboardInterrupt) as error:
            self.errors.append(error)
            message = Message("bad", ERROR_HEADLINE, self.function.explain(error))
            self._text = repr(message)
            self.canvas.show_stale(message.html())

    def __repr__(self) -> str:
        return f"Widget: {self.prediction.question}\n{self._text}"

    def _still(self) -> bytes | None:
        """Finer than a live frame, since it will never be asked to sharpen."""
        if self._stage is None:
            return None
        if self.canvas.frame["stale"]:
            return with_banner(self._stage.picture.as_png())
        with self.canvas.hold_sync():
            live, self._is_stored = (self.canvas.frame, self.canvas.jpeg), True
            self.redraw(_STILL_DENSITY)
            png = self._stage.picture.as_png()
            (self.canvas.frame, self.canvas.jpeg), self._is_stored = live, False
        return with_banner(png)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, and a still of it for GitHub, nbval and a notebook not yet run."""
        png = None if is_on_colab() else self._still()  # Colab might show it in the widget's place
        still, metadata = png_bundle(png, repr(self)) if png else ({"text/plain": repr(self)}, {})
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {WIDGET_VIEW: view, **still}, metadata

    def _ipython_display_(self) -> None:
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)
        if is_in_an_editor():
            display({"text/html": stand_in(data.get("image/png"))}, raw=True)
