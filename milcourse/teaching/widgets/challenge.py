"""A challenge: an exercise that is solved in a widget."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from milcourse.teaching.messages import Code
from milcourse.teaching.task import Judgement, Task
from milcourse.teaching.widgets.goal import Goal, Verdict
from milcourse.teaching.widgets.saving_wins import keep_in_cell
from milcourse.teaching.widgets.widget import Widget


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
        since: int = 1,
    ) -> None:
        super().__init__(id, title, hints, since)
        self.goal = Goal(goal, judge, f"{self.in_notebook}.check")
        self.controls, self.prediction = widget.controls, widget.prediction
        self._widget = widget

    def widget(self, **options: Any) -> Widget:
        """The widget, with this goal. ``options``, such as a student's function, go to it."""
        widget = self._widget(**options)
        widget.pursue(self.goal)
        return widget

    def check(self, *unnamed: Any, **answer: Any) -> None:
        """Judge an answer, and show the verdict, which is also kept as ``result``.

        With no arguments, it takes the winning answer from the widget, and writes it into the call.
        """
        if unnamed or answer:
            self.report(self.judged({} if unnamed else answer), answer)
        elif self.goal.won is None:
            how = "Reach the goal in the widget, then run this cell again."
            self.report(Judgement("not attempted", [how]))
        else:
            kept = "To keep your answer, put this line in the cell:"
            if keep_in_cell(self.name, self.goal.arguments):
                kept = (
                    "Your answer is now in this cell. If your editor has not put it there, do so:"
                )
            status, told, *_ = self.judged(self.goal.won)
            self.report(Judgement(status, [*told, kept, Code(self.goal.line)]), self.goal.won)

    def judged(self, answer: Mapping[str, Any]) -> Judgement:
        if set(answer) != set(self.goal.names):
            form = ", ".join(f"{name}=..." for name in self.goal.names)
            return Judgement(
                "wrong", [f"The line should have this form: `{self.goal.call}({form})`."]
            )
        values = {}
        for name, value in answer.items():
            try:
                values[name] = self.controls[name].checked(value)
            except ValueError as error:
                return Judgement("wrong", [f"`{name}` {error}."])
        met, remark = self.goal.verdict(values)
        return Judgement("right" if met else "wrong", [remark])

    @property
    def standing(self) -> str:
        if self.goal.won and self.result.status != "right":
            return f"won, but not yet kept. Run `{self.goal.call}()`"
        return super().standing
