"""The cells of a homework's notebooks. jupytext says what they are, and no secret is in them."""

import ast
import re
import textwrap
from collections.abc import Iterator
from typing import Any

from nbformat import NotebookNode, v4

from milcourse.course.homework.source_file import Homework
from milcourse.course.notebooks import make_notebook, source_cells
from milcourse.homework.questions import LETTERS, Question
from milcourse.teaching.source import unsolved

OPENING = "# Run this cell first, and do not edit it. It holds the visible checks."
INVITATION = "# Write your answer between the quotes, or in a new cell below this one."
# In a cell of text, a marker may have lost some of its # signs.
_IN_TEXT = re.compile(r"(?ms)^#* *BEGIN SOLUTION *\n(.*?)^#* *END SOLUTION *$\n?")
_SECRET_OPTION = re.compile(r"(?i)priv|secret|hid(e|den)|solution|remove|answer.?key|instructor")
# As nbgrader, Otter and people mark what students should not see.
_SECRET_LINE = re.compile(
    r"(?m)(?i:^[ #=*<!-]*(BEGIN|END|START) +(HIDDEN|SECRET|PRIVATE|SOLUTIONS?|MARK(ING)? SCHEME)\b"
    r"(?! +(layer|unit|state))|^ *#+ *%%.*(private|secret|hidden)|^ *#+ *(private|secret):? *$)"
    r"|# *((BEGIN|END) +(TESTS?|ANSWERS?)|SOLUTION|HIDDEN|SECRET|PRIVATE)\b"
)


def make_homework(homework: Homework, packed: str, *, is_solved: bool) -> NotebookNode:
    cells = [c for c in source_cells(_with_checks(homework, is_solved)) if not _is_private(c)]
    for cell in cells:
        if cell.cell_type != "code":
            cell.source = _IN_TEXT.sub(r"\1" if is_solved else "", cell.source).strip()
    opening = (
        f"{OPENING}\nfrom milcourse.homework import open_questions\n\n"
        f'lesson = open_questions("{packed}")'
    )
    at = next((at for at, cell in enumerate(cells) if cell.cell_type == "code"), 0)
    cells = [
        *cells[:at],
        v4.new_code_cell(opening),
        *cells[at:],
        v4.new_code_cell("lesson.score()"),
    ]
    cells = [cell for cell in cells if cell.source.strip()]
    notebook = make_notebook(homework.path, with_solutions=is_solved, cells=cells)
    for cell in notebook.cells:
        if cell.source.startswith(OPENING):
            cell.metadata["jupyter"] = {"source_hidden": True}
    return notebook


def check_cells(homework: Homework) -> None:
    """Refuse a file that would publish what looks meant to be secret, or would lose a question."""
    for words, reason in _faults(homework):
        start = max(homework.text.find(words.strip().partition("\n")[0]), 0)
        line = homework.text.count("\n", 0, start) + 1
        raise ValueError(f"{homework.path.name}, line {line}: {reason}")


