"""Writing a study's folder: one writer at a time, and only rows that belong together."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from filelock import FileLock, Timeout

from nmfcore.document import Document
from nmfcore.studies import checksums
from nmfcore.studies.design import Design
from nmfcore.studies.environment import Environment, conflict, this_environment
from nmfcore.studies.resuming import ADVICE, resumed
from nmfcore.studies.store import MANIFEST, Entry, Store, digest_of, failure_name, rows_name
from nmfcore.support.files import PARTIAL_FILES, write_whole
from nmfcore.support.validation import InputError

_LOCK = ".lock"


@dataclass(frozen=True)
class Outcome:
    """What a worker made of some documents."""

    failures: Mapping[str, str]  # by id
    finished: tuple[str, ...] = ()
    rows: bytes = b""  # of the finished documents, as Parquet with a blank checksum
    environment: Environment = field(default_factory=dict)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Be the only writer of a study's rows, tables and report."""
    try:
        lock = FileLock(path / _LOCK).acquire(timeout=0)
    except Timeout:
        raise InputError(f"{path}: another run is writing this study now") from None
    with lock:
        for folder in ("", "rows", "failures", "tables"):
            for left_by_a_kill in (path / folder).glob(PARTIAL_FILES):
                left_by_a_kill.unlink()
        yield


class Writer:
    """Adds documents to a locked study."""

    def __init__(self, store: Store, documents: Mapping[str, Document]) -> None:
        self.store = store
        self.contents = store.contents()  # as it was before this run
        self._documents = documents
        self._has_rows = bool(self.contents)

    def keep(self, ids: list[str], outcome: Outcome) -> None:
        """Store the documents' rows, and why any of them has none."""
        places = self.store.places
        if outcome.finished:
            self._check_environment(outcome.environment)
        if outcome.failures and rows_name(places[ids[0]]) in self.contents:
            return  # a second try did worse than the rows that are stored
        for id, cause in outcome.failures.items():
            text = f"{cause}\n{checksums.BLANK}"
            self.store.write(failure_name(places[id]), text.encode(errors="replace"))
        if outcome.finished:
            self.store.write(rows_name(places[outcome.finished[0]]), outcome.rows)
            self._has_rows = True
        for id in outcome.finished:
            (self.store.path / failure_name(places[id])).unlink(missing_ok=True)

    def _check_environment(self, now: Environment) -> None:
        """The first rows decide the environment, because Dask's workers may not have ours."""
        store = self.store
        if not self._has_rows and now != store.environment:
            self.store = _saved(replace(store, environment=now))
        elif found := conflict(store.environment, now, store.design, self._documents.values()):
            raise InputError(
                f"{store.path} holds rows made with {found}. That can change the numbers: "
                f"finish the study with the same versions and kind of CPU, or {ADVICE}"
            )


@contextmanager
def claimed(path: Path, design: Design, documents: Mapping[str, Document]) -> Iterator[Writer]:
    """The writer of this very study, new or begun before."""
    entries = tuple(Entry.of(document, design.systems) for document in documents.values())
    if path.exists() and not (path / MANIFEST).exists():
        _require_empty(path)
    path.mkdir(parents=True, exist_ok=True)
    with locked(path):
        if (path / MANIFEST).exists():
            found = Store.open(path)
            store = resumed(found, design, entries)
            if store.format > 1 and store.manifest() != found.manifest():
                _saved(store)
        else:
            texts = [(entry.id, entry.digest, entry.title, entry.outputs) for entry in entries]
            id = digest_of([design.as_dict(), texts])
            environment = this_environment(design.uses_numerics)
            store = _saved(Store(path, design, entries, environment, id))
        yield Writer(store, documents)


def _require_empty(path: Path) -> None:
    if not path.is_dir():
        raise InputError(f"{path} is a file, and a study needs a folder")
    if any(not file.name.startswith(".") for file in path.iterdir()):
        raise InputError(f"{path} holds other files and no study: choose a new or empty folder")


def _saved(store: Store) -> Store:
    write_whole(store.path / MANIFEST, store.manifest())
    return store
