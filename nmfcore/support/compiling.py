"""Compiling with numba, once where a cache folder is writable."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

# `contract` allows fused multiply-adds. Nothing else is relaxed, so NaN and infinity still spread.
ARITHMETIC: dict[str, Any] = {"error_model": "numpy", "fastmath": {"contract"}}
_OPTIONS = {**ARITHMETIC, "nogil": True, "no_cfunc_wrapper": True}


def cached_kernel(function: Callable[..., Any], sources: list[Path] | None = None) -> Any:
    """Compile a function on its first call. It runs without the GIL and is cached on disk.

    `sources` are the other files that hold code which it calls. Where numba cannot be imported
    or is switched off, the function stays plain Python.
    """
    try:
        import numba
    except ImportError:
        return function
    kernel: Any = numba.njit(**_OPTIONS)(function)
    # There may be no folder to cache in, or numba may have changed its private parts.
    with suppress(RuntimeError, ImportError, AttributeError):
        from nmfcore.support.machine_code import MachineCodeCache

        own_files = [Path(__file__), Path(function.__code__.co_filename)]
        kernel._cache = MachineCodeCache(function, [*own_files, *(sources or [])])
    return kernel


def is_ready(kernel: Any) -> bool:
    """Whether a `cached_kernel` has been compiled, in this process or on disk."""
    on_disk = getattr(kernel._cache, "has_code", lambda: False)
    return bool(kernel.signatures) or on_disk()
