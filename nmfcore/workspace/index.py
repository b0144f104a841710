"""The stored format. A workspace is a folder:

    workspace.json        the index below, replaced whole at each change
    content/HASH.json.gz  a collection's documents or edits, never changed once written
    studies/ID/           a study's folder
    expires               the day after which the server may delete it all, if there is one

A change writes its content first and the index last, so a crash leaves the old state or the new.
"""

import secrets
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from nmfcore.support.validation import InputError

FORMAT = 1
INDEX = "workspace.json"

MAX_NAME_CHARACTERS = 80
MAX_NOTE_CHARACTERS = 10_000
MAX_TAGS = 50
MAX_ITEMS = 200  # collections, and studies
MAX_INDEX_BYTES = 20_000_000

# These two become file names, so nothing else may pass for them.
Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{12}\Z")]
Hash = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_CHARACTERS)]


class KeptCollection(Struct, frozen=True):
    name: Name
    documents: Hash
    count: int


class KeptStudy(Struct, frozen=True):
    """A study, and the documents as they were when it began."""

    name: Name
    source: str  # the id of the collection
    documents: Hash | None  # None for a collection of the server's, which is not copied
    edits: Hash | None
    count: int
    design: dict[str, Any]


class Remark(Struct, frozen=True, omit_defaults=True):
    """What a visitor wrote about one document of a study."""

    tags: Annotated[tuple[Name, ...], Meta(max_length=MAX_TAGS)] = ()
    note: Annotated[str, Meta(max_length=MAX_NOTE_CHARACTERS)] = ""


BLANK = Remark()


class Index(Struct):
    format: int = FORMAT
    collections: dict[Id, KeptCollection] = {}
    edits: dict[str, Hash] = {}  # by collection, the server's too
    studies: dict[Id, KeptStudy] = {}
    remarks: dict[str, dict[str, Remark]] = {}  # by study, the server's too, then by document

    def is_empty(self) -> bool:
        return not (self.collections or self.edits or self.studies or self.remarks)

    def document_files(self) -> set[str]:
        holders: list[KeptCollection | KeptStudy] = [
            *self.collections.values(),
            *self.studies.values(),
        ]
        return {holder.documents for holder in holders if holder.documents}

    def edit_files(self) -> set[str]:
        of_studies = {study.edits for study in self.studies.values() if study.edits}
        return of_studies | set(self.edits.values())


class _Version(Struct):
    format: int


def new_id() -> str:
    """Random, so that an id in a link names nothing in another visitor's workspace."""
    return secrets.token_hex(6)


def decode_index(content: bytes) -> Index:
    try:
        version = msgspec.json.decode(content, type=_Version).format
        if version == FORMAT:
            return msgspec.json.decode(content, type=Index)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"the workspace's index is damaged: {error}") from error
    raise InputError(
        f"the workspace has format {version}, and this version of nmfcore reads format {FORMAT}"
    )


def encode_index(index: Index) -> bytes:
    """The file's bytes. What could not be read again is refused."""
    for kind, items in (("collections", index.collections), ("studies", index.studies)):
        if len(items) > MAX_ITEMS:
            raise InputError(f"a workspace holds at most {MAX_ITEMS} {kind}: remove one first")
    content = msgspec.json.encode(index)
    if len(content) > MAX_INDEX_BYTES:
        raise InputError(f"a workspace holds at most {MAX_INDEX_BYTES / 1e6:.0f} MB of notes")
    return content


def revised_remark(stored: Remark, seen: Remark, wanted: Remark) -> Remark:
    """Make the change from `seen` to `wanted`, and keep what another tab has stored meanwhile."""
    kept = [tag for tag in stored.tags if tag in wanted.tags or tag not in seen.tags]
    added = [tag for tag in wanted.tags if tag not in seen.tags]
    distinct: dict[str, str] = {}  # tags that differ only in spaces or letter case are one
    for tag in [*kept, *added]:
        if words := " ".join(tag.split()):
            distinct.setdefault(words.casefold(), words)
    note = _revised_note(stored.note, seen.note.strip(), wanted.note.strip())
    if any(len(tag) > MAX_NAME_CHARACTERS for tag in distinct.values()):
        raise InputError(f"a tag may have at most {MAX_NAME_CHARACTERS} characters")
    if len(distinct) > MAX_TAGS:
        raise InputError(f"a document may have at most {MAX_TAGS} tags")
    if len(note) > MAX_NOTE_CHARACTERS:
        raise InputError(f"a note may have at most {MAX_NOTE_CHARACTERS:,} characters")
    return Remark(tuple(distinct.values()), note)


def _revised_note(stored: str, seen: str, wanted: str) -> str:
    if wanted == seen:
        return stored
    if stored == seen or stored in wanted:
        return wanted
    return stored if wanted in stored else f"{stored}\n\n{wanted}"


def unused_name(wanted: str, taken: set[str]) -> str:
    """`wanted` on one line and within the limit, numbered if another item has that name."""
    stem = " ".join(wanted.split())[: MAX_NAME_CHARACTERS - len(" (999)")] or "Untitled"
    name = stem
    number = 1
    while name in taken:
        number += 1
        name = f"{stem} ({number})"
    return name
