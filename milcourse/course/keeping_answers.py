"""Carrying a student's answers and own cells into a new version of their lesson."""

import re
import uuid
from collections import defaultdict
from dataclasses import dataclass, field

from nbformat import NotebookNode

from milcourse.course.notebooks import is_as_built

_CHECK = re.compile(r"^[^#\n]*\blesson\.(\w+)\.check\(", re.MULTILINE)
_DESCRIPTION = re.compile(r'(?s)"""(.*?)"""')
# What a new version may reword in a blank: a docstring, and the comment on an empty check.
_WORDING = re.compile(r'"""[\s\S]*?"""|(?<=\.check\(\))  #.*')


@dataclass
class Carried:
    """``doubts`` has a sentence for each cell that has no sure place.

    ``reworded`` has the new description of each answered exercise whose own is now out of date.
    """

    n_answers: int = 0
    n_others: int = 0
    doubts: list[str] = field(default_factory=list)
    reworded: dict[str, str] = field(default_factory=dict, compare=False)


def carry_over(old: NotebookNode, new: NotebookNode) -> Carried:
    """Put the student's work from ``old`` into ``new``. None of it is left behind."""
    carried, place, is_sure = Carried(), -1, True
    after: defaultdict[int, list[NotebookNode]] = defaultdict(list)
    places = _counterparts(old, new)
    for position, cell in enumerate(old.cells):
        if position in places:
            place, is_sure = places[position], True
            _replace(new.cells[place], cell, carried)
        elif is_as_built(cell):
            is_sure = False  # the new version has reworded it, or dropped it
        elif cell.source.strip():
            after[place].append(NotebookNode(cell, id=uuid.uuid4().hex))
            carried.n_others += 1
            if _task(cell) or not is_sure:
                carried.doubts.append(
                    f"Not sure where this belongs: {_opening(cell)}. It now comes "
                    + (f"after {_opening(new.cells[place])}." if place >= 0 else "first.")
                )
    new.cells = after[-1] + [c for at, cell in enumerate(new.cells) for c in (cell, *after[at])]
    return carried


def _counterparts(old: NotebookNode, new: NotebookNode) -> dict[int, int]:
    """For each old cell that has one, the position of the new cell that plays its part."""
    places: dict[int, int] = {}
    for key in (lambda cell: cell.get("id"), _task, lambda cell: cell.source):
        free = {key(cell): at for at, cell in enumerate(new.cells) if at not in places.values()}
        # Backwards, because of two checks of one task the later counts.
        for position, cell in reversed(list(enumerate(old.cells))):
            if position not in places and key(cell) and key(cell) in free:
                places[position] = free.pop(key(cell))
    return places


def _replace(ours: NotebookNode, theirs: NotebookNode, carried: Carried) -> None:
    task = _task(ours)
    if len({_WORDING.sub("", c.source) if task else c.source for c in (ours, theirs)}) == 1:
        return
    carried.n_answers += bool(task)
    carried.n_others += not task
    if task and (new := _DESCRIPTION.findall(ours.source)) and new[-1] not in theirs.source:
        carried.reworded[task] = " ".join(new[-1].split())
    id = ours.id
    ours.clear()
    ours.update(theirs, id=id)


def _task(cell: NotebookNode) -> str | None:
    found = _CHECK.search(cell.source) if cell.cell_type == "code" else None
    return found[1] if found else None


def _opening(cell: NotebookNode) -> str:
    return repr(cell.source.strip().partition("\n")[0][:50])
