"""Flip bag labels, and watch the landscapes of Diverse Density and of P*."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from milcourse import instance_bag_distances, log_diverse_density, threshold_sweep
from milcourse.bags import Floats, Indices
from milcourse.datasets import make_toy_bags
from milcourse.lessons.practice.exercises import log_density as density_exercise
from milcourse.plots.marks import circle, labeled_points, plane, points, rings
from milcourse.plots.picture import Picture
from milcourse.plots.style import INK, NEGATIVE, POSITIVE, PURPLE, QUERY, stroke
from milcourse.teaching import Challenge, Handle, Numbers, Point, Prediction, State, Verdict, Widget
from milcourse.teaching.widgets.goal import beside

_N_BAGS, _SIGMA = 20, 0.1
_SPOT, _RING = (0.74, 0.26), 0.2
_FAR = 0.6  # the top of the lower panel
_SIDE = 51
_GRID = np.stack(np.meshgrid(*2 * [np.arange(_SIDE) / (_SIDE - 1)]), axis=-1).reshape(-1, 2)
_FROM_SPOT = np.hypot(*(_GRID - _SPOT).T).round(9)
# Nearest to the spot first, so that a tie for the peak goes to the spot.
_OUTWARDS = np.argsort(_FROM_SPOT, kind="stable")
_INSIDE, _OUTSIDE = np.split(_OUTWARDS, [np.sum(_FROM_SPOT <= _RING)])

_FLIPPED = Numbers("flipped bags", (), _N_BAGS, most=6)
_PROBE = Point("probe", _SPOT, (0, 1), (0, 1), 1 / (_SIDE - 1))
_RIVAL = {"color": INK, "marker": "X"}
_PROBE_MARK = {"color": PURPLE, "marker": "s", "fillstyle": "none", "markeredgecolor": PURPLE}
_MAP: dict[str, Any] = {"cmap": "Greens", "origin": "lower", "extent": (-0.01, 1.01) * 2}
_DENSITY_SHADES = {**_MAP, "vmin": -60, "vmax": 0}
_PRECISION_SHADES = {**_MAP, "vmin": 10, "vmax": _N_BAGS}


@cache
def _bags_and_labels() -> tuple[Floats, Indices]:
    """Picked so that no single flip moves either peak, and P* leads by five bags."""
    data = make_toy_bags(_N_BAGS, 6, center=_SPOT, radius=0.04, random_state=11566)
    bags, corner = np.array(data.bags), np.array([0, 1])
    remote = np.flatnonzero(data.y == 0)[[2, 7]]
    bags[remote] = corner + 0.55 * (bags[remote] - corner)
    return bags, data.y


@cache
def _bag_terms() -> tuple[Floats, Floats]:
    """Each bag's distance from each grid point, and its part of log DD under either label."""
    bags = _bags_and_labels()[0]
    parts = [[log_diverse_density(_GRID, [bag], [y], 1 / _SIGMA) for y in (0, 1)] for bag in bags]
    return instance_bag_distances(_GRID, bags), np.array(parts)


class _Landscape(NamedTuple):
    """A height at each grid point, and the highest points inside the ring and outside it."""

    heights: Floats
    spot: int
    rival: int

    @classmethod
    def of(cls, heights: Floats) -> "_Landscape":
        spot, rival = (int(part[heights[part].argmax()]) for part in (_INSIDE, _OUTSIDE))
        return cls(heights, spot, rival)

    @property
    def lead(self) -> float:
        return self.heights[self.spot] - self.heights[self.rival]

    def describe(self, decimals: int) -> str:
        spot, rival = self.heights[[self.spot, self.rival]]
        inside = beside(spot, rival, decimals=decimals)
        outside = beside(rival, spot, decimals=decimals)
        return f"{inside} inside the ring and {outside} outside"


def _labels(flipped: tuple[int, ...]) -> Indices:
    return _bags_and_labels()[1] ^ np.isin(np.arange(_N_BAGS), flipped)


@lru_cache(maxsize=8)
def _landscapes(flipped: tuple[int, ...]) -> tuple[_Landscape, _Landscape]:
    """log DD, and P* as a number of bags."""
    y, (distances, parts) = _labels(flipped), _bag_terms()
    right = np.round(_N_BAGS * threshold_sweep(distances, y).precision)
    return _Landscape.of(parts[np.arange(_N_BAGS), y].sum(axis=0)), _Landscape.of(right)


