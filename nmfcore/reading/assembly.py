"""The last step: split documents and their summaries into sentences, and make the corpus."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from nmfcore.document import Document, Output
from nmfcore.reading.found import Draft
from nmfcore.reading.notes import Notes, listing
from nmfcore.reading.pairing import Paired
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted
from nmfcore.text.layout import one_line
from nmfcore.text.splitting import BLANK, split_document, split_reference


def split_drafts(drafts: list[Draft], language: str | None, notes: Notes) -> dict[str, Document]:
    """The documents by id. A second copy gives its references to the first."""
    documents: dict[str, Document] = {}
    for draft in drafts:
        try:
            if draft.problem:
                raise InputError(draft.problem)
            document = documents.get(draft.id) or _document(draft, language, notes)
            added = tuple(split_reference(text, document.language) for text in draft.references)
        except InputError as error:
            notes.skip(draft.label, error)
            continue
        finally:
            draft.body = ""  # A large corpus is not held twice.
        documents[draft.id] = _with_references(document, added)
    return documents


def _document(draft: Draft, language: str | None, notes: Notes) -> Document:
    sentences, code = split_document(draft.body, language)
    if BLANK in sentences:
        notes.add_example(f"Blank sentences keep their places, as “{BLANK}”, in", draft.id)
    return Document(draft.id, one_line(draft.title), sentences, (), code, draft.attributes)


def attach_references(documents: dict[str, Document], pairs: Sequence[Paired], notes: Notes) -> int:
    """Give the documents their references. Returns how many found their document."""
    by_id = defaultdict(list)
    for id, label, text in pairs:
        if id not in documents:
            continue
        try:
            reference = split_reference(text, documents[id].language)
            if not reference:
                raise InputError("The reference is empty: it holds no words.")
            by_id[id].append(reference)
        except InputError as error:
            notes.skip(label, error)
    for id, references in by_id.items():
        documents[id] = _with_references(documents[id], tuple(references))
    if unmatched := unmatched_labels(pairs):
        notes.add(f"No document for {counted(len(unmatched), 'reference')}: {listing(unmatched)}.")
    return sum(map(len, by_id.values()))


def unmatched_labels(pairs: Iterable[Paired]) -> list[str]:
    return [label for id, label, _ in pairs if id is None]


def _with_references(document: Document, references: tuple[str, ...]) -> Document:
    return (
        replace(document, references=document.references + references) if references else document
    )


def with_systems(
    documents: Iterable[Document], systems: Mapping[str, Mapping[str, Output]]
) -> Iterator[Document]:
    """The documents with these systems' outputs, in place of any that they had from them."""
    for document in documents:
        kept = [output for output in document.outputs if output.system not in systems]
        added = [outputs[document.id] for outputs in systems.values() if document.id in outputs]
        yield replace(document, outputs=(*kept, *added)) if systems else document
