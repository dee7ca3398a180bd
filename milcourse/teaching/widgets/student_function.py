"""A student's function, plugged into a widget."""

import copy
from collections.abc import Callable
from typing import Any

from milcourse.teaching.exercises.attempt import students_frame
from milcourse.teaching.exercises.exercise import Exercise
from milcourse.teaching.exercises.helpers import as_helper
from milcourse.teaching.exercises.writing import as_text
from milcourse.teaching.messages import Code


class StudentFunction:
    """Calls ``function``, or else the exercise's, on copies of its arguments.

    A challenge's verdict is the library's. So while ``is_checked``, the library's answer is the one
    that is drawn, and ``doubt`` says where the student's differs from it.
    """

    def __init__(self, function: Callable[..., Any] | None, exercise: Exercise | None) -> None:
        self.function: Any = function or (exercise and as_helper(exercise, exercise.reference))
        self.is_checked, self.doubt = False, ""
        self._exercise = exercise
        self._name = getattr(self.function, "__name__", "function")

    @property
    def is_ours(self) -> bool:
        return str(getattr(self.function, "__module__", "")).startswith("milcourse.")

    def __call__(self, *arguments: Any) -> Any:
        answer = self.function(*copy.deepcopy(arguments))
        if self.is_ours or not self.is_checked or self._exercise is None:
            return answer
        expected = self._exercise.reference(*arguments)
        if not self._exercise.same(answer, expected):
            self.doubt = (
                f"Here yours gives {as_text(answer)[:60]}, but the library's gives "
                f"{as_text(expected)[:60]}, and that is what is shown."
            )
        return expected

    @property
    def remarks(self) -> list[str]:
        if self.function is None:
            return []
        if self.is_ours:
            return ["The widget uses our function. Once yours is right, run this cell again."]
        return [f"The widget uses your function, {self._name}. {self.doubt}".strip()]

    def explain(self, error: BaseException) -> tuple[str, ...]:
        """The error, and the student's part in it."""
        told = f"{type(error).__name__}: {error}"[:300]
        if isinstance(error, KeyboardInterrupt):
            told = "You stopped it. If it was stuck, look for a loop that never ends."
        if self.function is None or self.is_ours:
            return (told,)
        again = "Fix it, then run its cell and this one again."
        if frame := students_frame(error, self.function):
            where = f"Your function `{frame.name}` stopped at line {frame.lineno}:"
            return told, where, Code(frame.line), again
        return told, f"The widget could not use what your function `{self._name}` returned. {again}"
