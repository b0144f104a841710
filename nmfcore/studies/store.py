"""A study's folder. Every file in it is either whole or absent."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from nmfcore.document import Document
from nmfcore.studies.design import Design
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted

FORMAT = 1  # raise it when the files change, or the numbers that a design gives
MANIFEST = "study.json"
_LOCK = ".lock"
_PARTIAL = ".partial"  # the leading dot hides it from Parquet readers


@dataclass(frozen=True, slots=True)
class Entry:
    """What a study records of a document. The title counts too, for `coverage` reads it."""

    id: str
    digest: str
    title: str
    sentences: int

    @classmethod
    def of(cls, document: Document) -> "Entry":
        return cls(document.id, document.digest, document.title, len(document.sentences))


@dataclass(frozen=True)
class Store:
    path: Path
    design: Design
    entries: tuple[Entry, ...]

    @classmethod
    def open(cls, path: Path) -> "Store":
        manifest = path / MANIFEST
        if not manifest.is_file():
            raise InputError(f"{path}: there is no study here (no {MANIFEST})")
        try:
            stored = json.loads(manifest.read_bytes())
            if stored["format"] != FORMAT:
                raise InputError(
                    f"it has format {stored['format']}, and this version's is {FORMAT}"
                )
            entries = tuple(Entry(**entry) for entry in stored["documents"])
            return cls(path, Design.from_dict(stored["design"]), entries)
        except (ValueError, KeyError, TypeError, AttributeError, InputError) as error:
            raise InputError(f"{manifest} cannot be read as a study: {error}") from error

    def rows_file(self, number: int) -> Path:
        return self.path / "rows" / f"{number:07}.parquet"

    def _failure_file(self, number: int) -> Path:
        return self.path / "failures" / f"{number:07}.txt"

    def _numbers(self, folder: str) -> set[int]:
        stems = (file.stem for file in (self.path / folder).glob("[0-9]*.*"))
        numbers = (int(stem) for stem in stems if stem.isdecimal())
        return {number for number in numbers if number < len(self.entries)}

    def finished(self) -> list[int]:
        """The documents that have rows, by their place in `entries`."""
        return sorted(self._numbers("rows"))

    def failures(self) -> dict[str, str]:
        """Why each document that has no rows failed, by id."""
        numbers = sorted(self._numbers("failures") - self._numbers("rows"))
        return {self.entries[n].id: self._failure_file(n).read_text("utf-8") for n in numbers}

    def keep(self, number: int, outcome: bytes | str) -> None:
        """Store a document's rows, or the reason that it has none."""
        if isinstance(outcome, str):
            write_whole(self._failure_file(number), outcome.encode(errors="replace"))
        else:
            write_whole(self.rows_file(number), outcome)
            self._failure_file(number).unlink(missing_ok=True)


@contextmanager
def claimed(path: Path, design: Design, documents: Iterable[Document]) -> Iterator[Store]:
    """The store of this very study, new or begun before, with no other writer."""
    wanted = Store(path, design, tuple(map(Entry.of, documents)))
    if path.exists() and not (path / MANIFEST).exists():
        _require_empty(path)
    path.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(path / _LOCK).acquire(timeout=0)
    except Timeout:
        raise InputError(f"{path}: another run is writing this study now") from None
    with lock:
        yield _resumed(wanted) if (path / MANIFEST).exists() else _created(wanted)


def _require_empty(path: Path) -> None:
    if not path.is_dir():
        raise InputError(f"{path} is a file, and a study needs a folder")
    if any(not file.name.startswith(".") for file in path.iterdir()):
        raise InputError(f"{path} holds other files and no study: choose a new or empty folder")


def _created(store: Store) -> Store:
    documents = [{name: getattr(e, name) for name in Entry.__slots__} for e in store.entries]
    manifest = {"format": FORMAT, "design": store.design.as_dict(), "documents": documents}
    write_whole(store.path / MANIFEST, json.dumps(manifest).encode())
    return store


def _resumed(wanted: Store) -> Store:
    found, advice = Store.open(wanted.path), "choose another folder"
    if difference := found.design.difference(wanted.design):
        raise InputError(f"{found.path} holds a study with {difference}: {advice}")
    if ids := {entry.id for entry in set(found.entries) ^ set(wanted.entries)}:
        raise InputError(
            f"{found.path} holds a study of other documents ({counted(len(ids), 'document')} "
            f"added, missing or changed, first {min(ids)}): {advice}"
        )
    return found


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that neither a kill, a power cut nor a full disk leaves a part of it."""
    partial = path.with_name(_PARTIAL)
    try:
        path.parent.mkdir(exist_ok=True)
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from error
