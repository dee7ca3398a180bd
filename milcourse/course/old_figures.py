"""Finding a result that has changed, but still stands in a lesson's text, slides or quiz."""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path

from milcourse.teaching.source import lesson_sources

_NUMBER = re.compile(r"(?<![\w.])(\d+(?:,\d{3})*(?:\.\d+)?)(?!\w|\.\d)")
# A single digit is mostly not a result, as in "lesson 5" or "k = 3".
_DIGIT_IS_A_RESULT = re.compile(r"%| (of|in) (the )?\d| points?\b")
# A lesson's number and its minutes, and a paper's volume and pages.
_NO_RESULT = re.compile(r"(?<![.,])\b0\d\b|\d+ minutes|minutes \d+–\d+|\d+(\(\d+\))?, \d+–\d+")


def old_figures(
    source: Path, before: Sequence[str], after: Sequence[str], still_true: Collection[str] = ()
) -> Iterator[str]:
    """A sentence for each figure that fits what the cells printed ``before``, and not ``after``."""
    changes = list(_changes(before, after))
    for place, line in _prose(source):
        for figure in _NUMBER.finditer(text := _NO_RESULT.sub("", line)):
            is_digit = len(figure[1]) == 1 and not _DIGIT_IS_A_RESULT.match(text, figure.end())
            if is_digit or figure[1] in still_true:
                continue
            for old, new in changes:
                if _states(figure[1], old) and not any(_states(figure[1], own) for own in new):
                    now = f"is now {' or '.join(new)}" if new else "is no longer printed"
                    yield f"{place} has {figure[1]}, but the result {old} {now}: {line.strip()}"
                    break


def _changes(before: Sequence[str], after: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Each printed number that has gone, with whatever stands in its place."""
    old, new = (
        [line for text in texts for line in text.splitlines() if _NUMBER.search(line)]
        for texts in (before, after)
    )
    for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        was, now = (_NUMBER.findall("\n".join(lines)) for lines in (old[a:b], new[c:d]))
        if kind != "equal" and len(was) == len(now):
            yield from ((one, [other]) for one, other in zip(was, now, strict=True) if one != other)
        elif kind != "equal":
            yield from ((one, []) for one in was if one not in now)


def _states(figure: str, result: str) -> bool:
    """Whether the figure is the result, perhaps rounded, or with a share as a percentage."""
    written, value = (float(text.replace(",", "")) for text in (figure, result))
    half_a_digit = 0.5000001 * 10 ** -len(figure.partition(".")[2])
    forms = [value, *[100 * value] * (value <= 1 and "." in result), *[value / 100] * (written < 1)]
    has_two_digits = written >= 19 * half_a_digit
    return any(abs(written - form) <= (half_a_digit if has_two_digits else 1e-9) for form in forms)


def _prose(source: Path) -> Iterator[tuple[str, str]]:
    """The lines of the text, the slides and the quiz, each with its place."""
    is_text = False
    for number, line in enumerate(source.read_text("utf-8").splitlines(), 1):
        if line.startswith("# %%"):
            is_text = "[markdown]" in line
        elif is_text:
            yield f"{source.name}, line {number},", line[2:]
    if (quizzes := source.with_name("quizzes.toml")).exists():
        sources, is_own = lesson_sources(source.parents[1]), False
        for number, line in enumerate(quizzes.read_text("utf-8").splitlines(), 1):
            if line.startswith("[["):
                is_own = sources.get(line.strip("[] ")) == source
            elif is_own:
                yield f"{quizzes.name}, line {number},", line
