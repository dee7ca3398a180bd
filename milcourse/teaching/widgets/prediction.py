"""The question that a widget asks before it is played with."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import ipywidgets as ipw

from milcourse.teaching.messages import as_html, boxed


@dataclass(frozen=True)
class Prediction:
    """``answer`` is one of ``choices``. ``reason`` is shown once the student has chosen."""

    question: str
    choices: tuple[str, ...]
    answer: str
    reason: str

    def __post_init__(self) -> None:
        if self.answer not in self.choices:
            raise ValueError(f"The answer {self.answer!r} is not one of {self.choices}.")


class PredictionBox(ipw.VBox):
    """The question, a button for each choice, and then the reason."""

    def __init__(self, prediction: Prediction, on_change: Callable[[], None]) -> None:
        self.buttons = ipw.ToggleButtons(
            options=prediction.choices, value=None, style={"button_width": "auto"}
        )
        question = ipw.HTML(
            boxed(f"<strong>Predict first.</strong> {as_html(prediction.question)}", "help")
        )
        reply = ipw.HTML()
        first: list[str] = []
        super().__init__([question, self.buttons, reply])

        def answer(change: Any) -> None:
            if reply.value:  # the first prediction stands
                self.buttons.value = first[0]
                return
            first.append(change.new)
            right = change.new == prediction.answer
            opening = "Right." if right else f"The answer is “{prediction.answer}”."
            text = f"<strong>{as_html(opening)}</strong> {as_html(prediction.reason)}"
            reply.value = boxed(text, "good" if right else "bad")
            on_change()

        self.buttons.observe(answer, "value")
