"""How every kernel is compiled."""

import contextlib
import os
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])

# NUMBA_DISABLE_JIT=1 runs the kernels as plain Python, for a debugger or a measure of coverage.
IS_COMPILING = not numba.config.DISABLE_JIT  # type: ignore[attr-defined]

# For `milcourse doctor`: why each kernel that could not be cached was not.
uncached: dict[str, str] = {}


def kernel(function: Function) -> Function:
    """Compile on first use, without the GIL, and keep the machine code where a folder allows it.

    There is no ``fastmath``: it reorders and fuses arithmetic, so laptops would disagree.
    Dividing by 0 gives what NumPy gives, since a check would keep loops off the vector lanes.
    A kernel may call only kernels in its own file, because Numba's cache watches no other.
    """
    return _compiled(function, fastmath=False)


def inexact_kernel(function: Function) -> Function:
    """A `kernel` that may reorder and fuse its arithmetic. Its values must never reach a result."""
    return _compiled(function, fastmath={"reassoc", "contract"})


def _compiled(function: Function, **options: Any) -> Function:
    if not IS_COMPILING:
        return function
    compiled: Any = numba.njit(nogil=True, error_model="numpy", **options)(function)
    try:
        compiled._cache = _ForgivingCache(function)  # where cache=True would put Numba's own
    except RuntimeError:  # as on some JupyterHubs
        uncached[function.__name__] = "no cache folder is writable"
    return cast(Function, compiled)


class _ForgivingCache(FunctionCache):
    """Numba's cache, except that a damaged file or a full disk costs only the time to compile."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            code = super().load_overload(sig, target_context)
            # Two processes that save at once can file code under each other's argument types.
            return code if code and code.signature.args == tuple(sig) else None
        except Exception:  # a damaged pickle raises errors of every kind
            self._forget()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            super().save_overload(sig, data)
        except Exception as error:
            self._forget()  # the index is written first, and may now name an older version's code
            uncached[self._py_func.__name__] = f"{self.cache_path} cannot be written to ({error})"

    def _forget(self) -> None:
        with contextlib.suppress(OSError):
            os.remove(self._cache_file._index_path)
