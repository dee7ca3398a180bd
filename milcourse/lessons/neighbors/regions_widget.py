"""The decision regions of k-NN: an island to keep, and wrong labels to ignore."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import ipywidgets as ipw
import numpy as np
from matplotlib.axes import Axes
from sklearn.neighbors import KNeighborsClassifier

from milcourse._wording import counted
from milcourse.bags import Floats, Indices
from milcourse.plots.marks import RING_KEY, circle, labeled_points, note, plane, points, rings
from milcourse.plots.picture import Picture
from milcourse.plots.regions import draw_regions
from milcourse.plots.style import INK, NEGATIVE, POSITIVE
from milcourse.teaching import Challenge, Handle, Point, Prediction, Slider, State, Verdict, Widget
from milcourse.teaching.widgets.controls import Control, Typed
from milcourse.teaching.widgets.goal import beside

Place = tuple[float, ...]

_LIMITS = (0, 10), (0, 5)
_CENTER, _RADIUS = np.array([2.2, 3.2]), 0.8
_ON_ISLAND = np.array([[1.83, 3.52], [2.41, 3.67], [1.94, 2.83]])
_WRONG = np.array([[4.93, 1.31], [5.42, 1.53], [5.24, 0.96], [5.57, 4.12]])
_ENOUGH = 0.9
_ADD_BUTTON = 0.25, 4.75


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

    def build(self) -> ipw.ValueWidget:
        def read(text: str) -> tuple[Place, ...]:
            numbers = [float(word) for word in re.findall(r"-?\d*\.?\d+", text)]
            return self.checked([numbers[at:][:2] for at in range(0, len(numbers), 2)])

        return Typed(self, read, lambda value: " ".join(map(str, value)), 180)


def _examples() -> tuple[Floats, Indices]:
    """A shaken grid with triangles to the right, then the island and the wrong labels."""
    across, up = np.meshgrid(np.linspace(0.5, 9.5, 10), np.linspace(0.5, 4.5, 4))
    grid = np.column_stack([across.ravel(), up.ravel()])
    grid += np.random.RandomState(0).uniform(-0.25, 0.25, grid.shape)
    grid = grid[np.linalg.norm(grid - _CENTER, axis=1) > _RADIUS + 0.3]
    X = np.vstack([grid, _ON_ISLAND, _WRONG])
    return X, np.concatenate([grid[:, 0] > 8, np.ones(len(X) - len(grid))]).astype(int)


_X, _Y = _examples()
_SQUARE = np.mgrid[-1:1:20j, -1:1:20j].reshape(2, -1).T
_ISLAND = _CENTER + _RADIUS * _SQUARE[np.linalg.norm(_SQUARE, axis=1) <= 1]
_ADDED = Places("new triangles", Point("a triangle", (9.0, 2.5), *_LIMITS), most=2)


@lru_cache(maxsize=8)
def _fitted(k: int, added: tuple[Place, ...]) -> KNeighborsClassifier:
    return KNeighborsClassifier(k).fit(np.vstack([_X, *added]), [*_Y, *[1] * len(added)])


@lru_cache(maxsize=8)
def _outcome(model: KNeighborsClassifier) -> tuple[int, float]:
    """How many wrong labels are believed, and what share of the island is called a triangle."""
    believed, island = np.split(model.predict(np.vstack([_WRONG, _ISLAND])), [len(_WRONG)])
    return int(believed.sum()), float(island.mean())


class Regions(Widget):
    prediction = Prediction(
        "You raise k step by step. Which loses the vote first: the group of three wrong labels, or "
        "the island?",
        ("the wrong labels", "the island", "both at the same k"),
        "both at the same k",
        "Each has three triangles, and k-NN cannot know which three are right.",
    )
    controls = {"k": Slider("k", 1, 1, len(_X), 2), "added": _ADDED}
    height = 3.9

    def backdrop(self, picture: Picture) -> None:
        self.ax = picture.panel()
        plane(self.ax, *_LIMITS)
        self.invite(self.ax, "Click to add a triangle. Drag it, or click it to remove it")
        labeled_points(self.ax, _X, _Y, 8)
        button = {"boxstyle": "circle,pad=0.1", "fc": "white"}
        note(self.ax, _ADD_BUTTON, "+", fontsize=13, bbox=button)
        rings(self.ax, _WRONG)
        circle(self.ax, _CENTER, _RADIUS, INK, linestyle="--")
        note(self.ax, _CENTER - np.array([0, _RADIUS]), "island", (0, -8), fontsize=10)
        entries = {"disc": NEGATIVE, "triangle": POSITIVE, "wrong label": RING_KEY}
        picture.add_legend({**entries, "your triangle": {**POSITIVE, "markeredgecolor": INK}})

    def draw(self, state: State) -> str:
        self._model = model = _fitted(state.k, state.added)
        draw_regions(self.ax, model.predict, *_LIMITS, resolution=44)
        points(self.ax, state.added, POSITIVE, 10, markeredgecolor=INK, markeredgewidth=1.2)
        believed, island = _outcome(model)
        share = beside(100 * island, 100 * _ENOUGH, decimals=0)
        return (
            f"With k = {state.k}, k-NN copies {believed} of the {len(_WRONG)} wrong labels, "
            f"and predicts a triangle on {share}% of the island."
        )

    def handles(self, state: State) -> Iterator[Handle]:
        for at, place in enumerate(state.added):
            yield Handle(
                f"your triangle {at + 1}",
                self.ax,
                place,
                f"at {place}. A click or Delete removes it",
                "point",
                drag=partial(self._drag, at),
                nudge=partial(self._nudge, at),
                press=partial(self._replace, at),
                removes=True,
            )
        add = partial(self._add, (3.5 + 0.5 * len(state.added), 2.5))
        yield Handle("add a triangle", self.ax, _ADD_BUTTON, press=add)
        for row, share in enumerate(self._model.predict_proba(_X)[:, 1]):
            about = f"here the triangles have {share * state.k:.0f} of {counted(state.k, 'vote')}"
            yield Handle(f"example {row}", self.ax, _X[row], about)

    def _add(self, place: Place) -> None:
        """The oldest makes way."""
        self.move(added=(*self.state.added, place)[-_ADDED.most :])

    def _drag(self, at: int, x: float, y: float) -> None:
        self._replace(at, _ADDED.point.nearest(x, y))

    def _nudge(self, at: int, across: int, up: int) -> None:
        self._replace(at, _ADDED.point.stepped(self.state.added[at], across, up))

    def _replace(self, at: int, *places: Place) -> None:
        added = self.state.added
        self.move(added=(*added[:at], *places, *added[at + 1 :]))

    def click(self, ax: Axes, x: float, y: float) -> None:
        self._add(_ADDED.point.nearest(x, y))


def _judge(k: int, added: tuple[Place, ...]) -> Verdict:
    believed, island = _outcome(_fitted(k, added))
    if believed:
        return Verdict(False, "At a point with a wrong label, k-NN still predicts that label.")
    if island < _ENOUGH:
        return Verdict(
            False, "The wrong labels lose the vote, but so does some or all of the island."
        )
    return Verdict(True, "The island now has more votes than the group of wrong labels.")


island = Challenge(
    "neighbors.island",
    "ignore the noise, keep the island",
    goal=f"Make the map blue at all four rings, and keep at least {_ENOUGH:.0%} of the "
    f"island orange. You may choose k, and add up to {_ADDED.most} triangles.",
    widget=Regions,
    judge=_judge,
    hints=[
        "Three wrong labels lie together. How large must k be for three to lose the vote?",
        "The island has three triangles too, so it loses the vote at the same k.",
        "Take the smallest k at which the three wrong labels lose. Then add a triangle in the part "
        "of the island that has none.",
    ],
)
