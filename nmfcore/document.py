"""A document with its references, and a corpus of them."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from nmfcore.limits import MAX_CHARACTERS, MAX_SENTENCE_WORDS, MAX_SENTENCES
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted
from nmfcore.text import find_language, split_sentences
from nmfcore.text.detection import detect_language, require_spaces
from nmfcore.text.languages import ENGLISH
from nmfcore.text.layout import one_line
from nmfcore.text.sentences import reference_lines

_PROBE_CHARACTERS = 100_000


@dataclass(frozen=True)
class Output:
    """Another summarizer's summary of one document: its text, or its choice of sentences."""

    system: str
    sentences: tuple[str, ...] = ()  # the text as given, a sentence each
    indices: tuple[int, ...] | None = None  # from 0; given in place of a text


@dataclass(frozen=True)
class Document:
    """Sentences to summarize. Each reference is one string, with a sentence a line."""

    id: str
    title: str
    sentences: tuple[str, ...]
    references: tuple[str, ...] = ()
    language: str = ENGLISH
    attributes: Mapping[str, str | float] = field(default_factory=dict, hash=False)
    outputs: tuple[Output, ...] = ()

    def __post_init__(self) -> None:
        if not self.sentences:
            raise InputError("The document is empty: it holds no words.")
        _check_sentences(self.sentences, "document")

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
        check_length(text)
        code = language_of(text, language)
        sentences = split_sentences(text, code)
        return cls(
            one_line(str(id)), one_line(title), sentences, _split_all(references, code), code
        )

    def with_references(self, texts: str | Iterable[str]) -> Self:
        """This document with more references. Blank ones are ignored."""
        return replace(self, references=self.references + _split_all(texts, self.language))

    @cached_property
    def digest(self) -> str:
        """A key for the content: sentences, references and language."""
        content = json.dumps([self.sentences, self.references, self.language])
        return hashlib.sha256(content.encode()).hexdigest()


class Corpus(Mapping[str, Document]):
    """Documents by id, with notes on what reading them skipped or could not match."""

    def __init__(self, documents: Iterable[Document] = (), notes: Iterable[str] = ()) -> None:
        self._documents: dict[str, Document] = {}
        self._notes = tuple(notes)
        for document in documents:
            if self._documents.setdefault(document.id, document) != document:
                raise InputError(f"Two different documents have the id {document.id!r}.")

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


def language_of(text: str, chosen: str | None) -> str:
    """The code of the chosen language, or else of the detected one, or else English."""
    require_spaces(text)
    return find_language(chosen or detect_language(text) or ENGLISH).code


def check_length(text: str, kind: str = "document") -> None:
    """Refuse a text far past the limits without the cost of splitting all of it."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"The {kind} has {len(text):,} characters; "
            f"the limit is {MAX_SENTENCES:,} sentences and {MAX_CHARACTERS:,} characters."
        )
    check_opening(text, kind)


def check_opening(text: str, kind: str = "document") -> None:
    """Refuse a text whose opening alone has too many sentences, or one that is too long."""
    found = 0
    for end in range(_PROBE_CHARACTERS, min(len(text), MAX_CHARACTERS), _PROBE_CHARACTERS):
        part = text[end - _PROBE_CHARACTERS : end]
        sentences = split_sentences(part, language_of(part, None))
        found += len(sentences)
        words = max((sentence.count(" ") + 1 for sentence in sentences), default=0)
        # Headings and a guessed language make these counts rough, hence the margins.
        if words > 2 * MAX_SENTENCE_WORDS:
            raise _long_sentence(f"A sentence of the {kind} has at least {words:,} words")
        if found > 1.5 * MAX_SENTENCES:
            raise InputError(
                f"The {kind} has {found:,} sentences in its first {end:,} characters; "
                f"the limit is {MAX_SENTENCES:,} sentences."
            )


def _long_sentence(finding: str) -> InputError:
    return InputError(f"{finding}; the limit is {MAX_SENTENCE_WORDS:,}. Are full stops missing?")


def _check_sentences(sentences: tuple[str, ...], kind: str) -> None:
    if len(sentences) > MAX_SENTENCES:
        raise InputError(
            f"The {kind} has {len(sentences):,} sentences; the limit is {MAX_SENTENCES:,}."
        )
    for number, sentence in enumerate(sentences, 1):
        if (words := sentence.count(" ") + 1) > MAX_SENTENCE_WORDS:
            raise _long_sentence(f"Sentence {number:,} of the {kind} has {words:,} words")


def _split_all(references: str | Iterable[str], language: str) -> tuple[str, ...]:
    split = []
    for text in [references] if isinstance(references, str) else references:
        check_length(text, "reference")
        require_spaces(text)
        lines = reference_lines(text, language)
        _check_sentences(lines, "reference")
        split.append("\n".join(lines))
    return tuple(filter(None, split))
