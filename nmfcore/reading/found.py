"""What extraction can find in a file. Each carries the name of the file that it came from."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

from nmfcore import limits
from nmfcore.support.validation import InputError

T = TypeVar("T")
Text = str | list[str]  # Running text, or sentences whose breaks are kept.
# Where a row stands ("line 3"), and its cells by column or a sentence on what is wrong with it.
Row = tuple[str, dict[str, Any] | str]


@dataclass(slots=True)
class Draft:
    """A document before it is split. A broken row is one too, so that no later row shifts."""

    name: str
    id: str
    body: Text
    title: str = ""
    references: list[Text] = field(default_factory=list)
    attributes: dict[str, str | float] = field(default_factory=dict)
    place: str = ""  # Within the file, such as "line 3".
    problem: str = ""
    tagged: bool = False  # NIST's sentence-tagged copies yield to raw ones.

    @property
    def label(self) -> str:
        return f"{self.name}, {self.place}" if self.place else self.name


@dataclass(slots=True)
class Prose:
    """A file's running text; its name decides whether it is a document or a reference."""

    name: str
    text: str
    title: str = ""
    listed: bool = False


@dataclass(slots=True)
class Lines:
    """A file with a document or a summary on each line."""

    name: str
    lines: list[str]


@dataclass(slots=True)
class Table:
    """Rows of documents or summaries, before their columns have roles."""

    name: str
    rows: list[Row]
    listed: bool = True
    sheet: str = ""


@dataclass(slots=True)
class Abstract:
    """A DUC summary, which names its document. A peer is a system's, not an assessor's."""

    name: str
    document_id: str
    text: Text
    peer: bool = False


Found = Draft | Prose | Lines | Table | Abstract


def limited(rows: Iterable[T]) -> list[T]:
    """The rows or lines of one file, refused as soon as there are too many."""
    kept = list(islice(rows, limits.MAX_ROWS + 1))
    check_rows(len(kept))
    return kept


def check_rows(count: int) -> None:
    if count > limits.MAX_ROWS:
        raise InputError(
            f"It has at least {count:,} rows or lines; the limit is {limits.MAX_ROWS:,}."
        )
