"""How every kernel is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# The kernels that could not be cached, for `milcourse doctor`.
uncached: list[str] = []


def kernel(function: Function) -> Function:
    """Compile on first use, without the GIL, and keep the machine code where a folder allows it.

    There is no ``fastmath``: it reorders and fuses arithmetic, so laptops would disagree.
    A kernel may call only kernels in its own file, because Numba's cache watches no other.
    """
    return _compiled(function, fastmath=False)


def inexact_kernel(function: Function) -> Function:
    """A `kernel` that may reorder and fuse its arithmetic. Its values must never reach a result."""
    return _compiled(function, fastmath={"reassoc", "contract"})


def _compiled(function: Function, **options: Any) -> Function:
    try:
        return cast(Function, numba.njit(nogil=True, cache=True, **options)(function))
    except RuntimeError:  # no cache folder is writable, as on some JupyterHubs
        uncached.append(function.__name__)
        return cast(Function, numba.njit(nogil=True, **options)(function))
