"""A widget for a goal that sliding alone would reach."""

from typing import Any

import ipywidgets as ipw

from milcourse.teaching.widgets.goal import Goal, Verdict
from milcourse.teaching.widgets.widget import State, Widget

TRIES = 8


class LimitedTries(Widget):
    """A setting's result is shown and judged only once it is in ``tried``, and tries are few.

    `set` tries a setting, whatever the count. The starting one is free.
    """

    def __init__(self) -> None:
        self.tried = [State(**{name: control.start for name, control in self.controls.items()})]
        self._button = ipw.Button(button_style="primary", layout={"width": "130px"})
        self._button.on_click(lambda _: self.set() if self._left else None)
        super().__init__()
        self.toolbar.children = [*self.inputs.values(), self._button, self.toolbar.children[-1]]

    @property
    def _left(self) -> int:
        return max(0, TRIES + 1 - len(self.tried))

    def set(self, **values: Any) -> None:
        self.move(**values)
        if self.state not in self.tried:
            self.tried.append(self.state)
            self.show_working()
        self.redraw()

    def reset(self) -> None:
        del self.tried[1:]
        super().reset()

    def redraw(self, density: float = 1) -> None:
        self._button.description = f"Try it ({self._left} left)"
        super().redraw(density)

    def judge(self, goal: Goal, state: State) -> Verdict:
        if state in self.tried:
            return super().judge(goal, state)
        if self._left:
            return Verdict(
                False, "You have not tried this setting. Think first, then press Try it."
            )
        return Verdict(False, "No tries are left. Work out what they tell you, then press Reset.")
