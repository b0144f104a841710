"""One workspace's files: reading them, and changing them all or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path

from nmfcore.support.files import write_whole
from nmfcore.support.validation import InputError
from nmfcore.workspace.content import Content, content_name, unpack
from nmfcore.workspace.disk import BLOCK_BYTES, disk_errors, in_blocks, size_on_disk
from nmfcore.workspace.index import INDEX, Index, decode_index, encode_index
from nmfcore.workspace.storage import EXPIRES, Storage, expiry_of, today


@dataclass
class Change:
    """The index to edit in place, and the files that it will name."""

    index: Index
    contents: list[Content] = field(default_factory=list)
    studies: dict[str, Path] = field(default_factory=dict)  # folders to move in, by id


@dataclass(frozen=True)
class Folder:
    storage: Storage
    path: Path
    keep_days: int | None  # after the last visit; None keeps it for good

    def index(self) -> Index:
        with disk_errors("read your workspace"):
            try:
                return decode_index((self.path / INDEX).read_bytes())
            except FileNotFoundError:
                return Index()

    def content(self, hash: str) -> Content:
        with disk_errors("read your workspace"):
            return Content(hash, (self.path / content_name(hash)).read_bytes())

    def text(self, hash: str) -> bytes:
        return unpack(self.content(hash))

    def study_path(self, id: str) -> Path:
        return self.path / "studies" / id

    def size(self) -> int:
        return size_on_disk(self.path)

    def require_headroom(self) -> None:
        """For work that writes as it goes. It ends a little early, so as not to pass a limit."""
        self.storage.require_room(self.path, self.storage.visitor_bytes // 100)

    @contextmanager
    def changing(self) -> Iterator[Change]:
        """Edit the newest index. An error, in the block or on the disk, changes nothing."""
        with self.storage.locked():
            change = Change(self.index())
            before = encode_index(change.index)
            yield change
            after = encode_index(change.index)
            if after == before and not change.contents:
                return
            try:
                self._write(change, after, in_blocks(len(after)) - in_blocks(len(before)))
            finally:
                self._delete_unused(self.index())

    def _write(self, change: Change, index: bytes, growth: int) -> None:
        files = {self.path / content_name(each.hash): each.packed for each in change.contents}
        growth += sum(in_blocks(len(packed)) for path, packed in files.items() if not path.exists())
        growth += sum(map(size_on_disk, change.studies.values()))
        growth -= sum(map(_size_of, self._unused(change.index)))
        if not self.path.exists():
            growth += 5 * BLOCK_BYTES  # its folders, its index and its date
        if growth > 0:
            self.storage.require_room(self.path, growth)
        self.path.mkdir(mode=0o700, exist_ok=True)
        self._write_expiry()
        for path, packed in files.items():
            write_whole(path, packed)
        for id, source in change.studies.items():
            self.study_path(id).parent.mkdir(exist_ok=True)
            shutil.rmtree(self.study_path(id), ignore_errors=True)  # left by a crash
            source.rename(self.study_path(id))
        write_whole(self.path / INDEX, index)

    def _unused(self, index: Index) -> set[Path]:
        hashes = index.document_files() | index.edit_files()
        used = {self.path / content_name(hash) for hash in hashes}
        used |= set(map(self.study_path, index.studies))
        return {*self.path.glob("content/*"), *self.path.glob("studies/*")} - used

    def _delete_unused(self, index: Index) -> None:
        for path in [self.path] if index.is_empty() else self._unused(index):
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink(missing_ok=True)

    def delete(self) -> None:
        """Delete it all, even if it cannot be read."""
        with self.storage.locked(), suppress(FileNotFoundError):
            # The index goes first, so that a crash cannot leave it naming deleted files.
            (self.path / INDEX).unlink(missing_ok=True)
            shutil.rmtree(self.path)

    def expiry(self) -> date | None:
        return expiry_of(self.path)

    def renew(self) -> None:
        """Note a visit. The date is stored, so no other server deletes it sooner than was said."""
        if self.path.exists() and self.expiry() != self._next_expiry():
            with suppress(InputError), self.storage.locked():  # a full disk must not end a visit
                self._write_expiry()

    def _next_expiry(self) -> date | None:
        return None if self.keep_days is None else today() + timedelta(days=self.keep_days)

    def _write_expiry(self) -> None:
        last_day = self._next_expiry()
        if last_day is None:
            (self.path / EXPIRES).unlink(missing_ok=True)
        elif last_day != self.expiry() and self.path.exists():
            write_whole(self.path / EXPIRES, last_day.isoformat().encode())


def _size_of(path: Path) -> int:
    return size_on_disk(path) if path.is_dir() else in_blocks(path.stat().st_size)
