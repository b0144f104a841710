"""Archives to the files in them, within the limits. Nothing is ever written to disk."""

import bz2
import gzip
import lzma
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import BytesIO
from typing import Any

from nmfcore import limits
from nmfcore.reading.files import File, PastLimit, megabytes, parsing
from nmfcore.reading.notes import Notes
from nmfcore.support.validation import InputError
from nmfcore.text.layout import one_line

_DECOMPRESSORS: dict[bytes, Callable[[BytesIO], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_ZIP_ENTRY = b"PK\x01\x02"
# Zip files that are one document or one workbook.
_PACKAGES = (".docx", ".docm", ".xlsx", ".xlsm", ".pptx", ".odt", ".ods", ".odp", ".epub", ".pages")
_SYSTEM_FILE = re.compile(r"(?:^|/)(?:\.[^./]|__MACOSX/)")


class Unpacker:
    """Lists what archives hold, counting it against the limits before any of it is parsed."""

    def __init__(self) -> None:
        self._bytes = 0
        self._files = 0

    def expand(self, files: Iterable[File], notes: Notes, depth: int = 0) -> list[File]:
        """The files, with each archive replaced by its members. A broken one yields none."""
        expanded: list[File] = []
        for file in files:
            try:
                with parsing("file"):
                    head = file.read(512)
                with parsing("file" if file.suffix in _PACKAGES else "archive"):
                    members = self._members(file, head, depth)
            except PastLimit:
                raise
            except InputError as error:
                notes.skip(file.name, error)
            else:
                expanded += [file] if members is None else self.expand(members, notes, depth + 1)
        return expanded

    def _members(self, file: File, head: bytes, depth: int) -> list[File] | None:
        decompress = next((d for mark, d in _DECOMPRESSORS.items() if head.startswith(mark)), None)
        if not (decompress or head.startswith(ZIP_MARKS) or _is_tar(head)):
            return None
        if depth >= limits.MAX_ARCHIVE_DEPTH and file.suffix not in _PACKAGES:
            raise PastLimit(
                f"{file.name}: Archives are nested {depth + 1} deep; "
                f"the limit is {limits.MAX_ARCHIVE_DEPTH}."
            )
        if depth:
            self._bytes -= file.size  # It gives way to what it holds.
        self._check(file, self._bytes + file.size, self._files)
        data = file.read()
        if decompress:
            return self._decompressed(file, lambda: decompress(BytesIO(data)))
        if head.startswith(ZIP_MARKS):
            return self._zipped(file, data)
        self._count(file, size=file.size)
        return list(self._tarred(file, BytesIO(data)))

    def _decompressed(self, file: File, open_stream: Callable[[], Any]) -> list[File]:
        """Measure the stream first and keep none of it, so that a bomb costs no memory."""
        before = self._bytes
        with open_stream() as stream:
            while chunk := stream.read(limits.MEGABYTE):
                self._count(file, size=len(chunk))
        name = re.sub(r"(?i)\.(gz|bz2|xz)$", "", file.name)
        inner = File(name, self._bytes - before, open_stream, file.listed)
        return list(self._tarred(file, open_stream())) if _is_tar(inner.read(512)) else [inner]

    def _zipped(self, file: File, data: bytes) -> list[File] | None:
        # Counting the entries' marks is far quicker than parsing a huge directory.
        self._check(file, self._bytes, self._files + data.count(_ZIP_ENTRY))
        archive = zipfile.ZipFile(BytesIO(data))
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        # zipfile never reads past a declared size, so these can be trusted.
        self._count(file, size=sum(entry.file_size for entry in entries), files=len(entries))
        if file.suffix in _PACKAGES or "[Content_Types].xml" in archive.namelist():
            return None
        return [
            _member(file, entry.filename, entry.file_size, partial(archive.open, entry))
            for entry in entries
            if not _SYSTEM_FILE.search(entry.filename)
        ]

    def _tarred(self, file: File, stream: Any) -> Iterator[File]:
        archive = tarfile.TarFile(fileobj=stream)
        for entry in archive:
            self._count(file, size=entry.size if entry.issparse() else 0, files=1)
            if entry.isfile() and not _SYSTEM_FILE.search(entry.name):
                yield _member(file, entry.name, entry.size, partial(archive.extractfile, entry))
        stream.seek(archive.offset)
        if stream.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise EOFError  # tarfile takes a broken header for the end.

    def _count(self, file: File, size: int, files: int = 0) -> None:
        self._bytes += size
        self._files += files
        self._check(file, self._bytes, self._files)

    @staticmethod
    def _check(file: File, size: int, files: int) -> None:
        if size > limits.MAX_UNPACKED_BYTES:
            found = megabytes(size)
            limit = megabytes(limits.MAX_UNPACKED_BYTES)
        elif files > limits.MAX_UNPACKED_FILES:
            found = f"{files:,} files"
            limit = f"{limits.MAX_UNPACKED_FILES:,} files"
        else:
            return
        raise PastLimit(f"{file.name}: It unpacks to at least {found}; the limit is {limit}.")


def _is_tar(head: bytes) -> bool:
    return head[257:263] in (b"ustar\0", b"ustar ") and b"\0" in head[:257]


def _member(archive: File, name: str, size: int, open_member: Callable[[], Any]) -> File:
    name = one_line(name).replace("\\", "/").removeprefix("./")
    return File(f"{archive.name}/{name}", size, open_member)