class FlipLabels(Widget):
    prediction = Prediction(
        "There are 190 ways to flip two of these 20 labels. How many of them move the peak of log"
        " DD out of the ring?",
        ("none", "one", "about 20", "about 100"),
        "one",
        "One bag can lower log DD by any amount, but only if it is very far away. A negative "
        "bag that you label positive lowers it by about d²/σ², so look for the largest d.",
    )
    controls = {"flipped": _FLIPPED, "probe": _PROBE}
    scenery_controls = ("flipped",)
    height = 4.9

    def __init__(self, log_density: Callable[..., Any] | None = None) -> None:
        # The goal does not rest on this function, and `_at_probe` allows for its rounding.
        super().__init__(log_density or density_exercise.reference)

    def backdrop(self, picture: Picture) -> None:
        *self.maps, self.strip = picture.mosaic("AB;CC", height_ratios=[1.9, 1])
        titles = "log DD, relative to its peak", "P*: bags right, out of 20"
        shades = _DENSITY_SHADES, _PRECISION_SHADES
        for ax, title, shading in zip(self.maps, titles, shades, strict=True):
            picture.colorbar(ax.imshow([[np.nan]], **shading)).ax.tick_params(labelsize=9)
            plane(ax, title=title)
            ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        self.strip.set(xlim=(-0.6, _N_BAGS - 0.4), ylim=(-0.05, _FAR + 0.05))
        self.strip.set_xticks(range(_N_BAGS))
        self.strip.set_yticks([0, _FAR / 2, _FAR], ["0", f"{_FAR / 2}", f"≥ {_FAR}"])
        self.strip.set(xlabel="bag", ylabel="d(probe, B)")
        self.invite(self.strip, "Click a bag to flip its label")
        self.strip.grid(axis="x", alpha=0.3)
        marks = {"peak": QUERY, "best outside": _RIVAL, "probe": _PROBE_MARK}
        threshold = {"probe's best θ": stroke(PURPLE, "--")}
        picture.add_legend(
            {**marks, "positive": POSITIVE, "negative": NEGATIVE, **threshold}, columns=3
        )

    def scenery(self, state: State) -> None:
        density, precision = _landscapes(state.flipped)
        below_peak = density.heights - density.heights.max()
        self._draw_map(self.maps[0], density, below_peak, _DENSITY_SHADES)
        self._draw_map(self.maps[1], precision, precision.heights, _PRECISION_SHADES)

    def draw(self, state: State) -> str:
        density, precision = _landscapes(state.flipped)
        for ax in self.maps:
            points(ax, state.probe, _PROBE_MARK, 14, markeredgewidth=2)
        bags, y = _bags_and_labels()[0], _labels(state.flipped)
        distances = instance_bag_distances([state.probe], bags)
        (share,), (threshold,) = threshold_sweep(distances, y)
        places = np.column_stack([np.arange(_N_BAGS), np.minimum(distances[0], _FAR)])
        self._bags = list(zip(places, distances[0], y, strict=True))
        self.strip.axhline(min(threshold, _FAR), color=PURPLE, linestyle="--", linewidth=1.2)
        labeled_points(self.strip, places, y, 8)
        rings(self.strip, places[list(state.flipped)])
        return (
            f"The best log DD is {density.describe(1)}. The best P* is {precision.describe(0)}. "
            f"At the probe, log DD is {self._at_probe(state.probe, y)} and P* is "
            f"{_N_BAGS * share:.0f}."
        )

    def _at_probe(self, probe: tuple[float, float], y: Indices) -> str:
        """Far from a positive bag, a right answer to the exercise may well round DD to 0."""
        bags = _bags_and_labels()[0]
        with contextlib.suppress(ValueError):  # from math.log(0)
            here = self.function(np.array(probe), list(bags), y, _SIGMA)
            if np.isfinite(here):
                return f"{here:.1f}"
        here = log_diverse_density([probe], bags, y, 1 / _SIGMA)[0]
        return f"{here:.1f} (too small for your function)"

    @staticmethod
    def _draw_map(ax: Axes, landscape: _Landscape, shown: Floats, shades: dict[str, Any]) -> None:
        ax.imshow(shown.reshape(_SIDE, _SIDE), interpolation="nearest", **shades)
        circle(ax, _SPOT, _RING, INK, linewidth=1, zorder=2)
        if landscape.lead >= 0:
            points(ax, _GRID[landscape.rival], _RIVAL, 9, clip_on=False)
        peak = landscape.spot if landscape.lead >= 0 else landscape.rival
        points(ax, _GRID[peak], QUERY, 14, clip_on=False)

    def handles(self, state: State) -> Iterator[Handle]:
        for ax, name in zip(self.maps, ("log DD", "P*"), strict=True):
            probe = self.point("probe", ax)
            yield replace(probe, name=f"the probe on {name}", drag=partial(self.click, ax))
        for bag, (place, distance, label) in enumerate(self._bags):
            about = f"labelled {'positive' if label else 'negative'}, {distance:.2f} from the probe"
            press = partial(self.move, flipped=_FLIPPED.toggled(state.flipped, bag))
            yield Handle(f"bag {bag}", self.strip, place, about, press=press)

    def click(self, ax: Axes, x: float, y: float) -> None:
        if ax is self.strip:
            bag = min(max(round(x), 0), _N_BAGS - 1)
            self.move(flipped=_FLIPPED.toggled(self.state.flipped, bag))
        elif ax in self.maps:
            # P* changes from cell to cell, so the probe snaps to the cross.
            rival = _GRID[_landscapes(self.state.flipped)[self.maps.index(ax)].rival]
            on_cross = np.hypot(*(rival - (x, y))) < 0.04
            self.move(probe=_PROBE.nearest(*(rival if on_cross else (x, y))))


