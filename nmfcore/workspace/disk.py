"""How much disk a folder takes, and errors that name no path of the server."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from nmfcore.limits import MEGABYTE
from nmfcore.support.validation import InputError

BLOCK_BYTES = 4096  # the least that a file takes
_SETTLED_NANOSECONDS = 3 * 10**9  # longer than any file system's clock tick


def in_blocks(size: int) -> int:
    return max(1, -(-size // BLOCK_BYTES)) * BLOCK_BYTES


def size_text(size: int) -> str:
    """Such as "12 kB" or "3.4 MB"."""
    if size < MEGABYTE:
        return f"{size / 1000:.0f} kB"
    return f"{size / MEGABYTE:,.1f}".removesuffix(".0") + " MB"


def size_on_disk(folder: Path) -> int:
    """Files here are replaced, never changed, so a folder is listed again only when it changes."""
    try:
        changed = folder.stat().st_mtime_ns
        is_settled = time.time_ns() - changed > _SETTLED_NANOSECONDS
        size, subfolders = _remembered_listing(folder, changed) if is_settled else _listing(folder)
    except (FileNotFoundError, PermissionError):
        return 0
    return size + sum(map(size_on_disk, subfolders))


def _listing(folder: Path) -> tuple[int, tuple[Path, ...]]:
    size = BLOCK_BYTES
    subfolders = []
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                subfolders.append(Path(entry.path))
                continue
            with suppress(FileNotFoundError):  # a study has just renamed it
                size += in_blocks(entry.stat(follow_symlinks=False).st_size)
    return size, tuple(subfolders)


@lru_cache(maxsize=50_000)
def _remembered_listing(folder: Path, _changed: int) -> tuple[int, tuple[Path, ...]]:
    return _listing(folder)


@contextmanager
def disk_errors(action: str) -> Iterator[None]:
    """Turn a full or read-only disk into a message for a visitor."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or type(error).__name__
        raise InputError(f"the server could not {action}: {cause}") from error
