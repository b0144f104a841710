"""A document, with its references and other systems' outputs."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Integral
from typing import Any, Self

from nmfcore.document.checks import (
    checked_attributes,
    checked_references,
    checked_sentences,
    tuple_of,
)
from nmfcore.document.output import Output, checked_outputs
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted
from nmfcore.text.languages import ENGLISH, find_language
from nmfcore.text.layout import one_line
from nmfcore.text.splitting import split_document, split_reference, split_summary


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
        sentences = checked_sentences(self.sentences)
        checked = {
            "sentences": sentences,
            "references": checked_references(self.references),
            "language": find_language(self.language).code,
            "attributes": checked_attributes(self.attributes),
            "outputs": checked_outputs(self.outputs, len(sentences)),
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


def _split_references(texts: str | Iterable[str], language: str) -> tuple[str, ...]:
    texts = tuple_of(str, [texts] if isinstance(texts, str) else texts, "references")
    return tuple(split_reference(text, language) for text in texts)
