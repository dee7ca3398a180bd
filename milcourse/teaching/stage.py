"""Fast redrawing: a backdrop is drawn once, and each frame is painted over a copy of it."""

import contextlib
from collections.abc import Iterator

from matplotlib.axes import Axes

from milcourse.plots.picture import Picture


class Stage:
    """Whatever ``picture`` holds now is the backdrop. Its layout and axis limits are frozen."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        picture.render()
        picture.set_layout_engine("none")
        for ax in picture.axes:
            ax.set_autoscale_on(False)
        self._pixels = picture.canvas.copy_from_bbox(picture.bbox)
        self._backdrop = {ax: set(ax.get_children()) for ax in picture.axes}

    @contextlib.contextmanager
    def frame(self) -> Iterator[None]:
        """Paint the artists that are added inside this block, then take them away again."""
        self.picture.canvas.restore_region(self._pixels)
        try:
            yield
        finally:
            for ax, backdrop in self._backdrop.items():
                added = [artist for artist in ax.get_children() if artist not in backdrop]
                for artist in sorted(added, key=lambda artist: artist.get_zorder()):
                    try:
                        ax.draw_artist(artist)
                    finally:
                        artist.remove()
                ax.containers.clear()
                ax.set_prop_cycle(None)  # or a default colour would change with every frame

    def locate(self, column: float, row: float) -> tuple[Axes, float, float] | None:
        """The Axes and the data coordinates under a pixel, counted from the top left."""
        place = (column, self.picture.bbox.height - row)
        for ax in self.picture.axes:
            if ax.bbox.contains(*place):
                x, y = ax.transData.inverted().transform(place)
                return ax, float(x), float(y)
        return None
