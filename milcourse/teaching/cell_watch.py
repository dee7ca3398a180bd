"""Noticing that a cell was run again and failed, so that its earlier result must not stand."""

import re
from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython

_FORGETTING = re.compile(r"^((?:\w+ = )+)None  # forget", re.MULTILINE)


def forget_after_syntax_errors() -> None:
    """Obey a line ``a = b = None  # forget ...`` even if its cell cannot be parsed.

    A Windows path in quotes is such an error. No line of the cell runs, so the next cell would show
    the example's result as the student's own.
    """
    if shell := get_ipython():
        shell.events.register("post_run_cell", _forget)  # it registers only once


def _forget(result: Any) -> None:
    if result and result.error_before_exec and (line := _FORGETTING.search(result.info.raw_cell)):
        shell: Any = get_ipython()
        shell.user_ns.update(dict.fromkeys(line[1].split(" = ")[:-1]))


class CellWatch:
    """Calls ``on_failure`` if the cell that last made this ``call`` fails before it gets there."""

    def __init__(self, call: str, on_failure: Callable[[], None]) -> None:
        self._call, self._on_failure = call, on_failure
        self._cell_id: str | None = None
        self._has_checked = False

    def note_check(self) -> None:
        if shell := get_ipython():
            self._has_checked = True
            shell.events.register("post_run_cell", self._after_cell)  # it registers only once

    def _after_cell(self, result: Any) -> None:
        has_checked, self._has_checked = self._has_checked, False
        if result is None:
            return
        if has_checked:
            self._cell_id = getattr(result.info, "cell_id", None)  # Colab's IPython has none
        elif not result.success and self._is_ours(result.info):
            self._on_failure()

    def _is_ours(self, cell: Any) -> bool:
        # Not every front end says which cell it is running.
        return cell.cell_id == self._cell_id if self._cell_id else self._call in cell.raw_cell
