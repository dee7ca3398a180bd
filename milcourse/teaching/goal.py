"""The goal that a widget can be given."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple


class Verdict(NamedTuple):
    """Whether a goal is met. ``remark`` says what is still lacking, or why it works."""

    met: bool
    remark: str


@dataclass(frozen=True)
class Goal:
    """``judge`` takes some of a widget's controls, by name. ``call`` records a winning answer."""

    text: str
    judge: Callable[..., Verdict]
    call: str

    @property
    def names(self) -> list[str]:
        return list(inspect.signature(self.judge).parameters)

    def verdict(self, values: Mapping[str, Any]) -> Verdict:
        return self.judge(**{name: values[name] for name in self.names})

    def line(self, values: Mapping[str, Any]) -> str:
        return f"{self.call}({', '.join(f'{name}={values[name]!r}' for name in self.names)})"
