"""Carrying a student's answers and own cells into a new copy of their lesson, which must run."""

import ast
import re
import uuid
from collections import defaultdict
from dataclasses import dataclass, field

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbformat.v4 import new_raw_cell

from milcourse.course.notebooks import is_as_built
from milcourse.teaching.widgets.saving_wins import with_shown_wins

_CHECK = re.compile(r"^[^#\n]*\blesson\.(\w+)\.check\(", re.MULTILINE)
_ARGUMENTS = re.compile(r"\.check\((\w*)")
_DESCRIPTION = re.compile(r'(?s)"""(.*?)"""')
# What a new version may reword in a blank: a docstring, and the comment on an empty check.
_WORDING = re.compile(r'"""[\s\S]*?"""|(?<=\.check\(\))  #.*')
_INDENTED = r"(?:\n+[ \t)#].*)*"
_DEFINITION = re.compile(rf"^(?:def |import |from \S+ import ).*{_INDENTED}", re.MULTILINE)


@dataclass
class Carried:
    """``doubts`` has a sentence for each cell that has no sure place, or is kept from running.

    ``reworded`` has the new description of each answered exercise whose own is now out of date.
    """

    answered: set[str] = field(default_factory=set)
    n_others: int = 0
    doubts: list[str] = field(default_factory=list)
    reworded: dict[str, str] = field(default_factory=dict, compare=False)


def carry_over(old: NotebookNode, new: NotebookNode) -> Carried:
    """Put the student's work from ``old`` into ``new``. None of it is left behind."""
    carried, place, is_sure = Carried(), -1, True
    after: defaultdict[int, list[NotebookNode]] = defaultdict(list)
    for cell in old.cells:
        cell.source = with_shown_wins(cell)
    places = _counterparts(old, new)
    for position, cell in enumerate(old.cells):
        if is_ours := position in places:
            place, is_sure = places[position], True
            if _is_untouched(new.cells[place], cell) or _take(new.cells[place], cell, carried):
                continue
        elif is_as_built(cell):
            is_sure = False  # the new version has reworded it, or dropped it
            continue
        if not cell.source.strip():
            continue
        carried.n_others += 1
        where = f"after {_opening(new.cells[place])}" if place >= 0 else "first"
        if is_ours or (cell.cell_type == "code" and not _is_python(cell.source)):
            cell = new_raw_cell(cell.source) if cell.cell_type == "code" else cell
            carried.doubts.append(
                f"Your edited cell {_opening(cell)} is kept as text, which does not run. It comes "
                f"{where}."
            )
        elif _task(cell) or not is_sure:
            carried.doubts.append(
                f"Not sure where this belongs: {_opening(cell)}. It comes {where}."
            )
        after[place].append(NotebookNode(cell, id=uuid.uuid4().hex))
    for cell in new.cells:
        if (task := _task(cell)) and task not in carried.answered:
            _rescue(cell, task, old, carried)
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


def _is_untouched(ours: NotebookNode, theirs: NotebookNode) -> bool:
    return (
        len({_WORDING.sub("", c.source) if _task(ours) else c.source for c in (ours, theirs)}) == 1
    )


def _take(ours: NotebookNode, theirs: NotebookNode, carried: Carried) -> bool:
    """Put an answer's cell in the place of its blank, if it is whole."""
    task = _task(ours)
    if not task or theirs.cell_type != "code" or not _is_python(theirs.source):
        return False
    if set(_CHECK.findall(theirs.source)) != {task}:
        return False
    # The lines around an untouched blank may be from an older version.
    is_filled = _answer_in(theirs.source, task, ours) != _answer_in(ours.source, task, ours)
    if is_filled or _ARGUMENTS.findall(theirs.source) != _ARGUMENTS.findall(ours.source):
        carried.answered.add(task)
    if (new := _DESCRIPTION.findall(ours.source)) and new[-1] not in theirs.source:
        carried.reworded[task] = " ".join(new[-1].split())
    id = ours.id
    ours.clear()
    ours.update(theirs, id=id)
    return True


def _rescue(ours: NotebookNode, task: str, old: NotebookNode, carried: Carried) -> None:
    """Find the answer in a cell that was merged, turned into text, or robbed of its check."""
    answer = _answer_pattern(task, ours)
    if not (blank := answer.search(ours.source)):
        return
    for cell in reversed(old.cells):
        found = answer.search(cell.source)
        if not found or _WORDING.sub("", found[0]).startswith(_WORDING.sub("", blank[0])):
            continue
        helpers = [
            code
            for code in _DEFINITION.findall(cell.source)
            if code.partition("\n")[0] not in ours.source and _is_used(code, found[0])
        ]
        code = "\n\n\n".join([*helpers, found[0]])
        if _is_python(code):
            ours.source = ours.source.replace(blank[0], code)
            carried.answered.add(task)
            return


def _answer_pattern(task: str, ours: NotebookNode) -> re.Pattern[str]:
    """An exercise's function, or a challenge's check."""
    start = rf"def {task}" if f"def {task}(" in ours.source else rf"lesson\.{task}\.check"
    return re.compile(rf"^{start}\(.*{_INDENTED}", re.MULTILINE)


def _answer_in(source: str, task: str, ours: NotebookNode) -> str:
    found = _answer_pattern(task, ours).search(source)
    return _WORDING.sub("", found[0] if found else source)


def _is_used(definition: str, code: str) -> bool:
    name = re.match(r"def (\w+)", definition)
    return _is_python(definition) and definition != code and (not name or name[1] in code)


def _is_python(code: str) -> bool:
    try:
        ast.parse(TransformerManager().transform_cell(code))
    except (SyntaxError, ValueError):
        return False
    return True


def _task(cell: NotebookNode) -> str | None:
    found = _CHECK.search(cell.source) if cell.cell_type == "code" else None
    return found[1] if found else None


def _opening(cell: NotebookNode) -> str:
    return repr(cell.source.strip().partition("\n")[0][:50])
