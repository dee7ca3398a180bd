"""Running a student's function once, whatever it does."""

import contextlib
import copy
import io
import traceback
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from milcourse.teaching.answers import same_value

_MOST_PRINTED = 1000


class _ShortLog(io.StringIO):
    """Keeps only the start, since an endless loop may print for ever."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, _MOST_PRINTED - self.tell())])
        return len(text)


@contextlib.contextmanager
def quietly() -> Iterator[io.StringIO]:
    """Hold back prints and warnings, which a function that is called many times would repeat."""
    with contextlib.redirect_stdout(_ShortLog()) as log, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield log


@dataclass(frozen=True)
class Attempt:
    """What one call did. ``changed`` is the position of an argument that it altered."""

    answer: Any
    error: BaseException | None
    printed: str
    changed: int | None


def attempt(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Attempt:
    """Call ``function`` on a copy of ``arguments``. Only an interrupt gets out."""
    copies = copy.deepcopy(arguments)
    answer, error = None, None
    with quietly() as log:
        try:
            answer = function(*copies)
            if isinstance(answer, Iterator):
                answer = list(answer)
        except (Exception, SystemExit) as raised:
            error = raised
    changed = (at for at, given in enumerate(arguments) if not same_value(copies[at], given))
    return Attempt(answer, error, log.getvalue().rstrip(), next(changed, None))


def students_frame(
    error: BaseException, function: Callable[..., Any]
) -> traceback.FrameSummary | None:
    """The last line that ran in the notebook, rather than inside a library."""
    notebook = getattr(function, "__globals__", None)
    frames = zip(
        traceback.walk_tb(error.__traceback__),
        traceback.extract_tb(error.__traceback__),
        strict=True,
    )
    own = [summary for (frame, _), summary in frames if frame.f_globals is notebook]
    return own[-1] if own else None
