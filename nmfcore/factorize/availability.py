"""Whether the SIMD kernel can be used. It leans on private parts of numba, so it may not be."""

import threading
import warnings
from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

_loading = threading.Lock()
_failure: str | None = None


def usable_kernel() -> bool:
    """Compile or load the kernel. If that fails, warn once and return False."""
    with _loading:
        return _load()


def has_tried_kernel() -> bool:
    """Whether `usable_kernel` already knows its answer."""
    return _load.cache_info().currsize > 0


def fallback_reason() -> str | None:
    """Say why models are fitted by scikit-learn and not by the much faster kernel.

    It compiles nothing, so a failure to compile shows only after the first fit.

    Returns
    -------
    str or None
        A message for the user, or None if nothing is known to be wrong.
    """
    _attempt(_import_kernel)
    if _failure is None:
        return None
    return (
        f"The fast solver cannot be used ({_failure}). Models are fitted by scikit-learn's "
        "solver, which takes the same steps but is much slower."
    )


def is_compiled() -> bool:
    """Say whether a fit can start at once.

    Returns
    -------
    bool
        False when the next fit will first have to compile the kernel.
    """
    return _attempt(lambda: _import_kernel().is_compiled()) is not False


@cache
def _load() -> bool:
    _attempt(lambda: _import_kernel().load())
    reason = fallback_reason()
    if reason:
        warnings.warn(reason, RuntimeWarning, stacklevel=1)
    return reason is None


def _import_kernel() -> ModuleType:
    if import_module("numba").config.DISABLE_JIT:
        raise RuntimeError("NUMBA_DISABLE_JIT is set")
    return import_module("nmfcore.factorize.kernel")


def _attempt(action: Callable[[], Any]) -> Any:
    """The action's result, or None if it or an earlier one failed."""
    global _failure
    if _failure:
        return None
    try:
        return action()
    except MemoryError:
        raise  # says nothing about the kernel
    except Exception as error:
        _failure = str(error).strip().partition("\n")[0] or type(error).__name__
        return None
