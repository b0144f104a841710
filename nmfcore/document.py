"""A document with its references, and a corpus of them."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from nmfcore import limits
from nmfcore.errors import InputError
from nmfcore.text import find_language, split_sentences


@dataclass(frozen=True)
class Document:
    """Sentences to summarize. Each reference is one string, with a sentence a line."""

    id: str
    title: str
    sentences: tuple[str, ...]
    references: tuple[str, ...] = ()
    language: str = "en"

    def __post_init__(self) -> None:
        if not self.sentences:
            raise InputError("The document is empty: it holds no words.")
        if len(self.sentences) > limits.MAX_SENTENCES:
            raise InputError(f"The document has {len(self.sentences):,} sentences.")

    @classmethod
    def from_text(
        cls,
        text: str,
        references: str | Iterable[str] = (),
        *,
        id: str = "document",
        title: str = "",
        language: str | None = None,
    ) -> Self:
        """Split a text into sentences. With no language given, it is detected."""
        code = find_language(language or "en").code
        return cls(id, title, split_sentences(text, code), (), code).with_references(references)

    def with_references(self, texts: str | Iterable[str]) -> Self:
        """This document with more references."""
        texts = [texts] if isinstance(texts, str) else texts
        added = ("\n".join(split_sentences(text, self.language)) for text in texts)
        return replace(self, references=(*self.references, *filter(None, added)))

    @cached_property
    def digest(self) -> str:
        """A key for everything that results depend on: sentences, references and language."""
        content = json.dumps([self.sentences, self.references, self.language])
        return hashlib.sha256(content.encode()).hexdigest()


class Corpus(Mapping[str, Document]):
    """Documents by id, with notes on what reading them skipped or could not match."""

    def __init__(self, documents: Iterable[Document] = (), notes: Iterable[str] = ()) -> None:
        self._documents = {document.id: document for document in documents}
        self._notes = tuple(notes)

    @property
    def notes(self) -> tuple[str, ...]:
        return self._notes

    def describe(self) -> str:
        """One line, such as "533 documents, 1,104 references"."""
        references = sum(len(document.references) for document in self.values())
        return f"{counted(len(self), 'document')}, {counted(references, 'reference')}"

    def __getitem__(self, id: str) -> Document:
        return self._documents[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._documents)

    def __len__(self) -> int:
        return len(self._documents)

    def __repr__(self) -> str:
        return f"<Corpus of {self.describe()}>"


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 document", "1,104 references"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
