"""A deck for each lesson, from the cells of its source that are tagged "slide".

Each ``## `` line in them starts a slide. ``![](TEXT)`` stands for the picture of the first code
cell that has TEXT in it. A slide whose headline starts "Answer" is left out of the handout.
"""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import jupytext
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from milcourse._files import replace_file
from milcourse.course.notebooks import SLIDE_TAG, find_lesson
from milcourse.course.pages import render
from milcourse.course.publishing.content import Part, mathml, parts_of
from milcourse.teaching.source import lesson_sources

_MARKDOWN = (
    MarkdownIt()
    .enable("table")
    .use(dollarmath_plugin, renderer=lambda tex, how: mathml(tex, is_block=how["display_mode"]))
)
_PICTURE = re.compile(r"^!\[\]\((.*)\)$", re.MULTILINE)
_KINDS = {"Vote": "vote", "Answer": "answer"}


class Slide(NamedTuple):
    """``text`` is Markdown, and ``picture`` a PNG file with its description."""

    title: str
    text: str = ""
    kind: str = "title"
    picture: tuple[bytes, str] | None = None


def write_decks(folder: Path, lessons: Sequence[str] = ()) -> Iterator[Path]:
    sources = lesson_sources()
    chosen = [find_lesson(lesson, list(sources.values())) for lesson in lessons]
    folder.mkdir(parents=True, exist_ok=True)
    for package, source in sources.items():
        if source in chosen or not chosen:
            slides = list(deck(source, parts_of(package, source)))
            page = render("deck.html", slides=slides, markdown=_MARKDOWN, b64encode=b64encode)
            replace_file(path := folder / f"{source.stem}.html", page.encode())
            yield path


def deck(source: Path, parts: list[Part]) -> Iterator[Slide]:
    yield Slide(parts[0].source.partition("\n")[0].removeprefix("# "))
    cells = jupytext.read(source, fmt="py:percent").cells
    written = "\n".join(cell.source for cell in cells if SLIDE_TAG in cell.metadata.get("tags", []))
    for slide in re.split(r"(?m)^## ", written)[1:]:
        title, _, text = slide.partition("\n")
        picture = _picture(named[1], parts, source) if (named := _PICTURE.search(text)) else None
        yield Slide(title, _PICTURE.sub("", text), _KINDS.get(title.split(":")[0], "text"), picture)


def _picture(text: str, parts: list[Part], source: Path) -> tuple[bytes, str]:
    for part in parts:
        if part.pictures and text in part.source:
            return part.pictures[-1]
    raise ValueError(f"A slide of {source.name} names {text!r}, but no cell with a picture has it.")
