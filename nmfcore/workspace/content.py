"""The files that hold documents and edits: gzipped JSON, named by a hash of what they hold."""

import gzip
import hashlib
import io
import json
import zlib
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from nmfcore.document import Corpus, Document
from nmfcore.limits import MEGABYTE
from nmfcore.support.validation import InputError

MAX_CONTENT_BYTES = 400 * MEGABYTE  # of one file, unpacked
T = TypeVar("T")


@dataclass(frozen=True)
class Content:
    hash: str
    packed: bytes


class _StoredCorpus(msgspec.Struct):
    documents: list[dict[str, Any]]
    notes: list[str]


def content_name(hash: str) -> str:
    return f"content/{hash}.json.gz"


def hash_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def pack(value: Any) -> Content:
    text = json.dumps(value, separators=(",", ":")).encode()
    if len(text) > MAX_CONTENT_BYTES:
        raise InputError(
            f"that is {len(text) / MEGABYTE:,.0f} MB of text, and a collection may hold "
            f"{MAX_CONTENT_BYTES / MEGABYTE:,.0f} MB"
        )
    return Content(hash_of(text), gzip.compress(text, compresslevel=3, mtime=0))


def unpack(content: Content) -> bytes:
    """The JSON text, if it is within the limit and still has its hash."""
    try:
        with gzip.open(io.BytesIO(content.packed)) as file:
            text = file.read(MAX_CONTENT_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"the workspace's {content_name(content.hash)} is damaged") from error
    if len(text) > MAX_CONTENT_BYTES or hash_of(text) != content.hash:
        raise InputError(f"the workspace's {content_name(content.hash)} is damaged")
    return text


def parse(text: bytes, kind: type[T]) -> T:
    try:
        return msgspec.convert(json.loads(text), kind)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise InputError(f"a file of the workspace is damaged: {error}") from error


def pack_corpus(corpus: Corpus) -> Content:
    documents = [document.as_dict() for document in corpus.values()]
    return pack({"documents": documents, "notes": corpus.notes})


def parse_corpus(text: bytes) -> Corpus:
    stored = parse(text, _StoredCorpus)
    if not stored.documents:
        raise InputError("a collection of the workspace has no documents")
    return Corpus(map(Document.from_dict, stored.documents), stored.notes)
