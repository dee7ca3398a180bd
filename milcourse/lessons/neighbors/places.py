"""A control that holds the points which a student has added."""

import math
import re
from dataclasses import dataclass
from typing import Any

import ipywidgets as ipw
import numpy as np

from milcourse.teaching import Control, Point
from milcourse.teaching.controls import Compound
from milcourse.teaching.messages import as_html

Place = tuple[float, ...]

_CLICK_REACH = 0.15


@dataclass
class Places(Control):
    """Up to ``most`` places that ``point`` allows. Typing them does what clicking does."""

    label: str
    point: Point
    most: int
    start: tuple[Place, ...] = ()

    def checked(self, value: Any) -> tuple[Place, ...]:
        if not isinstance(value, tuple | list) or len(value) > self.most:
            raise ValueError(f"must be at most {self.most} pairs, such as ({self.point.start},)")
        return tuple(self.point.checked(place) for place in value)

    def toggled(self, value: tuple[Place, ...], x: float, y: float) -> tuple[Place, ...]:
        """``value`` after a click, which removes a place or adds one. The oldest makes way."""
        kept = tuple(place for place in value if math.dist(place, (x, y)) > _CLICK_REACH)
        return kept if kept != value else (*value, self.point.nearest(x, y))[-self.most :]

    def build(self) -> ipw.ValueWidget:
        text = ipw.Text(
            description=self.label,
            placeholder="click, or type (x, y) and Enter",
            continuous_update=False,
            style={"description_width": "initial"},
            layout={"width": "360px"},
        )
        problem = ipw.HTML()
        both = Compound([text, problem], value=self.start, layout={"flex_flow": "row wrap"})

        def from_text(change: Any) -> None:
            numbers = [float(word) for word in re.findall(r"-?\d*\.?\d+", change.new)]
            try:
                both.value = self.checked([numbers[at:][:2] for at in range(0, len(numbers), 2)])
                problem.value = ""
            except ValueError as error:
                problem.value = as_html(f"This {error}.")

        text.observe(from_text, "value")
        both.observe(lambda c: setattr(text, "value", " ".join(map(str, c.new))), "value")
        return both

    def sample(self, rng: np.random.RandomState) -> tuple[Place, ...]:
        return tuple(self.point.sample(rng) for _ in range(rng.randint(self.most + 1)))
