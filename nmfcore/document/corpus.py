"""Documents by id."""

from collections.abc import Iterable, Iterator, Mapping

from nmfcore.document.checks import tuple_of
from nmfcore.document.document import Document
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted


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
        for document in tuple_of(Document, documents, "documents"):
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
