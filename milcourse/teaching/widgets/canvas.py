"""The picture with its handles and its result. ``canvas.js`` is the browser's half."""

from base64 import b64encode
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from milcourse.teaching.widgets.handles import Handle
from milcourse.teaching.widgets.stage import Stage

_BLANK: dict[str, Any] = {
    "image": None,
    "handles": [],
    "status": "",
    "line": "",
    "won": False,
    "stale": False,
}


class Canvas(anywidget.AnyWidget):
    """``frame`` is all that is shown, so its parts always agree, and a reload finds it again.

    ``answer`` is given each message from the browser, which sends no other until it has returned.
    """

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    frame = traitlets.Dict(_BLANK).tag(sync=True)

    def __init__(self, answer: Callable[[dict[str, Any]], None]) -> None:
        super().__init__()
        self.handles: dict[str, Handle] = {}
        self.jpeg = b""
        self.is_dragged = False

        def receive(_: Any, message: dict[str, Any], buffers: Any) -> None:
            self.is_dragged = message.get("type") == "drag"
            try:
                answer(message)
            finally:
                self.is_dragged = False
                self.send({"ticket": message.get("ticket")})

        self.on_msg(receive)

    def show(self, stage: Stage, handles: Iterable[Handle], **facts: Any) -> None:
        """Show the stage's picture as it is now. In a drag it is a draft, which travels faster."""
        self.handles = {handle.name: handle for handle in handles}
        self.jpeg = stage.picture.as_jpeg(draft=self.is_dragged)
        self.frame = {
            **_BLANK,
            "image": f"data:image/jpeg;base64,{b64encode(self.jpeg).decode('ascii')}",
            "size": stage.size,
            "density": stage.density,
            "draft": self.is_dragged,
            "handles": stage.describe(self.handles.values()),
            **facts,
        }

    def show_stale(self, status: str) -> None:
        """Grey the last picture, which no longer matches the controls."""
        self.frame = {**self.frame, "status": status, "won": False, "stale": True}
