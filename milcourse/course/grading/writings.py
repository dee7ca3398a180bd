"""What a student wrote under each question of a homework, in any kind of cell."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from nbformat import NotebookNode

from milcourse.course.homework.cells import OPENING
from milcourse.course.notebooks import is_as_built

_CHECK = re.compile(r"(?m)^[^#\n]*?\blesson\.(\w+)\.check\(")
# What the build puts around a written answer.
_FRAME = re.compile(
    r'(?m)^# Points: [\d.]+$|^# Write your answer between the quotes.*|"""\)$'
    r'|^lesson\.\w+\.check\(r?"""'
)


class Writing(NamedTuple):
    """``cells`` has the whole of each cell that the student changed, and ``text`` their part."""

    cells: list[str]
    text: str


def question_texts(built: NotebookNode) -> dict[str, str]:
    """By its name, the text above each question, from its heading on."""
    texts: dict[str, str] = {}
    above: list[str] = []
    for cell in built.cells:
        if cell.cell_type == "markdown":
            above = [cell.source] if cell.source.startswith("#") else [*above, cell.source]
        elif names := _CHECK.findall(cell.source):
            texts |= dict.fromkeys(names, re.sub(r"(?m)^#+ ", "", "\n\n".join(above)))
            above = []
    return texts


def writings(notebook: NotebookNode, built: NotebookNode) -> dict[str, Writing]:
    """By each question's name. ``built`` is the students' notebook, as the lecturer now has it."""
    originals = {}
    for cell, names in zip(built.cells, _next_questions(built.cells), strict=True):
        originals[cell.id] = originals[cell.source] = cell.source, names
    found: dict[str, Writing] = {}
    current: list[str] = []
    for cell, following in zip(notebook.cells, _next_questions(notebook.cells), strict=True):
        source = str(cell.get("source", ""))
        is_untouched = is_as_built(NotebookNode(id=cell.get("id"), source=source))
        original, names = originals.get(str(cell.get("id"))) or originals.get(source) or ("", [])
        # A cell of the lecturer's starts its question. One of the student's goes on with it.
        current = _CHECK.findall(source) or names or (following if is_untouched else []) or current
        if is_untouched or not source.strip() or source.startswith(OPENING):
            continue
        text = _added(source, original) + "\n[a picture]" * bool(cell.get("attachments"))
        for name in current:
            before = found.get(name, Writing([], ""))
            found[name] = Writing([*before.cells, source], f"{before.text}\n\n{text}".strip())
    return found


def _next_questions(cells: Sequence[NotebookNode]) -> list[list[str]]:
    """For each cell, the questions of the first check from there on."""
    found, names = [], list[str]()
    for cell in reversed(cells):
        found.append(names := _CHECK.findall(str(cell.get("source", ""))) or names)
    return found[::-1]


def _added(source: str, original: str) -> str:
    given = {line for line in original.split("\n") if line.strip()}
    own = "\n".join(line for line in source.split("\n") if line not in given)
    return _FRAME.sub("", own).strip()
