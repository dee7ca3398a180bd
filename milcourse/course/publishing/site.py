"""The web site: the lessons, the manual and the reference, built by Sphinx with no network."""

import inspect
import re
import shutil
import tempfile
import tomllib
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from milcourse._files import NOTEBOOKS
from milcourse.course.pages import render
from milcourse.course.publishing.content import Part, mathml, parts_of
from milcourse.course.publishing.slides import write_decks
from milcourse.course.publishing.starting import ROOT, Addresses, how_to_start, write_downloads
from milcourse.course.working_copy import GLOSSARY, student_notebooks
from milcourse.teaching.source import lesson_sources

_MODULES = "milcourse", *(f"milcourse.{m}" for m in ("datasets", "experiments", "plots", "theory"))
_NOT_OURS = "BaseEstimator, ClassifierMixin, RegressorMixin, TransformerMixin, tuple"
_PLUMBING = (
    "get_metadata_routing, set_output, set_params, "
    "set_fit_request, set_partial_fit_request, set_score_request"
)
_SETTINGS = {
    "project": "milcourse",
    "extensions": [
        "myst_parser",
        "sphinx.ext.autodoc",
        "sphinx.ext.napoleon",
        "sphinx_copybutton",
        __name__,
    ],
    "default_role": "py:obj",
    "myst_enable_extensions": ["dollarmath"],
    "myst_heading_anchors": 3,
    "autodoc_typehints": "none",
    "napoleon_custom_sections": [("Attributes", "params_style")],
    "strip_signature_backslash": True,  # keeps the _ at the end of a fitted attribute
    "napoleon_use_param": False,
    "napoleon_use_rtype": False,
    "html_theme": "furo",
    "html_title": "milcourse",
    "html_math_renderer": "mathml",
    "html_static_path": [str(Path(__file__).with_suffix(".css"))],
    "html_css_files": ["site.css"],
    "html_copy_source": False,
    "html_show_copyright": False,
}


def build_site(
    folder: Path, url: str | None, repository: str | None, colab_branch: str | None
) -> Path:
    """Returns the front page. Any warning, such as a broken link, is an error."""
    where = Addresses.found(url, repository, colab_branch)
    list(write_decks(folder / "slides"))
    write_downloads(folder, where)
    with tempfile.TemporaryDirectory() as scratch, docutils_namespace():
        _write_sources(pages := Path(scratch, "pages"), where)
        folders = pages, None, folder.resolve(), Path(scratch, "trees")
        sphinx = Sphinx(*folders, "html", dict(_SETTINGS), status=None, warningiserror=True)
        sphinx.build(force_all=True)
    if sphinx.statuscode:
        raise ValueError("The site has faults, which are listed above.")
    return folder / "index.html"


def setup(sphinx: Sphinx) -> dict[str, Any]:
    """Sphinx calls this, as one of its extensions."""

    def write(writer: Any, node: nodes.Element) -> None:
        writer.body.append(mathml(node.astext(), is_block=isinstance(node, nodes.math_block)))
        raise nodes.SkipNode

    sphinx.add_html_math_renderer("mathml", (write, None), (write, None))
    return {"parallel_read_safe": True}


def _write_sources(pages: Path, where: Addresses) -> None:
    """The pages lie as their sources do, so that links between them hold."""
    for name in "docs", "data", "notebooks", "reference":
        (pages / name).mkdir(parents=True)
    quizzes = tomllib.loads((NOTEBOOKS / "source" / "quizzes.toml").read_text(encoding="utf-8"))
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    readme = re.sub(r"(?m)^!\[.*", "", readme)  # its film shows how a challenge is won
    start = f"## Start\n\n{how_to_start(where, student_notebooks()[0].name)}\n\n"
    readme = re.sub(r"(?s)## Start\n.*?(?=\n## )", lambda _: start, readme, count=1)
    manual = re.findall(r"^\| \[.*?\]\((\S+\.md)\)", readme, re.MULTILINE)
    texts = {
        name: (ROOT / name).read_text(encoding="utf-8") for name in [*manual, "data/README.md"]
    }
    lessons = {
        f"notebooks/{source.stem}.md": _lesson(package, source, pages, quizzes, where)
        for package, source in lesson_sources().items()
    }
    lessons["notebooks/glossary.md"] = GLOSSARY.read_text(encoding="utf-8")
    reference = {f"reference/{name}.rst": "\n".join(_reference(name)) for name in _MODULES}
    for caption, names in {"Lessons": lessons, "Manual": texts, "Reference": reference}.items():
        readme += "\n".join(["\n```{toctree}", f":caption: {caption}", ":hidden:", *names, "```\n"])
    for name, text in {"index.md": readme, **lessons, **texts, **reference}.items():
        (pages / name).write_text(_with_site_links(text), encoding="utf-8")
    for name in "LICENSE", "CITATION.cff":
        shutil.copy(ROOT / name, pages)


def _with_site_links(text: str) -> str:
    """A notebook's link goes to its page, never to its solutions. Tests are not on the site."""
    text = re.sub(r"\]\(([^:\s]*?)(?:solutions/)?(\w+)\.ipynb\)", r"](\1\2.md)", text)
    text = text.replace("](../README.md", "](../index.md")
    return re.sub(r"\[([^]]*)\]\(\.\./tests/\S*\)", r"`\1`", text)


def _lesson(package: str, source: Path, pages: Path, quizzes: Any, where: Addresses) -> str:
    first, *parts, score, last = parts_of(package, source)
    title, _, puzzle = first.source.partition("\n")
    start = how_to_start(where, f"{source.stem}.ipynb", "../")
    blocks = [
        title,
        "You can read this lesson here, or see its "
        f'<a href="../slides/{source.stem}.html">slides</a>. For the exercises and the widgets:',
        '<details id="start"><summary>Run this lesson, on your computer or online</summary>',
        start,
        "</details>",
        puzzle,
    ]
    for at, part in enumerate([*parts, *([] if score.is_code else [score])]):
        stem = pages / "notebooks" / f"{source.stem}_{at}"
        blocks += _code(part, stem) if part.is_code else [part.source]
    quiz = quizzes.get(package, [])
    blocks += ["## Quiz", *(_question(number, **each) for number, each in enumerate(quiz))]
    return "\n\n".join([*blocks, last.source])


def _code(part: Part, stem: Path) -> Iterator[str]:
    yield f"````python\n{part.source}\n````"
    if part.printed:
        yield f"````{{code-block}} text\n:class: printed\n\n{part.printed}````"
    if part.prediction:
        yield render("prediction.html", prediction=part.prediction)
    for at, (png, about) in enumerate(part.pictures):
        (path := stem.with_name(f"{stem.name}_{at}.png")).write_bytes(png)
        alt = re.sub(r"[^\w ,.;:%±−-]+", " ", about)
        yield f"![{alt}]({path.name})"


def _question(number: int, ask: str, choices: list[str], answer: str, why: str) -> str:
    if answer not in choices:
        raise ValueError(f"The quiz's answer {answer!r} is not one of {choices}.")
    return render("quiz.html", number=number, ask=ask, choices=choices, answer=answer, why=why)


def _reference(name: str) -> Iterator[str]:
    module = import_module(name)
    yield f"{name}\n{'=' * len(name)}\n\n.. module:: {name}\n"
    for member in module.__all__:
        thing = getattr(module, member)
        if inspect.isclass(thing):
            yield f".. autoclass:: {member}\n   :members:"
            yield f"   :inherited-members: {_NOT_OURS}\n   :exclude-members: {_PLUMBING}\n"
        elif inspect.isfunction(thing):
            yield f".. autofunction:: {member}\n"
