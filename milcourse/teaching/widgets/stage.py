"""Fast redrawing: what stays the same is drawn once, and each frame is painted over a copy."""

import contextlib
from collections.abc import Callable, Collection, Hashable, Iterator
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes

from milcourse.plots.picture import SHOWN_PIXELS, WIDTH_INCHES, Picture
from milcourse.teaching.widgets.handles import Handle

# At a density of 1, a frame needs no scaling on an ordinary screen. That keeps a drag quick.
_DPI = SHOWN_PIXELS / WIDTH_INCHES


class Stage:
    """Whatever ``picture`` holds now is the backdrop. Its layout and axis limits are frozen.

    Places on the stage are pixels from the top left, at a ``density`` of 1.
    """

    def __init__(self, picture: Picture) -> None:
        self.picture, self.density = picture, 1.0
        picture.set_dpi(_DPI)
        picture.render()
        picture.set_layout_engine("none")
        for ax in picture.axes:
            ax.set_autoscale_on(False)
        self.size = picture.canvas.get_width_height()
        self._backdrop = {ax: set(ax.get_children()) for ax in picture.axes}
        self._bare = {self.density: self._pixels()}
        self._scenes: dict[float, tuple[Hashable, Any]] = {}

    def set_scene(self, density: float, key: Hashable, paint: Callable[[], None]) -> None:
        """Go back to the backdrop, with what ``paint`` adds. That is kept until ``key`` changes."""
        self.density = density
        self.picture.set_dpi(_DPI * density)
        if density not in self._bare:
            self.picture.canvas.draw()
            self._bare = {1: self._bare[1], density: self._pixels()}
            self._scenes.clear()
        if density not in self._scenes or self._scenes[density][0] != key:
            self.picture.canvas.restore_region(self._bare[density])
            with self.painting():
                paint()
            self._scenes[density] = key, self._pixels()
        self.picture.canvas.restore_region(self._scenes[density][1])

    @contextlib.contextmanager
    def painting(self) -> Iterator[None]:
        """Paint the artists that are added inside this block, then take them away again."""
        try:
            yield
        finally:
            with rc_context({"text.hinting": "no_hinting"}):  # hinting is a third of text's cost
                for ax in self._backdrop:
                    self._paint_added(ax)

    def _paint_added(self, ax: Axes) -> None:
        added = [artist for artist in ax.get_children() if artist not in self._backdrop[ax]]
        for artist in sorted(added, key=lambda artist: artist.get_zorder()):
            try:
                ax.draw_artist(artist)
            finally:
                artist.remove()
        ax.containers.clear()
        ax.set_prop_cycle(None)  # or a default colour would change with every frame

    def in_data(self, ax: Axes, x: float, y: float) -> tuple[float, float]:
        """A place on the stage, in the coordinates of ``ax``."""
        across, up = ax.transData.inverted().transform(self._on_canvas(x, y))
        return float(across), float(up)

    def axes_at(self, x: float, y: float) -> Axes | None:
        return next(
            (ax for ax in self.picture.axes if ax.bbox.contains(*self._on_canvas(x, y))), None
        )

    def describe(self, handles: Collection[Handle]) -> list[dict[str, Any]]:
        """Each handle as the browser needs it."""
        described = {}
        for ax in {handle.ax for handle in handles}:
            own = [handle for handle in handles if handle.ax is ax]
            places = self._on_stage(ax.transData.transform([handle.at for handle in own]))
            (left, bottom), (right, top) = self._on_stage(ax.bbox.get_points())
            scale = (right - left) / ax.viewLim.width
            for handle, (x, y) in zip(own, places, strict=True):
                facts: dict[str, Any] = {
                    "name": handle.name,
                    "about": handle.about,
                    "shape": handle.shape,
                }
                facts |= {"presses": handle.press is not None, "x": x, "y": y}
                if handle.shape != "spot":
                    facts |= {
                        "box": [left, top, right, bottom],
                        "radius": scale * handle.radius,
                        "removes": handle.removes,
                    }
                described[handle.name] = facts
        return [described[handle.name] for handle in handles]

    def _pixels(self) -> Any:
        return self.picture.canvas.copy_from_bbox(self.picture.bbox)

    def _on_canvas(self, x: float, y: float) -> tuple[float, float]:
        return x * self.density, (self.size[1] - y) * self.density

    def _on_stage(self, places: Any) -> list[list[float]]:
        across, up = np.transpose(places) / self.density
        return np.column_stack([across, self.size[1] - up]).round(2).tolist()
