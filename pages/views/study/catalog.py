"""The studies that one visitor can open: their own, and those that the operator named."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import streamlit as st

from nmfcore.document import Corpus
from nmfcore.plugins import Plugins
from nmfcore.serving import served
from nmfcore.studies import background
from nmfcore.studies.store import MANIFEST
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted
from nmfcore.workspace.index import KeptStudy
from pages.kit import address, library

if TYPE_CHECKING:
    from nmfcore.studies.study import Study

NEW = "new"  # in place of a study's id
STORED = "stored-"  # and the name of one of the server's folders
PROBED_DOCUMENTS = 50


@dataclass(frozen=True)
class Offered:
    """A visitor picks one by its id, and never gives a path."""

    id: str
    name: str
    path: Path
    kept: KeptStudy | None  # None for one of the server's, which is read-only

    @property
    def has_begun(self) -> bool:
        return (self.path / MANIFEST).exists()

    def without_path(self, error: InputError) -> InputError:
        return InputError(str(error).replace(str(self.path), self.name))


def _stored() -> list[Offered]:
    if not served.studies:
        return []
    manifests = [served.studies / MANIFEST, *sorted(served.studies.glob(f"*/{MANIFEST}"))]
    folders = [file.parent for file in manifests if file.is_file()]
    return [Offered(STORED + path.name, f"Stored: {path.name}", path, None) for path in folders]


def offered() -> dict[str, Offered]:
    """By id: the server's studies, then the visitor's, newest first."""
    workspace = library.workspace()
    own = [
        Offered(id, kept.name, workspace.study_path(id), kept)
        for id, kept in reversed(workspace.index().studies.items())
    ]
    return {each.id: each for each in [*_stored(), *own]}


def address_of(id: str | None) -> dict[str, Any]:
    """The address values that open a study afresh: another one's controls would not fit it."""
    controls = [key for key in st.query_params if key.lower().startswith("study_")]
    return {**dict.fromkeys(map(str.lower, controls)), "study": id}


def address_after_removing(id: str) -> dict[str, Any]:
    """The address values that take a study, and its copy of the documents, out of the address."""
    values = address_of(None) if address.get("study") == id else {}
    if address.get("source") == library.AS_STUDIED + id:
        values |= {"source": None, "doc": None}
    return values


def opened(entry: Offered) -> "Study":
    """Read once for as long as its files stay as they are."""
    parts = (entry.path / name for name in (MANIFEST, "rows", "failures"))
    changed = tuple(part.exists() and part.stat().st_mtime_ns for part in parts)
    try:
        return _open(entry.path, served.plugins, changed)
    except InputError as error:
        raise entry.without_path(error) from error


@lru_cache(maxsize=8)
def _open(path: Path, plugins: Plugins, _changed: tuple[int, ...]) -> "Study":
    from nmfcore.studies.study import open_study

    return open_study(path, plugins)


def state_text(entry: Offered) -> str:
    """Such as "Stopped at 3 of 11 documents"."""
    if run := background.run_in(entry.path):
        return f"Running: {run.done:,} of {counted(run.total, 'document')}"
    if not entry.has_begun:
        return "Stopped before its first document"
    try:
        study = opened(entry)
    except InputError:
        return "Cannot be read"
    if not study.pending:
        return f"Finished: {study.describe()}"
    total = len(study.documents)
    return f"Stopped at {total - study.pending:,} of {counted(total, 'document')}"


def removal_question(entry: Offered) -> str:
    remarks = len(library.workspace().remarks(entry.id))
    extra = f", with your tags and notes on {counted(remarks, 'document')}" if remarks else ""
    return f"Remove “{entry.name}”{extra}? This cannot be undone."


def documents_of(entry: Offered, study: "Study") -> tuple[str, Corpus] | None:
    """The id and documents of the collection that is most nearly what was studied, if any is."""
    collections = library.collections()
    if entry.kept:
        source = library.source_of(entry.id, entry.kept, library.workspace().index())
        return (source, collections[source].corpus) if source in collections else None
    probed = list(islice(study.documents, PROBED_DOCUMENTS))
    best = None
    most = 0
    # Unchanged collections come first, since a change may be to a document that is not probed.
    for collection in sorted(collections.values(), key=lambda each: not each.is_original):
        corpus = collection.corpus
        held = sum(id in corpus and study.holds(corpus[id]) for id in probed)
        if held > most:
            best = (collection.id, corpus)
            most = held
        if held == len(probed):
            break
    return best
