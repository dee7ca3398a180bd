"""What the grader finds of one task."""

from typing import Any, NamedTuple, get_args

from milcourse.teaching.task import Status

_MOST_PARAGRAPHS, _MOST_CHARACTERS = 12, 3000


class Verdict(NamedTuple):
    """``told`` has paragraphs for the student, each with whether it is code."""

    status: str
    mistake: str = ""
    told: list[Any] = []


def as_verdict(report: Any) -> Verdict:
    """The student's code could have written anything here."""
    match report:
        case {"status": status} if status in (*get_args(Status), "missing", "not run"):
            told = report.get("told")
            pairs = [p for p in told if isinstance(p, list) and p] if isinstance(told, list) else []
            texts = [(str(p[0])[:_MOST_CHARACTERS], p[-1] is True) for p in pairs]
            return Verdict(status, str(report.get("mistake") or "")[:80], texts[:_MOST_PARAGRAPHS])
    return Verdict("crashed")
