"""Writing a winning answer into the cell that checks it."""

import re
from typing import Any

from IPython.core.getipython import get_ipython

_COMMENT_OR_TEXT = r"""#.*|(['"]{3})[\s\S]*?\1|(['"])(?:\\.|(?!\2).)*+\2"""


def with_arguments(cell: str, name: str, arguments: str) -> str | None:
    """``cell`` with its first ``name.check()`` filled in. None if it has no such call."""
    call = rf"\b{name}\s*\.\s*check\s*\((?P<empty>\s*)\)"
    for found in re.finditer(f"{_COMMENT_OR_TEXT}|{call}", cell):
        if found["empty"] is not None:
            return cell[: found.start("empty")] + arguments + cell[found.end("empty") :]
    return None


def keep_in_cell(name: str, arguments: str) -> bool:
    """Ask the front end to rewrite the running cell, as ``%load`` does. False if we cannot ask."""
    shell: Any = get_ipython()
    if not hasattr(shell, "get_parent"):
        return False
    # A cell with two checks may have been rewritten once already.
    earlier = [note["text"] for note in shell.payload_manager.read_payload() if note.get("replace")]
    cell = earlier[-1] if earlier else shell.get_parent().get("content", {}).get("code", "")
    if rewritten := with_arguments(cell, name, arguments):
        shell.set_next_input(rewritten, replace=True)
    return rewritten is not None
