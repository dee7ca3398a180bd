"""A control that holds the points which a student has added."""

import math
import re
from dataclasses import dataclass
from typing import Any

import ipywidgets as ipw
import numpy as np

from milcourse.teaching import Control, Point
from milcourse.teaching.widgets.controls import Typed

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
        def read(text: str) -> tuple[Place, ...]:
            numbers = [float(word) for word in re.findall(r"-?\d*\.?\d+", text)]
            return self.checked([numbers[at:][:2] for at in range(0, len(numbers), 2)])

        return Typed(self, read, lambda value: " ".join(map(str, value)), 180)

    def sample(self, rng: np.random.RandomState) -> tuple[Place, ...]:
        return tuple(self.point.sample(rng) for _ in range(rng.randint(self.most + 1)))
