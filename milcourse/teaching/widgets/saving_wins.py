"""Writing a winning answer into the cell that checks it, and keeping it in a file until then."""

import ast
import contextlib
import hashlib
import os
import re
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from jupyter_core.paths import jupyter_data_dir

from milcourse.teaching.widgets.front_end import is_on_colab

_COMMENT_OR_TEXT = r"""#.*|(['"]{3})[\s\S]*?\1|(['"])(?:\\.|(?!\2).)*+\2"""


def with_arguments(cell: str, name: str, arguments: str) -> str | None:
    """``cell`` with these arguments in its first ``name.check(...)``. None if it has none."""
    call = rf"\b{name}\s*\.\s*check\s*\((?P<old>(?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)"
    for found in re.finditer(f"{_COMMENT_OR_TEXT}|{call}", cell):
        if found["old"] is not None:
            return cell[: found.start("old")] + arguments + cell[found.end("old") :]
    return None


def keep_in_cell(name: str, arguments: str) -> bool:
    """Ask the front end to rewrite the running cell, as ``%load`` does. False if we cannot ask."""
    shell: Any = get_ipython()
    if not hasattr(shell, "get_parent") or is_on_colab():
        return False
    # A cell with two checks may have been rewritten once already.
    earlier = [note["text"] for note in shell.payload_manager.read_payload() if note.get("replace")]
    cell = earlier[-1] if earlier else shell.get_parent().get("content", {}).get("code", "")
    if rewritten := with_arguments(cell, name, arguments):
        shell.set_next_input(rewritten, replace=True)
    return rewritten is not None


def with_shown_wins(cell: Any) -> str:
    """A stored cell's code, with any win that its output shows but its editor did not write in."""
    code = str(cell.get("source", ""))
    for output in cell.get("outputs") or ():
        shown = str(output.get("data", {}).get("text/plain", ""))
        if win := re.fullmatch(r"(?s)✓ Right.*\n *lesson\.(\w+)\.check\(([^\n]*)\)\s*", shown):
            code = with_arguments(code, win[1], win[2]) or code
    return code


def remember_win(call: str, arguments: str) -> None:
    """So that a restart does not lose it. If the file cannot be written, the cell still can."""
    with contextlib.suppress(OSError):
        if path := _file_for(call):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(arguments, encoding="utf-8")


def remembered_win(call: str) -> dict[str, Any] | None:
    with contextlib.suppress(OSError, SyntaxError, ValueError):
        if path := _file_for(call):
            written: Any = ast.parse(f"check({path.read_text('utf-8')})", mode="eval").body
            return {word.arg: ast.literal_eval(word.value) for word in written.keywords}
    return None


def forget_win(call: str) -> None:
    with contextlib.suppress(OSError):
        if path := _file_for(call):
            path.unlink()


def _file_for(call: str) -> Path | None:
    """Jupyter's server tells a kernel its notebook, so a fresh copy starts with no wins.

    On Colab, each notebook has a machine to itself.
    """
    if not (notebook := "Colab" if is_on_colab() else os.environ.get("JPY_SESSION_NAME")):
        return None
    name = hashlib.sha256(os.fsencode(f"{notebook} {call}")).hexdigest()[:32]
    return Path(jupyter_data_dir(), "milcourse-wins", name)
