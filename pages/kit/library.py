"""The collections of documents that one visitor can open: the server's, and their own."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from nmfcore.document import Corpus
from nmfcore.serving import served
from nmfcore.support.validation import InputError
from nmfcore.workspace import Workspace
from nmfcore.workspace.index import Index, KeptStudy
from pages.kit import visitor

SAMPLES = "Samples"
SERVED = "Corpus"
FIRST_SAMPLE = "harbor-storm"
TEACHING_SAMPLE = "teaching"
AS_STUDIED = "studied-"  # and a study's id: the documents as they were when it began
ORIGINAL = "original-"  # and the id of one of the server's collections: without the visitor's edits


@dataclass(frozen=True)
class Collection:
    id: str
    name: str
    read: Callable[[], Corpus]

    @property
    def corpus(self) -> Corpus:
        """The documents, with the references and systems that the visitor added."""
        return self.read()

    @property
    def is_original(self) -> bool:
        return self.id.startswith(ORIGINAL)

    @property
    def editable(self) -> bool:
        return not self.id.startswith((AS_STUDIED, ORIGINAL))


@cache
def samples() -> Corpus:
    from nmfcore.reading import load

    return load(Path(__file__).resolve().parents[2] / "sample_docs")


def workspace() -> Workspace:
    """This visitor's. It takes no disk until they keep something."""
    shared = {SERVED: served.corpus} if served.corpus else {}
    return Workspace(
        served.storage, visitor.token(), {**shared, SAMPLES: samples()}, visitor.keep_days()
    )


def collections() -> dict[str, Collection]:
    """By id. The first is the one that an address with no `source` means."""
    kept = workspace()
    try:
        index = kept.index()
    except InputError:  # the Workspace page says why, and the server's documents stay usable
        return {id: Collection(id, id, partial(kept.shared.__getitem__, id)) for id in kept.shared}
    kept.note_visit()
    names = {id: id for id in kept.shared}
    names |= {id: collection.name for id, collection in index.collections.items()}
    found = [Collection(id, name, partial(kept.corpus, id)) for id, name in names.items()]
    for id, study in index.studies.items():
        is_available = study.documents or study.source in kept.shared
        if is_available and source_of(id, study, index) != study.source:
            read = partial(kept.studied_corpus, study)
            found.append(Collection(AS_STUDIED + id, f"As studied in {study.name}", read))
    for id in kept.shared.keys() & index.edits.keys() if served.studies else ():
        read = partial(kept.shared.__getitem__, id)
        found.append(Collection(ORIGINAL + id, f"{id}, without your changes", read))
    return {collection.id: collection for collection in found}


def source_of(id: str, study: KeptStudy, index: Index) -> str:
    """The collection that holds a study's documents: its own copy, once the original changed."""
    is_removed = study.documents is not None and study.source not in index.collections
    is_edited = index.edits.get(study.source) != study.edits
    return AS_STUDIED + id if is_removed or is_edited else study.source
