"""Compiling with numba, once where a cache folder is writable."""

from collections.abc import Callable
from pathlib import Path
from typing import Any


def cached_kernel(function: Callable[..., Any]) -> Any:
    import numba

    try:
        return numba.njit(nogil=True, error_model="numpy", cache=True)(function)
    except RuntimeError:  # no folder to cache in
        return numba.njit(nogil=True, error_model="numpy")(function)


def is_compiled() -> bool:
    """False when the next fit will first have to compile the solver."""
    from nmfcore.factorize.descent import descend

    folder = descend.stats.cache_path
    return bool(descend.signatures or (folder and any(Path(folder).glob("descent.descend-*.nbc"))))
