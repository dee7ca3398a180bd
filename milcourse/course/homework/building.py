"""``milcourse homework new`` and ``build``."""

import ast
from collections.abc import Iterator
from pathlib import Path

import nbformat

from milcourse._files import replace_file, write_if_new
from milcourse._wording import counted
from milcourse.course.building import is_edited
from milcourse.course.grading.secret_cases import SecretCases
from milcourse.course.homework.cells import check_cells, make_homework
from milcourse.course.homework.proving import prove
from milcourse.course.homework.review import advice, summary
from milcourse.course.homework.source_file import Homework, read_homework
from milcourse.homework.plain_data import identity

_EXAMPLE = Path(__file__).parents[1] / "templates" / "homework.py.txt"


def write_example(name: str) -> Path:
    path = Path(f"{name.removesuffix('.py')}.py")
    if not write_if_new(path, _EXAMPLE.read_bytes()):
        raise ValueError(f"{path} is there already. Choose another name.")
    return path


def build_homework(path: Path) -> Iterator[str]:
    """Write the students' notebook and the solved one. It yields what to tell the lecturer."""
    homework = read_homework(path)
    targets = path.with_suffix(".ipynb"), path.with_name(f"{path.stem}_solved.ipynb")
    for target in targets:
        if target.exists() and is_edited(target):
            raise ValueError(f"{target} has been edited. Move it away, and build again.")
    check_cells(homework)
    _check_that_inputs_repeat(homework)
    secrets = SecretCases(homework, is_strict=True)
    keys = [(name, key, secrets.findings[name]) for name, key in secrets.keys.items()]
    yield from (f"{name}: {summary(key, found)}" for name, key, found in keys)
    notes = [f"\n{name}: {text}" for name, key, found in keys for text in advice(key, found)]
    yield from notes
    for node in homework.tree.body:
        has_blank = "BEGIN SOLUTION" in (ast.get_source_segment(homework.text, node) or "")
        if isinstance(node, ast.FunctionDef) and has_blank and node.name not in secrets.keys:
            yield f"Line {node.lineno}: {node.name} has a blank, but no coding_question marks it."

    notebooks = secrets.blank_notebook, make_homework(homework, secrets.packed, is_solved=True)
    prove(secrets, *notebooks)
    points = sum(question.points for question in homework.questions)
    by_hand = sum(task.points for task in secrets.written)
    yield (
        f"\n{counted(len(homework.questions), 'question')}, worth {points:g} in all."
        + f" Read the {counted(len(notes), 'note')} above." * bool(notes)
    )
    yield (
        f"Both notebooks were run and marked. The students' gets 0, and the solved one "
        f"{points - by_hand:g}{f', with {by_hand:g} left for you to mark' * bool(by_hand)}."
    )
    for target, notebook in zip(targets, notebooks, strict=True):
        replace_file(target, f"{nbformat.writes(notebook)}\n".encode())
        yield f"Wrote {target}"


def _check_that_inputs_repeat(homework: Homework) -> None:
    again = read_homework(homework.path).questions
    for first, second, line in zip(homework.questions, again, homework.statements, strict=True):
        if first.coding and second.coding:
            with homework.naming_line(line):
                cases = [identity(c.chosen + c.drawn) for c in (first.coding, second.coding)]
                if cases[0] != cases[1]:
                    raise ValueError(
                        f"the cases of {first.name} differ from run to run, and so would the "
                        "marks. Draw every random number from maker"
                    )
