"""A figure that shows itself in a notebook, without pyplot or any global setting."""

import base64
import io
from collections.abc import Mapping
from typing import Any, Self

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from PIL import Image

from milcourse.plots.fonts import cover_every_script

WIDTH_INCHES = 7.0
DPI = 130
# Shown a little smaller than drawn, which keeps it sharp. Text comes out as large as the prose.
SHOWN_PIXELS = 770


class Picture(Figure):
    """A figure of the course's width, on white so that it also reads in the dark theme.

    ``description`` says what it shows. That is its text form, which nbval compares.
    """

    canvas: FigureCanvasAgg

    def __init__(self, description: str = "", *, height: float = 3.2) -> None:
        layout = ConstrainedLayoutEngine(h_pad=0.07, w_pad=0.07)
        super().__init__((WIDTH_INCHES, height), DPI, facecolor="white", layout=layout)
        FigureCanvasAgg(self)
        self.description = description

    def describe(self, fact: str, separator: str = "; ") -> None:
        """Add a fact to the description, so that nbval checks it."""
        self.description += (separator if self.description else "") + fact

    def panels(self, columns: int = 1, rows: int = 1, **options: Any) -> list[Axes]:
        """A grid of Axes, row by row. ``options`` go to `Figure.subplots`."""
        grid = self.subplots(rows, columns, squeeze=False, subplot_kw=_AS_PANELS, **options)
        return list(grid.flat)

    def mosaic(self, layout: str, **options: Any) -> list[Axes]:
        """Axes of unequal sizes, in the order of their letters: "AB;AC" has a tall one at left."""
        panels = self.subplot_mosaic(layout, subplot_kw=_AS_PANELS, **options)
        return [panels[letter] for letter in sorted(panels)]

    def panel(self) -> Axes:
        """One Axes that fills the picture."""
        return self.panels()[0]

    def add_legend(
        self, entries: Mapping[str, Mapping[str, Any]], columns: int = 0, *, patches: bool = False
    ) -> Self:
        """A legend below all panels, where it hides nothing.

        Each entry maps a name to the style of a line, or with ``patches`` to the style of a bar.
        """
        handles = [
            Patch(facecolor=style["color"], hatch=style.get("hatch"), edgecolor="white")
            if patches
            else Line2D([], [], **{"linestyle": "none", "markersize": 7, **style})
            for style in entries.values()
        ]
        self.legend(
            handles,
            list(entries),
            loc="outside lower center",
            ncols=columns or len(entries),
            frameon=False,
            fontsize=9,
        )
        return self

    def render(self) -> None:
        """Lay the picture out and draw it."""
        cover_every_script(self)
        layout = self.get_layout_engine()
        has_equal_scales = any(ax.get_aspect() != "auto" for ax in self.axes)
        if layout and has_equal_scales:
            layout.execute(self)  # such panels need a second pass to settle
        self.canvas.draw()

    def as_png(self) -> bytes:
        """The canvas as it is now, to store in a notebook."""
        return self._encoded("png", compress_level=1)

    def as_jpeg(self, *, draft: bool = False) -> bytes:
        """The same for a live widget: several times as quick, and fine enough to look alike."""
        if draft:
            return self._encoded("jpeg", quality=70)
        return self._encoded("jpeg", quality=92, subsampling=0)

    def _encoded(self, kind: str, **options: int) -> bytes:
        pixels = Image.frombuffer("RGBA", self.canvas.get_width_height(), self.canvas.buffer_rgba())  # type: ignore[arg-type]
        file = io.BytesIO()
        pixels.convert("RGB").save(file, kind, **options)
        return file.getvalue()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        self.render()
        return png_bundle(self.as_png(), f"Figure: {self.description}")


class _Panel(Axes):
    """Axes with two spines, and with text of the course's sizes."""

    def __init__(self, *place: Any, **options: Any) -> None:
        super().__init__(*place, **options)
        self.spines[["top", "right"]].set_visible(False)
        self.tick_params(labelsize=9)

    def set_title(self, label: str, *more: Any, **options: Any) -> Any:
        return super().set_title(label, *more, **{"fontsize": 10, **options})


_AS_PANELS = {"axes_class": _Panel}


def png_bundle(png: bytes, text: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """Jupyter's display data and metadata for a picture with its text form."""
    data = {"image/png": base64.b64encode(png).decode("ascii"), "text/plain": text}
    return data, {"image/png": {"width": SHOWN_PIXELS}}
