"""Compiling with numba, once where a cache folder is writable."""

import hashlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from llvmlite.binding import get_host_cpu_name

# `contract` allows fused multiply-adds. Nothing else is relaxed, so NaN and infinity still spread.
_ARITHMETIC: dict[str, Any] = {"error_model": "numpy", "fastmath": {"contract"}}
_INNER = {**_ARITHMETIC, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_BORROWING = {**_INNER, "_nrt": False}
_OUTER = {**_ARITHMETIC, "nogil": True, "no_cfunc_wrapper": True}


def allocating(function: Callable[..., Any]) -> Any:
    """Compile a function that only compiled code calls."""
    return numba.njit(**_INNER)(function)


def compiled(function: Callable[..., Any]) -> Any:
    """The same, for one that makes no array and so can skip the cost of counting references."""
    return numba.njit(**_BORROWING)(function)


def inlined(function: Callable[..., Any]) -> Any:
    """The same again, but never really called: a call would force a tile out of its registers."""
    return numba.njit(forceinline=True, **_BORROWING)(function)


def cached_kernel(function: Callable[..., Any]) -> Any:
    """Compile a function that Python calls. It runs without the GIL and is cached on disk."""
    try:
        return numba.njit(cache=True, **_OUTER)(function)
    except RuntimeError:  # no folder to cache in
        return numba.njit(**_OUTER)(function)


def entry_point(function: Callable[..., Any]) -> Any:
    """A cached kernel of the solver, which calls into other files.

    numba's cache would miss a change to those, but it names its files after the function.
    """
    sources = [Path(__file__), *sorted(Path(function.__code__.co_filename).parent.glob("*.py"))]
    changed = [source.stat().st_mtime for source in sources]
    build = (changed, numba.__version__, sys.version_info[:2], get_host_cpu_name())
    function.__qualname__ += "_" + hashlib.sha256(repr(build).encode()).hexdigest()[:12]
    return cached_kernel(function)


def is_ready(entry: Any) -> bool:
    """Whether an entry point is compiled, in this process or on disk."""
    folder, name = entry.stats.cache_path, entry.py_func.__qualname__
    return bool(entry.signatures or (folder and any(Path(folder).glob(f"*.{name}-*.nbc"))))
