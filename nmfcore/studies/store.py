"""Reading a study's folder. Every file in it is whole or absent, and holds its own checksum."""

import hashlib
import json
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nmfcore.document import Document
from nmfcore.plugins import Plugin
from nmfcore.studies import checksums
from nmfcore.studies.design import Design
from nmfcore.support.cache import lazy
from nmfcore.support.files import write_whole
from nmfcore.support.validation import InputError

FORMAT = 2  # raise it when the files change; every earlier format must still open
MANIFEST = "study.json"
STORED = re.compile(
    r"study\.json|rows/[0-9]{7}\.parquet|failures/[0-9]{7}\.txt|causes/[0-9a-f]{16}\.json"
)
CONTENTS = b"nmfcore"  # the key in a file of rows that lists its documents and their faults
LONGEST_ATTRIBUTE = 100  # characters; a longer one is a text, and texts are not stored

Faults = Mapping[str, str]  # a message for each user's function that failed on a document


@dataclass(frozen=True, slots=True)
class Entry:
    """What a study records of a document. The title counts too, because Coverage reads it."""

    id: str
    digest: str
    title: str
    sentences: int
    outputs: str = ""  # a digest of the studied systems' summaries
    attributes: Mapping[str, str | float] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, document: Document, systems: Collection[str] = ()) -> "Entry":
        outputs = sorted(
            (output.system, output.sentences, output.indices)
            for output in document.outputs
            if output.system in systems
        )
        digest = digest_of(outputs) if outputs else ""
        given = document.attributes.items()
        short = {name: value for name, value in given if len(str(value)) <= LONGEST_ATTRIBUTE}
        sentences = len(document.sentences)
        return cls(document.id, document.digest, document.title, sentences, digest, short)


def digest_of(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Store:
    path: Path
    design: Design
    entries: tuple[Entry, ...]
    environment: Mapping[str, str]  # format 1 recorded none
    id: str  # ties the other files to this manifest
    format: int = FORMAT

    @classmethod
    def open(cls, path: Path, plugins: Plugin | Iterable[Plugin] = ()) -> "Store":
        manifest = path / MANIFEST
        if not manifest.is_file():
            raise InputError(f"{path}: there is no study here (no {MANIFEST})")
        content = manifest.read_bytes()
        try:
            stored = json.loads(content)
            format = stored["format"]
            if format not in range(1, FORMAT + 1):
                raise InputError(f"it has format {format}, and this version reads up to {FORMAT}")
            if (format > 1 or "id" in stored) and not checksums.is_intact(content, MANIFEST):
                raise InputError("it is damaged or was edited, for its checksum does not match")
            entries = tuple(Entry(**entry) for entry in stored["documents"])
            design = Design.from_dict(stored["design"], plugins)
            environment = dict(stored.get("environment", {}))
            return cls(path, design, entries, environment, stored.get("id", ""), format)
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(f"{manifest} cannot be read as a study: {error}") from error

    def manifest(self) -> bytes:
        content = {
            "format": self.format,
            "id": self.id,
            "environment": dict(self.environment),
            "design": self.design.as_dict(),
            "documents": [
                {name: getattr(e, name) for name in Entry.__slots__} for e in self.entries
            ],
            "checksum": checksums.BLANK,
        }
        return checksums.sealed(json.dumps(content).encode(), MANIFEST)

    @lazy
    def places(self) -> dict[str, int]:
        return {entry.id: place for place, entry in enumerate(self.entries)}

    def read(self, name: str) -> bytes:
        """A stored file, checked. Format 1 has no checksums."""
        content = (self.path / name).read_bytes()
        if self.format > 1 and not checksums.is_intact(content, self.id + name):
            raise damaged(name)
        return content

    def write(self, name: str, content: bytes) -> None:
        """Store a file that holds `checksums.BLANK`."""
        write_whole(self.path / name, checksums.sealed(content, self.id + name))

    def _numbered(self, folder: str) -> dict[int, str]:
        names = (f"{folder}/{file.name}" for file in (self.path / folder).glob("*"))
        found = {int(Path(name).stem): name for name in sorted(filter(STORED.fullmatch, names))}
        return {place: name for place, name in found.items() if place < len(self.entries)}

    def contents(self) -> dict[str, dict[int, Faults]]:
        """For each file of rows, its documents by their place in `entries`."""
        files = self._numbered("rows")
        if self.format == 1:
            return {name: {place: {}} for place, name in files.items()}
        return {name: self._contents_of(name) for name in files.values()}

    def _contents_of(self, name: str) -> dict[int, Faults]:
        from pyarrow import ArrowException, BufferReader, parquet

        try:
            listed = parquet.read_metadata(BufferReader(self.read(name))).metadata[CONTENTS]
            return {self.places[id]: dict(faults) for id, faults in json.loads(listed).items()}
        except (ArrowException, KeyError, TypeError, AttributeError) as error:
            raise damaged(name) from error

    def failures(self, finished: Collection[int]) -> dict[str, str]:
        """Why each document that has no rows failed, by id."""
        found = {}
        for place, name in self._numbered("failures").items():
            if place not in finished:
                try:
                    text = self.read(name).decode(errors="replace")
                except FileNotFoundError:  # a run has just mended it
                    continue
                cause = text if self.format == 1 else text.rpartition("\n")[0]
                found[self.entries[place].id] = cause
        return found


def rows_name(place: int) -> str:
    return f"rows/{place:07}.parquet"


def failure_name(place: int) -> str:
    return f"failures/{place:07}.txt"


def damaged(name: str) -> InputError:
    return InputError(f"{name} is damaged: delete it, and run the study again")


def stored_files(path: Path) -> list[Path]:
    """The files that make up a study. Its tables and report follow from them."""
    files = sorted(path.rglob("*"))
    return [file for file in files if STORED.fullmatch(file.relative_to(path).as_posix())]
