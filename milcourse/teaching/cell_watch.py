"""Noticing that a task's cell was run again, and failed before it got to its check."""

from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython


class CellWatch:
    """Calls ``on_failure`` when that happens to the cell that last made this ``call``."""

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
            self._cell_id = result.info.cell_id
        elif not result.success and self._is_ours(result.info):
            self._on_failure()

    def _is_ours(self, cell: Any) -> bool:
        # Not every front end says which cell it is running.
        return cell.cell_id == self._cell_id if self._cell_id else self._call in cell.raw_cell
