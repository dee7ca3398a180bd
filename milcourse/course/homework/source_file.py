"""A lecturer's file: run, and split into its questions."""

import ast
import contextlib
import keyword
import re
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from milcourse.homework.questions import Question, seed_globally
from milcourse.teaching.exercises.attempt import quietly


@dataclass(frozen=True)
class Homework:
    """``statements`` has the one that makes each question, and ``names`` the file's globals."""

    path: Path
    text: str
    questions: list[Question]
    statements: list[ast.stmt]
    tree: ast.Module
    names: dict[str, Any]

    def definition(self, name: str) -> ast.FunctionDef:
        found = (node for node in reversed(self.tree.body) if isinstance(node, ast.FunctionDef))
        if not (own := next((node for node in found if node.name == name), None)):
            raise ValueError("the solution must be a function that this file defines with def")
        return own

    def used_by(self, name: str) -> list[ast.FunctionDef]:
        """The definition of a function, and of each of the file's that it may call."""
        defined = {node.name: node for node in self.tree.body if isinstance(node, ast.FunctionDef)}
        found = [defined.pop(name)]
        for definition in found:
            names = (node.id for node in ast.walk(definition) if isinstance(node, ast.Name))
            found += [defined.pop(own) for own in dict.fromkeys(names) if own in defined]
        return found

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
            stop = "" if "\n" in str(error) or str(error).endswith((".", "?")) else "."
            place = f"{self.path.name}, line {lines[-1]}"
            raise ValueError(f"{place}: {kind}{error}{stop}{notes}") from None


def read_homework(path: Path) -> Homework:
    try:
        tree = ast.parse(text := path.read_text("utf-8-sig"), str(path))
    except SyntaxError as error:
        raise ValueError(f"{path.name}, line {error.lineno}: {error.msg}.") from None
    except UnicodeError:
        raise ValueError(f"{path.name} is not UTF-8 text. Save it as that.") from None
    seed_globally(0)  # so that any data that the file draws is the same in every run
    homework = Homework(path, text, [], [], tree, {"__name__": "homework"})
    for statement in tree.body:
        with homework.naming_line(statement), quietly():
            if isinstance(question := _run(statement, homework), Question):
                _check_name(homework, question)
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


def _check_name(homework: Homework, question: Question) -> None:
    taken = ["score", *(other.name for other in homework.questions)]
    if not (name := question.name).isidentifier() or keyword.iskeyword(name) or name in taken:
        raise ValueError(f"{name!r} cannot name a question: use a new word, with no spaces")
    if question.coding:
        homework.definition(name)
