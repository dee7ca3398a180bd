"""The controls that a widget declares.

A control describes the values that it allows. So a challenge's stored answer is held to the same
limits as the widget, and tests can try every widget without knowing it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import ipywidgets as ipw
import numpy as np
import traitlets

from milcourse.teaching.messages import as_html

_WHOLE_LABEL = {"description_width": "initial"}


class Control:
    """``start`` is the value that a widget opens with, and that its reset goes back to."""

    label: str
    start: Any

    def checked(self, value: Any) -> Any:
        """The value in plain Python, or a ValueError whose text continues the control's name."""
        raise NotImplementedError

    def build(self) -> ipw.ValueWidget:
        """Stock ipywidgets, with a ``value`` to observe."""
        raise NotImplementedError


@dataclass
class Slider(Control):
    """A number from ``low`` to ``high``: a whole number, if ``step`` is one."""

    label: str
    start: float
    low: float
    high: float
    step: float = 1

    def checked(self, value: Any) -> float:
        whole = isinstance(self.step, int)
        if isinstance(value, Real) and not isinstance(value, bool):
            number = round(float(value), 9)  # a browser sends 0.30000000000000004
            steps = (number - self.low) / self.step
            if self.low <= number <= self.high and abs(steps - round(steps)) < 1e-6:
                return int(number) if whole else number
        raise ValueError(
            f"must be a number from {self.low:g} to {self.high:g}, in steps of {self.step:g}"
        )

    def nearest(self, value: float) -> float:
        """The allowed value that is nearest to a place in the picture."""
        steps = round((min(max(value, self.low), self.high) - self.low) / self.step)
        return self.checked(self.low + steps * self.step)

    def stepped(self, value: float, steps: int) -> float:
        return self.nearest(value + steps * self.step)

    def build(self) -> ipw.ValueWidget:
        decimals = len(f"{self.step:g}".partition(".")[2])
        return (ipw.IntSlider if isinstance(self.step, int) else ipw.FloatSlider)(
            self.start,
            min=self.low,
            max=self.high,
            step=self.step,
            description=self.label,
            readout_format=f".{decimals}f" if decimals else "d",
            style=_WHOLE_LABEL,
            layout={"width": f"{205 + 6 * len(self.label)}px"},
        )


@dataclass
class Choice(Control):
    """One of a few options, which are text or numbers."""

    label: str
    start: Any
    options: Sequence[Any]

    def checked(self, value: Any) -> Any:
        if not isinstance(value, str | Real) or value not in self.options:
            raise ValueError(f"must be one of {', '.join(map(repr, self.options))}")
        return self.options[self.options.index(value)]

    def build(self) -> ipw.ValueWidget:
        return ipw.Dropdown(
            options=self.options,
            value=self.start,
            description=self.label,
            style=_WHOLE_LABEL,
            layout={"width": "auto", "margin": "2px 20px 2px 2px"},
        )


@dataclass
class Switch(Control):
    """On or off."""

    label: str
    start: bool = False

    def checked(self, value: Any) -> bool:
        if not isinstance(value, bool | np.bool_):
            raise ValueError("must be True or False")
        return bool(value)

    def build(self) -> ipw.ValueWidget:
        layout = {"width": "auto", "margin": "2px 20px 2px 2px"}
        return ipw.Checkbox(self.start, description=self.label, indent=False, layout=layout)


class Compound(ipw.HBox, ipw.ValueWidget):
    """A value with any number of stock controls, or none."""

    value = traitlets.Any()

    def refresh(self) -> None:
        """Make the controls show the value, whatever has been typed in them."""


class Typed(Compound):
    """A value that is typed. ``read`` turns text into a value or a ValueError."""

    def __init__(
        self, control: Control, read: Callable[[str], Any], write: Callable[[Any], str], width: int
    ) -> None:
        text = ipw.Text(
            description=control.label,
            placeholder="or type, then Enter",
            continuous_update=False,
            style=_WHOLE_LABEL,
            layout={"width": f"{width + 7 * len(control.label)}px"},
        )
        super().__init__([text, ipw.HTML()], layout={"flex_flow": "row wrap"})
        self._read, self._write = read, write
        text.observe(self._from_text, "value")
        self.observe(lambda _: self.refresh(), "value")
        self.value = control.start

    def refresh(self) -> None:
        text, problem = self.children
        text.value, problem.value = self._write(self.value), ""

    def _from_text(self, change: Any) -> None:
        try:
            self.value, self.children[1].value = self._read(change.new), ""
        except ValueError as error:
            self.children[1].value = as_html(f"This {error}.")


class Point(Control):
    """A place in the plane. It has a handle in the picture, and no stock control."""

    def __init__(
        self,
        label: str,
        start: tuple[float, float],
        x: tuple[float, float],
        y: tuple[float, float],
        step: float = 0.1,
    ) -> None:
        self.label, self.start = label, start
        self.sliders = Slider(label, start[0], *x, step), Slider(label, start[1], *y, step)

    def checked(self, value: Any) -> tuple[float, ...]:
        if not isinstance(value, tuple | list | np.ndarray) or len(value) != 2:
            raise ValueError(f"must be a pair of numbers, such as {self.start}")
        try:
            return tuple(s.checked(at) for s, at in zip(self.sliders, value, strict=True))
        except ValueError as error:
            raise ValueError(f"has a coordinate that {error}") from None

    def nearest(self, x: float, y: float) -> tuple[float, float]:
        """The allowed place that is nearest to a place in the picture."""
        return self.sliders[0].nearest(x), self.sliders[1].nearest(y)

    def stepped(self, at: tuple[float, float], across: int, up: int) -> tuple[float, float]:
        return self.sliders[0].stepped(at[0], across), self.sliders[1].stepped(at[1], up)

    def build(self) -> ipw.ValueWidget:
        return Compound(value=self.start, layout={"display": "none"})


@dataclass
class Numbers(Control):
    """Some of the numbers 0 to ``n`` - 1, in order and each once, such as the points picked."""

    label: str
    start: tuple[int, ...]
    n: int
    most: int

    def checked(self, value: Any) -> tuple[int, ...]:
        if (
            isinstance(value, tuple | list | np.ndarray)
            and all(isinstance(at, Integral) and 0 <= int(at) < self.n for at in value)
            and len(set(value)) == len(value) <= self.most
        ):
            return tuple(map(int, value))
        raise ValueError(f"must be at most {self.most} different numbers from 0 to {self.n - 1}")

    def toggled(self, value: tuple[int, ...], number: int) -> tuple[int, ...]:
        """``value`` after a click on ``number``. When it is full, the oldest makes way."""
        if number in value:
            return tuple(other for other in value if other != number)
        return (*value, int(number))[-self.most :]

    def build(self) -> ipw.ValueWidget:
        def read(text: str) -> tuple[int, ...]:
            words = text.replace(",", " ").split()
            return self.checked([int(word) if word.isdecimal() else word for word in words])

        width = 160 if self.most <= 6 else 260
        return Typed(self, read, lambda value: " ".join(map(str, value)), width)
