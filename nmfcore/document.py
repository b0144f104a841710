"""A document with its references and other systems' outputs, and a corpus of documents."""

import hashlib
import json
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Integral, Real
from typing import Any, Self

from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted
from nmfcore.text.languages import ENGLISH, find_language
from nmfcore.text.layout import one_line
from nmfcore.text.size import check_sentences
from nmfcore.text.splitting import split_document, split_reference, split_summary


@dataclass(frozen=True, repr=False)
class Output:
    """A system's summary of one document: its text, or its choice of sentences.

    Parameters
    ----------
    system : str
        The system's name.
    sentences : tuple of str
        The text as given, without markers. It is empty if the system wrote nothing.
    indices : tuple of int, optional
        The document's sentences that the system chose, from 0, given in place of a text.
    """

    system: str
    sentences: tuple[str, ...] = ()
    indices: tuple[int, ...] | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.system, str) and self.system.strip()):
            raise InputError(f"A system's name must be some text, not {self.system!r}.")
        object.__setattr__(self, "sentences", _tuple_of(str, self.sentences, "sentences"))
        if self.indices is not None:
            indices = _tuple_of(Integral, self.indices, "indices")
            object.__setattr__(self, "indices", tuple(map(int, indices)))

    def __repr__(self) -> str:
        count = len(self.sentences if self.indices is None else self.indices)
        return f"<Output of {self.system!r}: {counted(count, 'sentence')}>"


@dataclass(frozen=True, repr=False)
class Document:
    """Sentences to summarize. `from_text` makes one from running text.

    Parameters
    ----------
    id : str
        The name by which a corpus knows it.
    title : str
        Its heading, which is not a sentence. It may be empty.
    sentences : sequence of str
        The sentences, which are kept as given.
    references : sequence of str
        Reference summaries, each with a sentence a line. One that repeats another, up to
        letter case and white space, is ignored.
    language : str
        A code or an English name.
    attributes : mapping of str to str or float
        Facts about the document, such as a table's other columns.
    outputs : sequence of Output
        Other systems' summaries of it, one for each system.
    """

    id: str
    title: str
    sentences: tuple[str, ...]
    references: tuple[str, ...] = ()
    language: str = ENGLISH
    attributes: Mapping[str, str | float] = field(default_factory=dict, hash=False)
    outputs: tuple[Output, ...] = ()

    def __post_init__(self) -> None:
        for name in ("id", "title", "language"):
            if not isinstance(getattr(self, name), str):
                raise InputError(f"A document's {name} must be text, not {getattr(self, name)!r}.")
        sentences = _checked_sentences(self.sentences)
        checked = {
            "sentences": sentences,
            "references": _checked_references(self.references),
            "language": find_language(self.language).code,
            "attributes": _checked_attributes(self.attributes),
            "outputs": _checked_outputs(self.outputs, len(sentences)),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)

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
        """Split a text into sentences.

        Parameters
        ----------
        text : str
            Running text. Sentence markers such as ``<t>`` are breaks, not words.
        references : str or iterable of str
            Reference summaries.
        id, title : str
            The document's name and heading.
        language : str, optional
            A code or an English name. By default it is detected.

        Returns
        -------
        Document
        """
        if not isinstance(text, str):
            raise InputError(f"The text must be a string, not {type(text).__name__}.")
        sentences, code = split_document(text, language)
        references = _split_references(references, code)
        return cls(one_line(str(id)), one_line(str(title)), sentences, references, code)

    def with_references(self, texts: str | Iterable[str]) -> Self:
        """This document with more references.

        Parameters
        ----------
        texts : str or iterable of str
            Blank ones are ignored, and so are those that the document has already.

        Returns
        -------
        Document
            It equals this one if nothing was added.
        """
        return replace(self, references=self.references + _split_references(texts, self.language))

    def without_reference(self, number: int) -> Self:
        """This document less one reference.

        Parameters
        ----------
        number : int
            The reference's index in `references`, from 0.

        Returns
        -------
        Document
        """
        count = len(self.references)
        if not (isinstance(number, Integral) and 0 <= number < count):
            raise InputError(
                f"There is no reference at index {number!r}: "
                f"{self.id} has {counted(count, 'reference')}, counted from 0."
            )
        return replace(self, references=self.references[:number] + self.references[number + 1 :])

    def with_output(self, name: str, text: str) -> Self:
        """This document with a system's summary, in place of any that the system had.

        Parameters
        ----------
        name : str
            The system's name.
        text : str
            Its summary. Sentence markers such as ``<t>`` are breaks, not words.

        Returns
        -------
        Document
        """
        if not (isinstance(name, str) and isinstance(text, str)):
            raise InputError("A system's name and its summary must both be text.")
        output = Output(one_line(name), split_summary(text, self.language, "summary"))
        if not output.sentences:
            raise InputError("The summary is empty: it holds no words.")
        by_system = {each.system: each for each in (*self.outputs, output)}
        return replace(self, outputs=tuple(by_system.values()))

    def without_output(self, name: str) -> Self:
        """This document less a system's summary, if it has one.

        Parameters
        ----------
        name : str
            The system's name.

        Returns
        -------
        Document
        """
        return replace(self, outputs=tuple(each for each in self.outputs if each.system != name))

    def as_dict(self) -> dict[str, Any]:
        """The whole document in JSON's types.

        Returns
        -------
        dict
            What `from_dict` takes.
        """
        return {
            "id": self.id,
            "title": self.title,
            "sentences": list(self.sentences),
            "references": list(self.references),
            "language": self.language,
            "attributes": dict(self.attributes),
            "outputs": [
                {
                    "system": output.system,
                    "sentences": list(output.sentences),
                    "indices": None if output.indices is None else list(output.indices),
                }
                for output in self.outputs
            ],
        }

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Self:
        """The document that `as_dict` described. Nothing is split or cleaned again.

        Parameters
        ----------
        fields : mapping
            At least `id` and `sentences`.

        Returns
        -------
        Document
        """
        try:
            outputs = [Output(**output) for output in fields.get("outputs", ())]
            return cls(**{"title": "", **fields, "outputs": outputs})
        except (TypeError, AttributeError) as error:
            raise InputError(f"This is not a stored document ({error}).") from error

    @cached_property
    def digest(self) -> str:
        """A key for the sentences, references and language. It ignores outputs and attributes."""
        content = json.dumps([self.sentences, self.references, self.language])
        return hashlib.sha256(content.encode()).hexdigest()

    def __repr__(self) -> str:
        sentences = counted(len(self.sentences), "sentence")
        return f"<Document {self.id!r}: {sentences}, {counted(len(self.references), 'reference')}>"


