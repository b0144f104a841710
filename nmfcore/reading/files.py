"""A named run of bytes, from a disk, an upload or an archive."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import Any

from nmfcore import limits
from nmfcore.support.validation import InputError
from nmfcore.text.layout import one_line

StrPath = str | os.PathLike[str]


class PastLimit(InputError):
    """An upload or an archive is too large: unlike a bad file, this stops the whole load."""


@dataclass(frozen=True)
class File:
    """Content that is read on demand. A listed file was named by the user, not come across."""

    name: str
    size: int
    open: Callable[[], Any]
    listed: bool = False

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def read(self, size: int = -1) -> bytes:
        with self.open() as stream:
            return stream.read(size)


def stem_of_name(name: str) -> str:
    """A file's name without its folders and extension. "report.2024" has no extension."""
    return re.sub(r"(?<=.)\.[A-Za-z]{1,8}$", "", name.rpartition("/")[2])


def shared_depth(paths: Iterable[Sequence[str]]) -> int:
    """How many leading folders all these paths have in common."""
    return len(list(takewhile(lambda level: len(set(level)) == 1, zip(*paths, strict=False))))


def megabytes(size: int) -> str:
    """A size rounded up, so that one past a limit never reads as equal to it."""
    return f"{-(-size * 10 // limits.MEGABYTE) / 10:,.1f}".removesuffix(".0") + " MB"


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """Word a library's failure on a broken file; each has its own open-ended set of errors."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        if re.search("password|encrypted", str(error), re.IGNORECASE):
            raise InputError(f"The {kind} is protected by a password.") from error
        if isinstance(error, OSError) and error.strerror:
            raise InputError(f"The {kind} cannot be read: {error.strerror}.") from error
        raise InputError(f"The {kind} is damaged or cut off.") from error


def uploaded(files: Iterable[tuple[str, bytes]]) -> list[File]:
    """Files from (name, content) pairs."""
    return [
        File(one_line(name).replace("\\", "/"), len(data), partial(BytesIO, data), listed=True)
        for name, data in files
    ]


def check_prose_size(size: int) -> None:
    if size > limits.MAX_PROSE_BYTES:
        raise InputError(
            f"The text takes {megabytes(size)}; the limit for one document is "
            f"{limits.MAX_SENTENCES:,} sentences and {megabytes(limits.MAX_PROSE_BYTES)}."
        )


def check_upload(files: list[File]) -> None:
    size = sum(file.size for file in files)
    if size > limits.MAX_UPLOAD_BYTES:
        raise PastLimit(
            f"{max(files, key=lambda file: file.size).name}: The upload is {megabytes(size)}; "
            f"the limit is {megabytes(limits.MAX_UPLOAD_BYTES)}."
        )


def on_disk(paths: Iterable[StrPath]) -> list[File]:
    """The files at these paths and below them, named from where the paths part.

    So notes stay short, and tell an app's visitors nothing of the server's folders.
    """
    places = [Path(os.path.normpath(Path(path).expanduser().absolute())) for path in paths]
    shared = shared_depth(place.parent.parts for place in places)
    files: list[File] = []
    for place in places:
        try:
            listed = not place.is_dir()
            for path in [place] if listed else _below(place):
                files.append(_disk_file(path, one_line("/".join(path.parts[shared:])), listed))
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"{one_line(str(place))}: {cause}.") from error
    return files


def _disk_file(path: Path, name: str, listed: bool) -> File:
    if path.is_fifo():  # A pipe can be read only once.
        data = path.read_bytes()
        return File(name, len(data), partial(BytesIO, data), listed)
    return File(name, path.stat().st_size, partial(path.open, "rb"), listed)


def _below(root: Path) -> Iterator[Path]:
    visited = set()
    for folder, folders, names in os.walk(root, onerror=_fail, followlinks=True):
        visited.add(Path(folder).resolve())
        folders[:] = [
            name
            for name in sorted(folders)
            if not name.startswith(".") and Path(folder, name).resolve() not in visited
        ]
        paths = (Path(folder, name) for name in sorted(names))
        yield from filter(Path.is_file, paths)


def _fail(error: OSError) -> None:
    raise OSError(error.errno, f"{error.strerror} ({error.filename})")
