"""What one visitor keeps, and the ways to change it."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cachetools import LRUCache, cached

from nmfcore.document import Corpus
from nmfcore.limits import MEGABYTE
from nmfcore.studies import background
from nmfcore.support.validation import InputError
from nmfcore.workspace.content import MAX_CONTENT_BYTES, pack_corpus, parse_corpus
from nmfcore.workspace.edits import Edit, apply_edits, edits_between, pack_edits, parse_edits
from nmfcore.workspace.folder import Folder
from nmfcore.workspace.index import (
    BLANK,
    Index,
    KeptCollection,
    KeptStudy,
    Remark,
    new_id,
    revised_remark,
    unused_name,
)
from nmfcore.workspace.storage import Storage

if TYPE_CHECKING:
    from nmfcore.studies.design import Design

GONE = "that is no longer in your workspace"
# All visitors' open collections, by the size of their text. The largest one and its edits fit.
_OPEN: LRUCache = LRUCache(2 * MAX_CONTENT_BYTES + MEGABYTE, getsizeof=lambda opened: opened.size)
_OPEN_LOCK = threading.Lock()


@dataclass(frozen=True)
class _Opened:
    corpus: Corpus
    size: int
    base: Corpus | None = None  # held, so that its `id` stays its own


def _characters(corpus: Corpus) -> int:
    return sum(len(sentence) for document in corpus.values() for sentence in document.sentences)


@cached(_OPEN, key=lambda folder, hash: (folder.path, hash), lock=_OPEN_LOCK)
def _open_documents(folder: Folder, hash: str) -> _Opened:
    text = folder.text(hash)
    return _Opened(parse_corpus(text), len(text))


@cached(_OPEN, key=lambda folder, base, hash: (folder.path, id(base), hash), lock=_OPEN_LOCK)
def _open_edited(folder: Folder, base: Corpus, hash: str) -> _Opened:
    text = folder.text(hash)
    # It keeps the base's documents in memory, so they count too.
    size = len(text) + _characters(base)
    return _Opened(apply_edits(base, parse_edits(text)), size, base)


class Workspace:
    """One visitor's work. It holds no state itself, so any number of tabs can use it at once.

    Parameters
    ----------
    storage : Storage
        Where workspaces are kept.
    token : str
        The visitor's secret.
    shared : mapping of str to Corpus
        The server's collections by id, which the visitor can edit and study too.
    keep_days : int, optional
        How long the work is kept after a visit. By default it is kept until it is deleted.
    """

    def __init__(
        self,
        storage: Storage,
        token: str,
        shared: Mapping[str, Corpus] | None = None,
        keep_days: int | None = None,
    ) -> None:
        self.folder = Folder(storage, storage.folder_of(token), keep_days)
        self.shared = shared or {}

    def index(self) -> Index:
        return self.folder.index()

    def add_collection(self, name: str, corpus: Corpus) -> str:
        """Keep documents and return their id. Those that are kept already keep the id they have."""
        content = pack_corpus(corpus)
        with self.folder.changing() as change:
            collections = change.index.collections
            same = (id for id, kept in collections.items() if kept.documents == content.hash)
            id = next(same, None) or new_id()
            name = unused_name(name, {*self.shared, *(kept.name for kept in collections.values())})
            collections.setdefault(id, KeptCollection(name, content.hash, len(corpus)))
            change.contents.append(content)  # this also mends a damaged copy
        with _OPEN_LOCK:
            _OPEN[self.folder.path, content.hash] = _Opened(corpus, _characters(corpus))
        return id

    def remove_collection(self, source: str) -> None:
        """Remove an own collection, or the edits to one of the server's. Studies keep theirs."""
        with self.folder.changing() as change:
            change.index.collections.pop(source, None)
            change.index.edits.pop(source, None)

    def corpus(self, source: str) -> Corpus:
        """A collection's documents, with the visitor's edits."""
        return self._read(source)[2]

    def _read(self, source: str) -> tuple[Corpus, str | None, Corpus]:
        """A collection as it was loaded, the hash of its edits, and as it is now."""
        while True:
            index = self.index()
            kept = index.collections.get(source)
            edits = index.edits.get(source)
            try:
                base = self._base(source, kept.documents if kept else None)
                return base, edits, self._with_edits(base, edits)
            except InputError:
                if self.index() == index:  # else another tab has just replaced the file
                    raise

    def _base(self, source: str, documents: str | None) -> Corpus:
        if documents:
            return _open_documents(self.folder, documents).corpus
        if source not in self.shared:
            raise InputError("those documents are not in your workspace, nor on this server")
        return self.shared[source]

    def _with_edits(self, base: Corpus, edits: str | None) -> Corpus:
        return _open_edited(self.folder, base, edits).corpus if edits else base

    def edits(self, source: str) -> list[Edit]:
        with self.folder.storage.locked():  # so that no other tab replaces the file meanwhile
            hash = self.index().edits.get(source)
            text = self.folder.text(hash) if hash else b"[]"
        return parse_edits(text)

    def edit(self, source: str, revise: Callable[[Corpus], Corpus]) -> tuple[Corpus, Corpus]:
        """Change a collection's references and outputs. Returns it before and after.

        `revise` may be slow, so it runs unlocked, and again if another tab was quicker.
        """
        while True:
            base, seen, before = self._read(source)
            after = revise(before)
            if after == before:
                return before, after
            edits = edits_between(base, after, self.edits(source))
            content = pack_edits(edits)
            with self.folder.changing() as change:
                index = change.index
                if source not in index.collections and source not in self.shared:
                    raise InputError(GONE)
                if index.edits.get(source) != seen:
                    continue
                index.edits.pop(source, None)
                if edits:
                    index.edits[source] = content.hash
                    change.contents.append(content)
            return before, after

    def add_study(self, id: str, name: str, source: str, design: dict[str, Any]) -> None:
        """Note a study of a collection as it is now. A second call with that id does nothing."""
        count = len(self.corpus(source))
        with self.folder.changing() as change:
            index = change.index
            kept = index.collections.get(source)
            if kept is None and source not in self.shared:
                raise InputError(GONE)
            name = unused_name(name, {study.name for study in index.studies.values()})
            documents = kept.documents if kept else None
            study = KeptStudy(name, source, documents, index.edits.get(source), count, design)
            index.studies.setdefault(id, study)

    def start_study(self, id: str, design: "Design") -> None:
        """Run a study, or the rest of it, in the background. If it is running, nothing changes."""
        study = self.index().studies.get(id)
        if study is None:
            raise InputError(GONE)
        folder = self.folder

        def check_room() -> None:
            if id not in folder.index().studies:
                raise InputError(GONE)
            folder.require_headroom()

        corpus = self.studied_corpus(study)
        background.start(self.study_path(id), folder.path, corpus, design, check_room)

    def note_visit(self) -> None:
        """The visitor is here: their work is kept for longer, and their study keeps its turn."""
        self.folder.renew()
        background.attend(self.folder.path)

    def study_path(self, id: str) -> Path:
        return self.folder.study_path(id)

    def studied_corpus(self, study: KeptStudy) -> Corpus:
        """A study's documents as they were when it began, whatever was changed since."""
        return self._with_edits(self._base(study.source, study.documents), study.edits)

    def remove_study(self, id: str) -> None:
        """Stop a study, and remove it with its tags and notes. Of the server's, only those."""
        if id in self.index().studies:
            background.stop(self.study_path(id))
        with self.folder.changing() as change:
            change.index.studies.pop(id, None)
            change.index.remarks.pop(id, None)

    def remarks(self, study: str) -> dict[str, Remark]:
        return self.index().remarks.get(study, {})

    def set_remark(self, study: str, document: str, wanted: Remark, seen: Remark = BLANK) -> None:
        """Change a document's tags and note, from those that the visitor had `seen`."""
        with self.folder.changing() as change:
            remarks = change.index.remarks.setdefault(study, {})
            remarks[document] = revised_remark(remarks.get(document, BLANK), seen, wanted)
            if remarks[document] == BLANK:
                del remarks[document]
            if not remarks:
                del change.index.remarks[study]

    def delete(self) -> None:
        """Stop the visitor's studies, and delete everything."""
        background.stop(self.folder.path)
        self.folder.delete()
