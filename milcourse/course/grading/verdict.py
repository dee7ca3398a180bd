"""What the grader finds of one task."""

from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

from milcourse.teaching.messages import Code
from milcourse.teaching.task import Status

_MOST_PARAGRAPHS, _MOST_CHARACTERS = 12, 3000
STATUSES = *get_args(Status), "missing", "not run"
INHERITED = "an error in an earlier function"


class Verdict(NamedTuple):
    """``told`` has paragraphs for the student, each with whether it is code.

    For a homework, ``case`` has the arguments of the smallest case that fails.
    """

    status: str
    mistake: str = ""
    told: list[Any] = []
    case: str = ""


def paragraphs(texts: Sequence[str]) -> list[tuple[str, bool]]:
    return [(text, isinstance(text, Code)) for text in texts]


def as_verdict(report: Any) -> Verdict:
    """The student's code could have written anything here."""
    match report:
        case {"status": status} if status in STATUSES:
            told = report.get("told")
            pairs = [p for p in told if isinstance(p, list) and p] if isinstance(told, list) else []
            texts = [(str(p[0])[:_MOST_CHARACTERS], p[-1] is True) for p in pairs]
            return Verdict(status, str(report.get("mistake") or "")[:80], texts[:_MOST_PARAGRAPHS])
    return Verdict("crashed")
