"""What a widget leaves in its notebook, for when no kernel is there to run it."""

import io
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont

from milcourse.plots.picture import SHOWN_PIXELS

HOW_TO_WAKE = "This is a stored picture. To wake the widget, choose Run → Run All Cells."
_STAND_IN_CLASS = "milcourse-asleep"

BANNER_PIXELS = 30
_FONT = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")

# In a trusted notebook JupyterLab never falls back on an output's picture: it prints "model not
# found". So a second output holds the picture, and these rules show whichever of the two works.
# They have no `*` and no `:is`: with those, Chromium restyles the whole notebook in every frame.
_LIVE = ".milcourse-widget:not(.jupyter-widgets-disconnected)"
_SHUT_DOWN = '.jp-NotebookPanel:has(.jp-Notebook-ExecutionIndicator[data-status="unknown"])'
_OUTPUT = ".jp-OutputArea-child"
_RULES = "".join(
    f"{asleep}:has(+ {_OUTPUT} .{_STAND_IN_CLASS}) {{ display: none }}\n"
    f"{asleep} + {_OUTPUT} .{_STAND_IN_CLASS} {{ display: block !important }}\n"
    for asleep in (f"{_OUTPUT}:not(:has({_LIVE}))", f"{_SHUT_DOWN} {_OUTPUT}")
)
_STYLE = f"<style>{_RULES}</style>"


def with_banner(png: bytes) -> bytes:
    """The picture, above a line that says how to wake it."""
    picture = Image.open(io.BytesIO(png))
    still = Image.new("RGB", (picture.width, picture.height + BANNER_PIXELS), "#EEEEEE")
    still.paste(picture)
    middle = picture.width / 2, picture.height + BANNER_PIXELS / 2
    ImageDraw.Draw(still).text(middle, HOW_TO_WAKE, "#222222", ImageFont.truetype(_FONT, 16), "mm")
    still.save(file := io.BytesIO(), "png", compress_level=1)
    return file.getvalue()


def stand_in(encoded_png: str | None) -> str:
    """HTML that stays hidden unless the output above it is a widget whose kernel has gone."""
    content = HOW_TO_WAKE
    if encoded_png:
        source = f"data:image/png;base64,{encoded_png}"
        content = f'<img src="{source}" width="{SHOWN_PIXELS}" alt="{HOW_TO_WAKE}">'
    return f'{_STYLE}<div class="{_STAND_IN_CLASS}" style="display:none">{content}</div>'
