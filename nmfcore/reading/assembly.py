"""What the readers found, put together: each document once, with its references."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from nmfcore.document import Corpus, Document
from nmfcore.reading import names, notes
from nmfcore.reading.found import Abstract, Entry, Found, Prose, Remark, Skipped
from nmfcore.reading.prose import article_of
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted


class Assembly:
    """A corpus in the making."""

    def __init__(self, corpus: Corpus | None = None) -> None:
        self.documents = dict(corpus or {})
        self.skipped: list[Skipped] = []
        self.unmatched: list[str] = []
        self.matched = 0
        earlier = corpus.notes if corpus else ()
        self._remarks = [note for note in earlier if not note.startswith(notes.NO_REFERENCE)]
        self._ids: dict[tuple[str, tuple[str, ...]], str] = {}
        self._copies: Counter[str] = Counter()
        self._renamed: list[str] = []
        self._headings: list[str] = []

    def add_documents(self, found: Sequence[Found], language: str | None) -> list[Found]:
        """Take in the documents, and return the references that lay among them."""
        self.skipped += [item for item in found if isinstance(item, Skipped)]
        self._remarks += [f"{item.name}: {item.text}" for item in found if isinstance(item, Remark)]
        entries = [item for item in found if isinstance(item, Entry)]
        raw = {entry.document.id for entry in entries if not entry.tagged}
        for entry in entries:
            if not (entry.tagged and entry.document.id in raw):
                self._add(entry.document)
        texts, summaries = _part(found)
        for id, prose in zip(names.ids_for([text.name for text in texts]), texts, strict=True):
            self._add_prose(id, prose, language)
        self._remarks += notes.on_languages(self.documents.values(), language)
        return [*summaries, *(item for item in found if isinstance(item, Abstract))]

    def _add_prose(self, id: str, prose: Prose, language: str | None) -> None:
        try:
            article = article_of(prose.text, prose.title)
            self._add(
                Document.from_text(article.body, id=id, title=article.title, language=language)
            )
            self._headings += article.headings
        except InputError as error:
            self.skipped.append(Skipped(prose.name, str(error)))

    def _add(self, document: Document) -> None:
        """A second copy gives its references to the first; a namesake gets a numbered id."""
        key = (document.id, document.sentences)
        if key in self._ids:
            self._merge(self._ids[key], document.references)
            return
        id = document.id
        while id in self.documents:
            self._copies[document.id] += 1
            id = f"{document.id} ({self._copies[document.id] + 1})"
        if id != document.id:
            self._renamed.append(id)
            document = replace(document, id=id)
        self._ids[key], self.documents[id] = id, document

    def _merge(self, id: str, references: Iterable[str]) -> None:
        document = self.documents[id]
        distinct = {tuple(text.split()): text for text in (*document.references, *references)}
        self.documents[id] = replace(document, references=tuple(distinct.values()))

    def add_references(self, found: Sequence[Found]) -> None:
        """Attach abstracts by DOCREF and other files by name, or else to the only document."""
        if not found:
            return
        index = names.NameIndex(self.documents)
        misplaced = {item.name for item in found if isinstance(item, Entry)}
        self.skipped += [Skipped(name, "It holds documents, not references.") for name in misplaced]
        self.skipped += [item for item in found if isinstance(item, Skipped)]
        for item in found:
            if isinstance(item, Abstract):
                self._attach(index.by_id(item.document_id), item, item.document_id)
            elif isinstance(item, Prose):
                self._attach(index.by_file_name(item.name) or self._only(item), item, item.name)

    def _only(self, prose: Prose) -> str | None:
        meant = prose.listed or names.is_bare_summary_name(prose.name)
        return next(iter(self.documents)) if meant and len(self.documents) == 1 else None

    def _attach(self, id: str | None, item: Abstract | Prose, label: str) -> None:
        if id is None:
            self.unmatched.append(label)
            return
        try:
            added = replace(self.documents[id], references=()).with_references(item.text).references
            if not added:
                raise InputError("The reference is empty: it holds no words.")
        except InputError as error:
            self.skipped.append(Skipped(item.name, str(error)))
        else:
            self._merge(id, added)
            self.matched += 1

    def corpus(self) -> Corpus:
        return Corpus(self.documents.values(), dict.fromkeys(self._notes()))

    def _notes(self) -> Iterator[str]:
        yield from self._remarks
        yield from notes.on_skipped(self.skipped)
        if self._renamed:
            yield f"Different documents shared an id; all are kept: {notes.listing(self._renamed)}."
        if self._headings:
            examples = notes.listing((f"“{heading}”" for heading in self._headings), 3)
            yield f"Left out as headings, bylines or labels: {examples}."
        if self.unmatched:
            count = counted(len(self.unmatched), "reference")
            yield f"No document for {count}: {notes.listing(self.unmatched)}."
        yield from notes.on_missing_references(self.documents.values(), bool(self.unmatched))


def _part(found: Sequence[Found]) -> tuple[list[Prose], list[Prose]]:
    """Prose files as documents and summaries: those in a summaries folder, or named as one."""
    sources = [item for item in found if isinstance(item, Prose | Entry)]
    if not any(isinstance(item, Prose) for item in sources):
        return [], []
    paths = list(dict.fromkeys(item.name for item in sources))
    shelved = dict(zip(paths, names.in_summary_folders(paths), strict=True))
    files = [item for item in sources if isinstance(item, Prose)]
    plain = [f.name for f in files if not (shelved[f.name] or names.is_summary_name(f.name))]
    ids = [item.document.id for item in sources if isinstance(item, Entry)]
    index = names.NameIndex({*ids, *names.ids_for(plain)})
    parts = defaultdict(list)
    for file in files:
        named = names.is_summary_name(file.name) and (
            index.by_file_name(file.name) is not None
            or (len(ids) + len(plain) == 1 and names.is_bare_summary_name(file.name))
        )
        parts[shelved[file.name] or named].append(file)
    return parts[False], parts[True]