class Corpus(Mapping[str, Document]):
    """Documents by id, with notes on how they were read.

    Parameters
    ----------
    documents : iterable of Document
        Their ids must differ.
    notes : iterable of str
        What reading skipped, could not match, or had to decide.
    """

    def __init__(self, documents: Iterable[Document] = (), notes: Iterable[str] = ()) -> None:
        self._documents: dict[str, Document] = {}
        self._notes = tuple(notes)
        for document in _tuple_of(Document, documents, "documents"):
            kept = self._documents.setdefault(document.id, document)
            if kept is not document and kept != document:
                raise InputError(f"Two different documents have the id {document.id!r}.")

    @property
    def notes(self) -> tuple[str, ...]:
        """What reading skipped, could not match, or had to decide."""
        return self._notes

    @property
    def systems(self) -> tuple[str, ...]:
        """The names of the systems that have an output for some document."""
        names = (output.system for document in self.values() for output in document.outputs)
        return tuple(dict.fromkeys(names))

    def describe(self) -> str:
        """Count what the corpus holds.

        Returns
        -------
        str
            One line, such as "533 documents, 1,104 references".
        """
        references = sum(len(document.references) for document in self.values())
        counts = [counted(len(self), "document"), counted(references, "reference")]
        if systems := self.systems:
            counts.append(counted(len(systems), "system"))
        return ", ".join(counts)

    def __getitem__(self, id: str) -> Document:
        return self._documents[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._documents)

    def __len__(self) -> int:
        return len(self._documents)

    def __repr__(self) -> str:
        return f"<Corpus of {self.describe()}>"


def _split_references(texts: str | Iterable[str], language: str) -> tuple[str, ...]:
    texts = _tuple_of(str, [texts] if isinstance(texts, str) else texts, "references")
    return tuple(split_reference(text, language) for text in texts)


def _tuple_of(kind: type, values: Any, name: str) -> tuple[Any, ...]:
    if type(values) is not tuple:
        if isinstance(values, str | bytes | Mapping | set) or not isinstance(values, Iterable):
            raise InputError(f"The {name} must be a list, not {type(values).__name__}.")
        values = tuple(values)
    for found in set(map(type, values)):
        if found is bool or not issubclass(found, kind):
            wanted = "int" if kind is Integral else kind.__name__
            raise InputError(f"Each of the {name} must be {wanted}, not {found.__name__}.")
    return values


def _checked_sentences(given: Any) -> tuple[str, ...]:
    sentences = _tuple_of(str, given, "sentences")
    stripped = list(map(str.strip, sentences))
    if not any(stripped):
        raise InputError("The document is empty: it holds no words.")
    if not all(stripped):
        raise InputError(f"Sentence {stripped.index('') + 1:,} of the document is blank.")
    check_sentences(sentences, "document")
    return sentences


def _checked_references(given: Any) -> tuple[str, ...]:
    """Those that are not blank and differ in more than letter case and white space."""
    references = _tuple_of(str, given, "references")
    for reference in references:
        check_sentences(reference.splitlines(), "reference")
    if len(references) < 2:
        return tuple(filter(str.strip, references))
    by_content: dict[str, str] = {}
    for reference in filter(str.strip, references):
        by_content.setdefault("".join(reference.casefold().split()), reference)
    return tuple(by_content.values())


def _checked_attributes(given: Any) -> dict[str, str | float]:
    """A copy in JSON's types. None and NaN mean that the document has no such attribute."""
    if not isinstance(given, Mapping):
        raise InputError(f"The attributes must be a dict, not {type(given).__name__}.")
    attributes: dict[str, str | float] = {}
    for name, value in given.items():
        if not (isinstance(name, str) and isinstance(value, str | Real | None)):
            raise InputError(
                f"The attribute {name!r} must be named by text, with text or a number."
            )
        if isinstance(value, str | bool):
            attributes[name] = str(value)
        elif isinstance(value, Integral):
            attributes[name] = int(value)
        elif value is not None and math.isfinite(value):
            attributes[name] = float(value)
    return attributes


def _checked_outputs(given: Any, count: int) -> tuple[Output, ...]:
    outputs = _tuple_of(Output, given, "outputs")
    if len({output.system for output in outputs}) < len(outputs):
        raise InputError("A document can have only one output of each system.")
    for output in outputs:
        check_indices(output.indices or (), count)
        check_sentences(output.sentences, "output")
    return outputs


def check_indices(indices: Iterable[int], count: int) -> None:
    for index in indices:
        if not 0 <= index < count:
            raise InputError(
                f"Sentence index {index} is out of range: they run from 0 to {count - 1}."
            )