def _faults(homework: Homework) -> Iterator[tuple[str, str]]:
    """Each has some words of the file, by which its line is found, and what is wrong."""
    cells, lines = source_cells(homework.text), homework.text.split("\n")
    code = {line for c in cells if c.cell_type == "code" for line in c.source.split("\n")}
    for statement in homework.tree.body:
        is_quoted_text = isinstance(getattr(statement, "value", None), ast.Constant)
        if (first := lines[statement.lineno - 1]) not in code and not is_quoted_text:
            yield (
                first,
                (
                    "this is code in a cell of text, where students would see all of it. Put the "
                    "line '# %%' above it. If it is text, start it with '# '."
                ),
            )
    shown = []
    for cell in source_cells(_with_checks(homework, is_solved=False)):
        if _is_private(cell):
            continue
        if doubtful := [word for word in _options(cell) if _SECRET_OPTION.search(word)]:
            yield (
                doubtful[0],
                (
                    f"this cell is marked {doubtful[0]!r}, but students would see it. To hide it, "
                    'start it with: # %% tags=["private"]. To show it, take that word away.'
                ),
            )
        try:
            is_code = cell.cell_type == "code"
            shown.append(unsolved(cell.source if is_code else _IN_TEXT.sub("", cell.source)))
        except ValueError as error:
            yield cell.source, f"in the cell that starts here, {error}"
    public = "\n".join(shown)
    if marker := _SECRET_LINE.search(public):
        yield (
            marker[0],
            (
                f"students would see {marker[0].strip()!r}, and what it marks. Put a secret "
                "between '### BEGIN SOLUTION' and '### END SOLUTION', or in a cell that starts "
                'with: # %% tags=["private"]. If it is no secret, reword that line.'
            ),
        )
    for question, statement in zip(homework.questions, homework.statements, strict=True):
        first = lines[statement.lineno - 1]
        if f"lesson.{question.name}.check(" not in public:
            yield first, f"the question {question.name} is in a private cell. Move it out."
        if question.coding and (fault := _fault_in_solution(homework, question.name, public)):
            yield f"def {question.name}(", fault
        for node in ast.walk(statement):
            if isinstance(node, ast.keyword) and node.arg in ("accept", "answer"):
                name = re.escape(ast.unparse(node.value))
                if made := re.search(rf"(?m)^(def {name}\(|{name} *=)", public):
                    yield made[0], f"students would see this {node.arg}=. Put it in a private cell."


def _fault_in_solution(homework: Homework, name: str, public: str) -> str | None:
    lines = homework.text.split("\n")[homework.definition(name).lineno - 1 :]
    own = re.split(r"\n(?=[^\s#)])", "\n".join(lines), maxsplit=1)[0]
    if f"def {name}(" not in public:
        return f"students would not get {name}. Move it out of its private cell, or its markers."
    if "BEGIN SOLUTION" not in own:
        return (
            f"students would see all of {name}. Put its solution between the lines "
            "'### BEGIN SOLUTION' and '### END SOLUTION'."
        )
    return None


def _tags(cell: NotebookNode) -> list[str]:
    tags: Any = cell.metadata.get("tags") or []
    return [str(tag).strip() for tag in (tags if isinstance(tags, list | tuple) else [tags])]


def _is_private(cell: NotebookNode) -> bool:
    return "private" in map(str.casefold, _tags(cell))


def _options(cell: NotebookNode) -> list[str]:
    """All that follows a cell's ``# %%``. A title such as "The hidden layer" says nothing."""
    options = {name: str(value) for name, value in cell.metadata.items() if name != "tags"}
    if len(options.get("title", "").split()) > 2 and "=" not in options["title"]:
        del options["title"]
    return [*_tags(cell), *options, *options.values()]


def _with_checks(homework: Homework, is_solved: bool) -> str:
    """The file with a check in the place of each question."""
    lines, questions = homework.text.split("\n"), iter(homework.questions[::-1])
    for statement in reversed(homework.tree.body):
        own = slice(statement.lineno - 1, statement.end_lineno)
        if statement in homework.statements:
            lines[own] = [_check(next(questions), is_solved)]
        elif getattr(statement, "module", None) == "milcourse.homework":
            lines[own] = []
    return "\n".join(lines)


def _check(question: Question, is_solved: bool) -> str:
    worth, call = f"# Points: {question.points:g}\n", f"lesson.{question.name}.check"
    if question.coding:
        return f"{worth}{call}({question.name})"
    if question.is_written:
        return f'{worth}{INVITATION}\n{call}(r"""\n\n""")'
    choices = [f"{at}) {choice}" for at, choice in zip(LETTERS, question.choices, strict=False)]
    listed = textwrap.indent("\n".join(choices), "# ")
    return f'{worth}{listed}\n{call}("{question.letter * is_solved}")  # the letter of your choice'
