"""The controls that a widget declares.

A control describes the values that it allows. So a challenge's stored answer is held to the same
limits as the widget, and tests can try every widget without knowing it.
"""

from collections.abc import Sequence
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

    def sample(self, rng: np.random.RandomState) -> Any:
        """A random allowed value."""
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
        """The allowed value that is nearest to a click."""
        steps = round((min(max(value, self.low), self.high) - self.low) / self.step)
        return self.checked(self.low + steps * self.step)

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
            layout={"width": "360px"},
        )

    def sample(self, rng: np.random.RandomState) -> float:
        # The margin makes the two ends as likely as any other step.
        return self.nearest(rng.uniform(self.low - self.step / 2, self.high + self.step / 2))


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

    def sample(self, rng: np.random.RandomState) -> Any:
        return self.options[rng.randint(len(self.options))]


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

    def sample(self, rng: np.random.RandomState) -> bool:
        return bool(rng.randint(2))


class Compound(ipw.HBox, ipw.ValueWidget):
    """Several stock controls with one value."""

    value = traitlets.Any()


class Point(Control):
    """A place in the plane. Two sliders do for the keyboard what a click does for the mouse."""

    def __init__(
        self,
        label: str,
        start: tuple[float, float],
        x: tuple[float, float],
        y: tuple[float, float],
        step: float = 0.1,
    ) -> None:
        self.label, self.start = label, start
        self._sliders = (
            Slider(f"{label}, across", start[0], *x, step),
            Slider(f"{label}, up", start[1], *y, step),
        )

    def checked(self, value: Any) -> tuple[float, ...]:
        if not isinstance(value, tuple | list | np.ndarray) or len(value) != 2:
            raise ValueError(f"must be a pair of numbers, such as {self.start}")
        try:
            return tuple(s.checked(at) for s, at in zip(self._sliders, value, strict=True))
        except ValueError as error:
            raise ValueError(f"has a coordinate that {error}") from None

    def nearest(self, x: float, y: float) -> tuple[float, float]:
        """The allowed place that is nearest to a click."""
        return self._sliders[0].nearest(x), self._sliders[1].nearest(y)

    def build(self) -> ipw.ValueWidget:
        across, up = (slider.build() for slider in self._sliders)
        both = Compound([across, up], value=self.start, layout={"flex_flow": "row wrap"})

        def to_sliders(change: Any) -> None:
            across.value, up.value = change.new

        across.observe(lambda c: setattr(both, "value", (c.new, both.value[1])), "value")
        up.observe(lambda c: setattr(both, "value", (both.value[0], c.new)), "value")
        both.observe(to_sliders, "value")
        return both

    def sample(self, rng: np.random.RandomState) -> tuple[float, ...]:
        return tuple(slider.sample(rng) for slider in self._sliders)


@dataclass
class Numbers(Control):
    """Some of the numbers 0 to ``n`` - 1, in order and each once, such as the points picked so far.

    Typing them does for the keyboard what clicking on the points does for the mouse.
    """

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
        text = ipw.Text(
            description=self.label,
            placeholder="numbers, then Enter",
            continuous_update=False,
            style=_WHOLE_LABEL,
            layout={"width": "360px"},
        )
        problem = ipw.HTML()
        both = Compound([text, problem], layout={"flex_flow": "row wrap"})

        def from_text(change: Any) -> None:
            words = change.new.replace(",", " ").split()
            try:
                both.value = self.checked([int(w) if w.isdecimal() else w for w in words])
                problem.value = ""
            except ValueError as error:
                problem.value = as_html(f"This {error}.")

        text.observe(from_text, "value")
        both.observe(lambda c: setattr(text, "value", " ".join(map(str, c.new))), "value")
        both.value = self.start
        return both

    def sample(self, rng: np.random.RandomState) -> tuple[int, ...]:
        return self.checked(rng.permutation(self.n)[: rng.randint(self.most + 1)])
