"""A lecturer's file: run, checked, and split into its questions and what students may see."""

import ast
import contextlib
import keyword
import re
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from milcourse.homework.plain_data import to_plain
from milcourse.homework.questions import Question
from milcourse.teaching import Case, Exercise
from milcourse.teaching.exercises.answers import as_text
from milcourse.teaching.exercises.attempt import attempt, quietly
from milcourse.teaching.exercises.judging import judge
from milcourse.teaching.source import solved, unsolved


@dataclass(frozen=True)
class Homework:
    """``statements`` has the one that makes each question, and ``names`` the file's globals."""

    path: Path
    text: str
    questions: list[Question]
    statements: list[ast.stmt]
    tree: ast.Module
    names: dict[str, Any]

    def definition(self, question: Question) -> ast.FunctionDef:
        found = (node for node in reversed(self.tree.body) if isinstance(node, ast.FunctionDef))
        if not (own := next((node for node in found if node.name == question.name), None)):
            raise ValueError("the solution must be a function that this file defines with def")
        return own

    @contextlib.contextmanager
    def naming_line(self, statement: Any) -> Iterator[None]:
        """Any error is told with the last line of the file that ran, or else the statement's."""
        try:
            yield
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [statement.lineno, *(f.lineno for f in frames if f.filename == str(self.path))]
            kind = "" if type(error) is ValueError else f"{type(error).__name__}: "
            notes = "".join(f" {note}" for note in getattr(error, "__notes__", ()))
            raise ValueError(f"{self.path.name}, line {lines[-1]}: {kind}{error}.{notes}") from None


def read_homework(path: Path) -> Homework:
    try:
        tree = ast.parse(text := path.read_text("utf-8-sig"), str(path))
    except SyntaxError as error:
        raise ValueError(f"{path.name}, line {error.lineno}: {error.msg}.") from None
    except UnicodeError:
        raise ValueError(f"{path.name} is not UTF-8 text. Save it as that.") from None
    _check_markers(path, text)
    homework = Homework(path, text, [], [], tree, {"__name__": "homework"})
    for statement in tree.body:
        with homework.naming_line(statement), quietly():
            if isinstance(question := _run(statement, homework), Question):
                _check_question(homework, question)
                homework.questions.append(question)
                homework.statements.append(statement)
            elif re.search(r"\b(coding|choice|written)_question\(", ast.unparse(statement)):
                # Or else its answer would be copied into the students' notebook.
                raise ValueError("a question must stand by itself, outside any loop or assignment")
    if not homework.questions:
        raise ValueError(f"{path.name} has no questions. `milcourse homework new` writes some.")
    return homework


def _run(statement: ast.stmt, homework: Homework) -> Any:
    file = str(homework.path)
    if isinstance(statement, ast.Expr):
        return eval(compile(ast.Expression(statement.value), file, "eval"), homework.names)
    return exec(compile(ast.Module([statement], []), file, "exec"), homework.names)


def _check_markers(path: Path, text: str) -> None:
    line = 1
    for cell in re.split(r"(?m)^(?=# %%)", text):
        is_text = re.match(r"# %%.*\[(markdown|md|raw)\]", cell)
        if is_text and (code := re.search(r"(?m)^ *(?:[^#\s]|#+ *BEGIN +SOLUTION)", cell)):
            at = line + cell.count("\n", 0, code.start())
            raise ValueError(
                f"{path.name}, line {at}: this is code in a cell of text, where students would see "
                "all of it. Put the line '# %%' above it. If it is text, start it with '# '."
            )
        try:
            solved(cell)
        except ValueError as error:
            raise ValueError(f"{path.name}, in the cell at line {line}: {error}") from None
        line += cell.count("\n")


def _check_question(homework: Homework, question: Question) -> None:
    taken = ["score", *(other.name for other in homework.questions)]
    if not (name := question.name).isidentifier() or keyword.iskeyword(name) or name in taken:
        raise ValueError(f"{name!r} cannot name a question: use a new word, with no spaces")
    if exercise := question.exercise:
        lines = homework.text.splitlines()[homework.definition(question).lineno - 1 :]
        own = re.split(r"\n(?=[^\s#)])", "\n".join(lines), maxsplit=1)[0]
        if unsolved(own) == own:
            raise ValueError(
                f"students would see all of {question.name}. Put its solution between the lines "
                "'### BEGIN SOLUTION' and '### END SOLUTION'"
            )
        check_solution(exercise, exercise.visible_cases)
        for mistake in exercise.mistakes:
            if judge(exercise, mistake.function, explains=False).status == "right":
                raise ValueError(f"the mistake {mistake.name!r} gives the right answer every time")


def check_solution(exercise: Exercise, cases: list[Case]) -> None:
    for case in cases:
        first, second = (attempt(exercise.reference, case) for _ in range(2))
        if first.error:
            first.error.add_note(f"The arguments were {as_text(case)}")
            raise first.error
        to_plain([case, first.answer])
        is_steady = exercise.same(first.answer, second.answer) and first.changed is None
        if first.answer is None or not is_steady:
            raise ValueError(
                f"{exercise.title} must return the same answer every time, and leave its arguments "
                f"as they are. It did not for {as_text(case)}"
            )
