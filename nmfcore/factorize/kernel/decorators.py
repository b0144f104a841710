"""The four ways in which the kernel's functions are compiled."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba

from nmfcore.support.compiling import ARITHMETIC, cached_kernel

_INNER = {**ARITHMETIC, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_BORROWING = {**_INNER, "_nrt": False}


def entry_point(function: Callable[..., Any]) -> Any:
    """Compile a function that Python calls. A change to any file here compiles it again."""
    return cached_kernel(function, sorted(Path(__file__).parent.glob("*.py")))


def allocating(function: Callable[..., Any]) -> Any:
    """Compile a function that only compiled code calls."""
    return numba.njit(**_INNER)(function)


def compiled(function: Callable[..., Any]) -> Any:
    """The same, for one that makes no array and so can skip the cost of counting references."""
    return numba.njit(**_BORROWING)(function)


def inlined(function: Callable[..., Any]) -> Any:
    """The same again, but never really called: a call would force a tile out of its registers."""
    return numba.njit(forceinline=True, **_BORROWING)(function)
