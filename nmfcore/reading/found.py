"""What a reader can find in a file. Each carries the name of the place it came from."""

from dataclasses import dataclass

from nmfcore.document import Document


@dataclass(frozen=True, slots=True)
class Entry:
    """A document that brought its own id. NIST's sentence-tagged copies yield to raw ones."""

    name: str
    document: Document
    tagged: bool = False


@dataclass(frozen=True, slots=True)
class Prose:
    """A file's running text; its name decides whether it is a document or a reference."""

    name: str
    text: str
    title: str = ""
    listed: bool = False


@dataclass(frozen=True, slots=True)
class Abstract:
    """A reference from a perdocs file."""

    name: str
    document_id: str
    text: str


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file, row or document that was left out, and a sentence on why."""

    name: str
    cause: str


@dataclass(frozen=True, slots=True)
class Remark:
    """Something that the user should know about how a file was read."""

    name: str
    text: str


Found = Entry | Prose | Abstract | Skipped | Remark