class FlipMoreLabels(FlipLabels):
    prediction = Prediction(
        "You flip six of the 20 labels at random. Which peak leaves the ring more often?",
        ("that of log DD", "that of P*", "neither ever does"),
        "that of P*",
        "On these bags it is P*, about 3 times in 10, against 2 in 10 for log DD. The "
        "guarantee for P* covers only a few flips, and six is too many.",
    )


def _judge_product(flipped: tuple[int, ...]) -> Verdict:
    density, precision = _landscapes(flipped)
    if len(flipped) > 2:
        return Verdict(False, f"That is {len(flipped)} flips, and you may use two.")
    if density.lead >= 0 or precision.lead <= 0:
        lead = beside(density.lead, 0, decimals=1)
        return Verdict(False, f"Inside the ring, log DD still leads by {lead}.")
    return Verdict(True, "Two distant bags had more effect on log DD than the other 18 together.")


def _judge_sum(flipped: tuple[int, ...]) -> Verdict:
    lead = _landscapes(flipped)[1].lead
    if len(flipped) > 3:
        return Verdict(False, f"That is {len(flipped)} flips, and you may use three.")
    if lead >= 0:
        return Verdict(False, f"Inside the ring, P* has a lead of {lead:.0f}. Get it below 0.")
    return Verdict(True, "Each flip lowered P* at the true spot, and raised it at a point outside.")


fool_product = Challenge(
    "practice.fool_product",
    "fool the product",
    goal="Flip at most two labels, so that the peak of the diverse density leaves the ring while "
    "the peak of P* stays inside it.",
    widget=FlipLabels,
    judge=_judge_product,
    hints=[
        "Leave the probe on the true spot. The lower panel shows how far each bag is from it.",
        "A bag that is labelled positive lowers log DD at the true spot by about d²/σ². Which"
        " bags have the largest d?",
    ],
)

fool_sum = Challenge(
    "practice.fool_sum",
    "fool the sum",
    goal="Flip at most three labels, so that some point outside the ring has a higher P* than "
    "every point inside it.",
    widget=FlipMoreLabels,
    judge=_judge_sum,
    hints=[
        "The true spot leads by five bags. So every flip must lower P* at the spot, and also "
        "raise P* at one point outside the ring.",
        "Drag the probe onto the cross in the map of P*, which marks the best point outside "
        "the ring.",
        "Flip bags that this point gets wrong: triangles above the dashed line, or discs on "
        "or below it. If a flip does not reduce the lead by two, undo it and try another.",
    ],
)
