"""The references and outputs that a visitor added to a collection's documents, or removed.

Only the difference is stored. So the server's own corpus is never copied, and an edit waits,
unused, while the server offers another text under that id.
"""

import json
from collections.abc import Iterable
from dataclasses import replace

import msgspec

from nmfcore.document import Corpus, Document, Output
from nmfcore.workspace.content import Content, hash_of, pack, parse


class Edit(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    text: str  # a hash of the document's sentences
    references: tuple[str, ...] = ()
    removed_references: tuple[str, ...] = ()  # their hashes
    outputs: tuple[Output, ...] = ()
    removed_systems: tuple[str, ...] = ()


def _fingerprint(text: str | tuple[str, ...]) -> str:
    return hash_of(json.dumps(text).encode())


def _fits(edit: Edit, corpus: Corpus) -> bool:
    return edit.id in corpus and _fingerprint(corpus[edit.id].sentences) == edit.text


def _edited(document: Document, edit: Edit) -> Document:
    references = [
        text for text in document.references if _fingerprint(text) not in edit.removed_references
    ]
    outputs = {
        output.system: output
        for output in document.outputs
        if output.system not in edit.removed_systems
    }
    outputs |= {output.system: output for output in edit.outputs}
    return replace(
        document, references=(*references, *edit.references), outputs=tuple(outputs.values())
    )


def _difference(before: Document, after: Document) -> Edit:
    removed = [text for text in before.references if text not in after.references]
    systems = {output.system for output in after.outputs}
    return Edit(
        before.id,
        _fingerprint(before.sentences),
        references=tuple(text for text in after.references if text not in before.references),
        removed_references=tuple(map(_fingerprint, removed)),
        outputs=tuple(output for output in after.outputs if output not in before.outputs),
        removed_systems=tuple(old.system for old in before.outputs if old.system not in systems),
    )


def apply_edits(base: Corpus, edits: Iterable[Edit]) -> Corpus:
    documents = dict(base)
    for edit in edits:
        if _fits(edit, base):
            documents[edit.id] = _edited(documents[edit.id], edit)
    since = ["You have changed references or systems since these notes."] if base.notes else []
    return Corpus(documents.values(), [*base.notes, *since])


def edits_between(base: Corpus, changed: Corpus, earlier: Iterable[Edit]) -> list[Edit]:
    """What turns `base` into `changed`, and those `earlier` edits that are of other texts."""
    waiting = [edit for edit in earlier if not _fits(edit, base)]
    differing = [id for id in base if changed[id] != base[id]]
    return waiting + [_difference(base[id], changed[id]) for id in differing]


def combine_edits(ours: Iterable[Edit], theirs: Iterable[Edit]) -> list[Edit]:
    """Both sets of additions. Where both gave a system's summary, ours stays."""
    combined = {(edit.id, edit.text): edit for edit in ours}
    for other in theirs:
        edit = combined.setdefault((other.id, other.text), other)
        systems = {output.system for output in edit.outputs}
        new_outputs = [output for output in other.outputs if output.system not in systems]
        combined[other.id, other.text] = msgspec.structs.replace(
            edit,
            references=tuple(dict.fromkeys(edit.references + other.references)),
            outputs=(*edit.outputs, *new_outputs),
        )
    return list(combined.values())


def pack_edits(edits: list[Edit]) -> Content:
    return pack(msgspec.to_builtins(edits))


def parse_edits(text: bytes) -> list[Edit]:
    return parse(text, list[Edit])
