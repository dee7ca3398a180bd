"""A challenge: an exercise that is solved in a widget."""

from collections.abc import Callable, Sequence
from typing import Any

from milcourse.teaching.goal import Goal, Verdict
from milcourse.teaching.task import Task
from milcourse.teaching.widget import Widget


class Challenge(Task):
    """A goal to reach with the controls of ``widget``.

    ``judge`` takes, by name, each control that the goal depends on. It uses the library alone, so
    that the verdict does not depend on the student's other answers.
    """

    def __init__(
        self,
        id: str,
        title: str,
        *,
        goal: str,
        widget: type[Widget],
        judge: Callable[..., Verdict],
        hints: Sequence[str],
    ) -> None:
        super().__init__(id, title, hints)
        self._goal = Goal(goal, judge, f"{self._in_notebook}.check")
        self._widget = widget

    def widget(self, **options: Any) -> Widget:
        """The widget, with this goal. ``options``, such as a student's function, go to it."""
        widget = self._widget(**options)
        widget.pursue(self._goal)
        return widget

    def check(self, *unnamed: Any, **answer: Any) -> None:
        """Judge the line that the widget gave, and show the verdict, also kept as ``result``."""
        if not unnamed and not answer:
            self._report(
                "not attempted",
                "Reach the goal in the widget, then put the line that it gives you in this cell.",
            )
            return
        if unnamed or set(answer) != set(self._goal.names):
            form = ", ".join(f"{name}=..." for name in self._goal.names)
            self._report("wrong", f"The line should have this form: `{self._goal.call}({form})`.")
            return
        values = {}
        for name, value in answer.items():
            try:
                values[name] = self._widget.controls[name].checked(value)
            except ValueError as error:
                self._report("wrong", f"`{name}` {error}.")
                return
        verdict = self._goal.verdict(values)
        self._report("right" if verdict.met else "wrong", verdict.remark)
