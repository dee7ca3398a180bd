"""Which of a notebook's cells its answers need."""

import re
import symtable
from collections.abc import Sequence
from typing import NamedTuple

_GIVEN = {"np", "mc", "lesson"}  # by `in_kernel.start_lesson`
_WORD = re.compile(r"[^\W\d]\w*")


class Cell(NamedTuple):
    """A demonstration is a cell of the course's own, unchanged, that checks nothing."""

    number: int
    code: str
    is_demonstration: bool


class _Names(NamedTuple):
    """Global names."""

    read: set[str]
    assigned: set[str]
    imported: set[str]


def needed(cells: Sequence[Cell]) -> list[Cell]:
    """The student's cells, and each demonstration that makes or may change what one uses."""
    names = {cell: _names(cell.code) for cell in cells}
    variables = set().union(*(names[cell].assigned for cell in cells if cell.is_demonstration))
    kept, wanted = [], set[str]()
    for cell in reversed(cells):
        read, assigned, imported = names[cell]
        if not cell.is_demonstration or wanted & (assigned | imported | (read & variables)):
            kept.append(cell)
            wanted |= read - _GIVEN
    return kept[::-1]


def _names(code: str) -> _Names:
    try:
        top = symtable.symtable(code, "cell", "exec")
    except (SyntaxError, ValueError, RecursionError):  # perhaps a magic, so any word may be a name
        return _Names(set(_WORD.findall(code)), set(), set())
    read, scopes = set(), [top]
    for scope in scopes:
        scopes += scope.get_children()
        read |= {s.get_name() for s in scope.get_symbols() if s.is_global() and s.is_referenced()}
    if read & {"eval", "exec", "globals"}:
        read |= set(_WORD.findall(code))
    assigned = {s.get_name() for s in top.get_symbols() if s.is_assigned()}
    return _Names(read, assigned, {s.get_name() for s in top.get_symbols() if s.is_imported()})
