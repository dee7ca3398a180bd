"""A deck for each lesson, from the cells of its source that are tagged "slide".

A code cell gives its pictures, or else its code and what it prints. A widget gives its prediction
as a question, and then the answer. A text cell gives its formulas, lists and tables, each with the
words that lead to it; if it has none, it gives its first paragraph.
"""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from milcourse._files import replace_file
from milcourse.course.notebooks import find_lesson
from milcourse.course.pages import render
from milcourse.course.publishing.content import Part, mathml, parts_of
from milcourse.teaching import Prediction
from milcourse.teaching.source import lesson_sources

_MARKDOWN = (
    MarkdownIt()
    .enable("table")
    .use(dollarmath_plugin, renderer=lambda tex, how: mathml(tex, is_block=how["display_mode"]))
)
_SHOWN = "math_block", "bullet_list", "ordered_list", "table", "blockquote", "fence"
_LINES, _LINE_LENGTH, _LONGEST_LEAD = 14, 68, 330


class Slide(NamedTuple):
    """``text`` is Markdown."""

    title: str
    text: str
    kind: str = "text"
    pictures: Sequence[tuple[bytes, str]] = ()
    prediction: Prediction | None = None
    code: str = ""
    printed: str = ""


def write_decks(folder: Path, lessons: Sequence[str] = ()) -> Iterator[Path]:
    sources = lesson_sources()
    chosen = [find_lesson(lesson, list(sources.values())) for lesson in lessons]
    folder.mkdir(parents=True, exist_ok=True)
    for package, source in sources.items():
        if source in chosen or not chosen:
            slides = deck(parts_of(package, source))
            page = render("deck.html", slides=slides, markdown=_MARKDOWN, b64encode=b64encode)
            replace_file(path := folder / f"{source.stem}.html", page.encode())
            yield path


def deck(parts: list[Part]) -> list[Slide]:
    """The puzzle's words and its picture share a slide."""
    title, words, picture, *rest = _slides(parts)
    if picture.kind != "picture":
        return [title, words, picture, *rest]
    return [title, Slide(words.title, words.text, "puzzle", picture.pictures), *rest]


def _slides(parts: list[Part]) -> Iterator[Slide]:
    yield Slide(parts[0].source.partition("\n")[0].removeprefix("# "), "", "title")
    title = "The puzzle"
    for part in parts:
        if not part.is_code:
            sections = list(_sections(part.source))
            is_prose = not any(kind in _SHOWN for _, blocks in sections for kind, _ in blocks)
            opening = next((blocks for _, blocks in sections if blocks), None)
            for heading, blocks in sections:
                title = heading or title
                if part.is_slide and not is_prose:
                    yield from _text_slides(title, blocks)
                elif part.is_slide and blocks is opening:
                    yield Slide(title, blocks[0][1])
        elif part.is_slide:
            yield from _code_slides(title, part)


def _sections(text: str) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Each heading with its blocks, as (kind, Markdown). Folded text is left out."""
    text = re.sub(r"(?s)<details>.*?</details>(<br>)?", "", text.partition("## Questions to")[0])
    text = re.sub(r"\[([^]]*)\]\(\S+\.ipynb\)", r"\1", text)
    lines, heading, blocks = text.split("\n"), "", list[tuple[str, str]]()
    for node in SyntaxTreeNode(_MARKDOWN.parse(text)).children:
        own = "\n".join(lines[slice(*node.map or ())]).strip()
        if own.startswith("## "):
            yield heading, blocks
            heading, blocks = re.sub(r"^## (\d+\. )?| \((minutes|optional).*", "", own), []
        elif node.type != "heading":
            blocks.append((node.type, own))
    yield heading, blocks


def _text_slides(title: str, blocks: list[tuple[str, str]]) -> Iterator[Slide]:
    groups = []
    for (before, lead), (kind, own) in zip([("", ""), *blocks], blocks, strict=False):
        if kind in _SHOWN:
            first, *rest = re.split(r"\n(?=- |\d+\. )", own) if "list" in kind else [own]
            lead = _end_of(lead) if before == "paragraph" else ""
            groups += [f"\n{lead}\n\n{first}", *rest]
    height = _height("\n".join(groups))
    pages, room = [""], min(height / (height // _LINES + 1) + 2, _LINES)  # no slide nearly empty
    for group in groups:
        if pages[-1] and _height(f"{pages[-1]}\n{group}") > room:
            pages.append("")
        pages[-1] += f"\n{group}"
    for page in filter(None, pages):
        is_aims = "By the end" in page
        yield Slide("Aims" if is_aims else title, page)


def _height(text: str) -> float:
    """Roughly, in lines."""
    text, n_formulas = re.subn(r"(?s)\$\$.*?\$\$", "", text)
    items = re.split(r"\n\n|\n(?=- |\d+\. |\|)", re.sub(r"\$.*?\$", "xxxx", text))
    return 3 * n_formulas + sum(len(item) // _LINE_LENGTH + 1.3 for item in items if item.strip())


def _end_of(paragraph: str) -> str:
    """As many of its last sentences as there is room for."""
    sentences = re.split(r"(?:(?<=[.?!])|(?<=[.?!]\*\*))\s+(?=[A-Z*`])", paragraph)
    ends = [" ".join(sentences[at:]) for at in range(len(sentences))]
    whole = (end for end in ends if len(end) <= _LONGEST_LEAD and end.count("**") % 2 == 0)
    return next(whole, ends[-1])


def _code_slides(title: str, part: Part) -> Iterator[Slide]:
    if part.prediction:
        yield Slide("Predict", "", "question", part.pictures, part.prediction)
        yield Slide("The answer", "", "answer", prediction=part.prediction)
    elif part.pictures:
        yield from (Slide(title, "", "picture", [picture]) for picture in part.pictures)
    else:
        code = part.source if part.source.count("\n") < 7 else ""
        yield Slide(title, "", "code", code=code, printed=part.printed)
