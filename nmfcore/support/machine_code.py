"""A disk cache for numba's machine code, which a damaged file or a full disk cannot break.

numba's own cache runs whatever it reads, and misses changes to the files that a function calls.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.registry import cpu_target
from numba.core.serialize import dumps

from nmfcore.support.files import write_whole

CHECKSUM_BYTES = hashlib.sha256().digest_size


def compile_target() -> tuple[str, str, str]:
    """The platform, the CPU's name and the CPU's features that numba compiles for."""
    return cpu_target.target_context.codegen().magic_tuple()


class MachineCodeCache(FunctionCache):
    """A file for each signature of a function. It holds a checksum, and then the code."""

    def __init__(self, function: Callable[..., Any], sources: list[Path]) -> None:
        super().__init__(function)  # finds a writable folder, or raises RuntimeError
        self._folder = Path(self.cache_path)
        self._function_name = f"{Path(function.__code__.co_filename).stem}.{function.__name__}"
        source_digest = _digest([source.read_bytes() for source in sources])
        versions = (sys.version_info[:2], numba.__version__, np.__version__)
        self._source_name = f"{self._function_name}-{source_digest}"
        self._build_name = f"{self._source_name}-{_digest((versions, compile_target()))}"

    def has_code(self) -> bool:
        return any(map(_read, self._folder.glob(f"{self._build_name}-*.nbc")))

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The compiled function, or None to have numba compile it."""
        context.refresh()
        code = _read(self._path(signature))
        return self._impl.rebuild(context, pickle.loads(code)) if code else None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not self._impl.check_cachable(compiled):
            return
        code = dumps(self._impl.reduce(compiled))
        with suppress(OSError):  # the next process will compile again
            self._folder.mkdir(parents=True, exist_ok=True)
            write_whole(self._path(signature), hashlib.sha256(code).digest() + code)
            self._remove_outdated()

    def _path(self, signature: Any) -> Path:
        return self._folder / f"{self._build_name}-{_digest(signature)}.nbc"

    def _remove_outdated(self) -> None:
        for path in self._folder.glob(f"{self._function_name}-*.nbc"):
            if not path.name.startswith(self._source_name):
                path.unlink()


def _digest(value: Any) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def _read(path: Path) -> bytes | None:
    """The file's code, unless it is missing or damaged."""
    try:
        content = path.read_bytes()
    except OSError:
        return None
    code = content[CHECKSUM_BYTES:]
    return code if hashlib.sha256(code).digest() == content[:CHECKSUM_BYTES] else None
