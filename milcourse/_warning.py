"""A warning that points at the user's own line, however deep in a pipeline it arises."""

import inspect
import warnings

_LIBRARIES = "milcourse", "sklearn", "joblib", "contextlib"


def warn_the_user(message: str, category: type[Warning] = UserWarning) -> None:
    frame, level = inspect.currentframe(), 1
    while frame and str(frame.f_globals.get("__name__")).partition(".")[0] in _LIBRARIES:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
