"""``milcourse homework new`` and ``build``."""

import ast
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

import nbformat

from milcourse._files import replace_file, write_if_new
from milcourse._wording import counted
from milcourse.course.building import is_edited
from milcourse.course.homework.proving import weaknesses
from milcourse.course.homework.source_file import Homework, read_homework
from milcourse.course.notebooks import make_notebook
from milcourse.homework.questions import LETTERS, Question
from milcourse.homework.tasks import packed

OPENING = "# Run this cell first, and do not edit it. It holds the visible checks."
_EXAMPLE = Path(__file__).parents[1] / "templates" / "homework.py.txt"
_PRIVATE_CELL = re.compile(r'(?ms)^# %%[^\n]*"private"[^\n]*\n.*?(?=^# %%|\Z)')


def write_example(name: str) -> Path:
    path = Path(f"{name.removesuffix('.py')}.py")
    if not write_if_new(path, _EXAMPLE.read_bytes()):
        raise ValueError(f"{path} is there already. Choose another name.")
    return path


def build_homework(path: Path) -> Iterator[str]:
    """Write the students' notebook and the solved one. It yields what to tell the lecturer."""
    homework = read_homework(path)
    targets = {path.with_suffix(".ipynb"): False, path.with_name(f"{path.stem}_solved.ipynb"): True}
    for target in targets:
        if target.exists() and is_edited(target):
            raise ValueError(f"{target} has been edited. Move it away, and build again.")
    for question, statement in zip(homework.questions, homework.statements, strict=True):
        if question.exercise:
            with homework.naming_line(statement):
                found = list(weaknesses(homework, question, question.exercise))
            yield from found
    asked = [question.name for question in homework.questions]
    for node in homework.tree.body:
        has_blank = "BEGIN SOLUTION" in (ast.get_source_segment(homework.text, node) or "")
        if isinstance(node, ast.FunctionDef) and has_blank and node.name not in asked:
            yield f"Line {node.lineno}: {node.name} has a blank, but no coding_question marks it."
    points = sum(question.points for question in homework.questions)
    yield f"{counted(len(asked), 'question')}, worth {points:g} in all."
    for target, is_solved in targets.items():
        notebook = make_notebook(path, with_solutions=is_solved, text=_text(homework, is_solved))
        opening = next(cell for cell in notebook.cells if cell.source.startswith(OPENING))
        opening.metadata["jupyter"] = {"source_hidden": True}
        replace_file(target, f"{nbformat.writes(notebook)}\n".encode())
        yield f"Wrote {target}"


def _text(homework: Homework, is_solved: bool) -> str:
    """The file with a check in the place of each question, and without its private cells."""
    lines, questions = homework.text.split("\n"), iter(homework.questions[::-1])
    for statement in reversed(homework.tree.body):
        own = slice(statement.lineno - 1, statement.end_lineno)
        if statement in homework.statements:
            lines[own] = [_check(next(questions), is_solved)]
        elif getattr(statement, "module", None) == "milcourse.homework":
            lines[own] = []
    text = _PRIVATE_CELL.sub("", "\n".join(lines))
    for question in homework.questions:
        if f"lesson.{question.name}.check(" not in text:
            raise ValueError(f"The question {question.name} is in a private cell. Move it out.")
    opening = (
        f"# %%\n{OPENING}\nfrom milcourse.homework import open_questions\n\n"
        f'lesson = open_questions("{packed(homework.questions)}")\n\n'
    )
    first_code = re.search(r"(?m)^# %%(?!.*\[(markdown|md)\])", text)
    at = first_code.start() if first_code else 0
    return f"{text[:at]}{opening}{text[at:]}\n\n# %%\nlesson.score()\n"


def _check(question: Question, is_solved: bool) -> str:
    worth, call = f"# Points: {question.points:g}\n", f"lesson.{question.name}.check"
    if question.exercise:
        return f"{worth}{call}({question.name})"
    if not question.choices:
        return f'{worth}# Write your answer between the quotes.\n{call}(r"""\n\n""")'
    choices = [f"{at}) {choice}" for at, choice in zip(LETTERS, question.choices, strict=False)]
    listed = textwrap.indent("\n".join(choices), "# ")
    return f'{worth}{listed}\n{call}("{question.letter * is_solved}")  # the letter of your choice'
