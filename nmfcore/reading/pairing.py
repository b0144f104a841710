"""Pair summaries with documents: by id, by file name or by line. Nothing is ever shifted."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Self

from nmfcore.document import Corpus
from nmfcore.reading import datasets, names
from nmfcore.reading.cells import columns_of, is_filled, plain
from nmfcore.reading.columns import Roles, called, id_column, reference_columns
from nmfcore.reading.found import Abstract, Draft, Found, Lines, Prose, Table
from nmfcore.reading.notes import Notes
from nmfcore.reading.rows import reference_cells
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted
from nmfcore.text.layout import one_line


class Paired(NamedTuple):
    """A summary with its document's id, or with None and the name that matched no document."""

    id: str | None
    label: str
    summary: Any


class Shelf:
    """The documents' ids in reading order, by file. One that cannot be read keeps its place."""

    def __init__(self, ids_by_file: dict[str, list[str]]) -> None:
        self._by_file = ids_by_file
        self.order = [id for ids in ids_by_file.values() for id in ids]
        self.ids = dict.fromkeys(self.order)
        self.index = names.NameIndex(self.ids)

    @classmethod
    def of_drafts(cls, drafts: Iterable[Draft]) -> Self:
        by_file = defaultdict(list)
        for draft in drafts:
            by_file[draft.name].append(draft.id)
        return cls(by_file)

    @classmethod
    def of_corpus(cls, corpus: Corpus) -> Self:
        """Where ids are line numbers, such as test-7, a gap among them is a skipped line."""
        ids = list(corpus)
        stem = ids[0].rpartition("-")[0] if ids else ""
        numbers = [id.removeprefix(f"{stem}-") for id in ids]
        has_gaps = any(note.startswith("Skipped") for note in corpus.notes)
        if stem and has_gaps and all(re.fullmatch(r"[1-9]\d{0,5}", each) for each in numbers):
            lines = [f"{stem}-{number}" for number in range(1, int(numbers[-1]) + 1)]
            if [id for id in lines if id in corpus] == ids:
                ids = lines
        return cls({"": ids})

    @property
    def only(self) -> str | None:
        return self.order[0] if len(self.ids) == 1 else None

    def in_order(
        self, name: str, summaries: Sequence[Any], unit: str, notes: Notes
    ) -> list[Paired]:
        """The nth summary for the nth document. Blank lines may follow the last."""
        source, ids = self._source_of(name)
        count = len(summaries)
        while count > len(ids) and not is_filled(summaries[count - 1]):
            count -= 1
        if count != len(ids):
            holder = f"{source} holds" if source else "there are"
            raise InputError(
                f"{name} has {counted(count, unit)}, but {holder} {counted(len(ids), 'document')}. "
                f"Give one {unit} for each document, or a table with their ids."
            )
        if not source and len(self._by_file) > 1:
            notes.add(
                f"{name}: Its {unit}s were paired in the order that the documents are listed."
            )
        return [
            Paired(id, f"{name}, {unit} {number}", summary)
            for number, (id, summary) in enumerate(zip(ids, summaries, strict=False), 1)
        ]

    def _source_of(self, name: str) -> tuple[str, list[str]]:
        """The file that these lines go with, as test.source for test.target, or else all files."""
        part = datasets.split_name(name)
        twins = [file for file in self._by_file if datasets.split_name(file) == part]
        folder = name.rpartition("/")[0]
        beside = [file for file in twins if file.rpartition("/")[0] == folder]
        for files in (beside, twins, list(self._by_file)):
            if len(files) == 1:
                return files[0], self._by_file[files[0]]
        return "", self.order

    def by_row(
        self, table: Table, summaries: list[Any], chosen: Roles, notes: Notes
    ) -> list[Paired]:
        """A table's summaries by its column of ids, or in order if it has none."""
        for place, cells in table.rows:
            if isinstance(cells, str):
                notes.skip(f"{table.name}, {place}", cells)
        columns = columns_of(table.rows)
        column = self.id_column(columns, chosen)
        if column is None:
            return self.in_order(table.name, summaries, "row", notes)
        ids = (one_line(plain(cell)) for cell in columns[column])
        return [
            Paired(self.index.by_id(id), id or f"{table.name}, {place}", summary)
            for id, summary, (place, cells) in zip(ids, summaries, table.rows, strict=True)
            if not isinstance(cells, str)
        ]

    def id_column(self, columns: dict[str, list[Any]], chosen: Roles) -> str | None:
        """The one with a usual name, or else a first column in which every cell is a known id."""
        if named := id_column(list(columns), chosen.id):
            return named
        first = next(iter(columns)) if len(columns) > 1 else None
        return first if first and all(plain(cell) in self.ids for cell in columns[first]) else None


def pair_references(
    found: Sequence[Found], shelf: Shelf, chosen: Roles, notes: Notes
) -> Iterator[Paired]:
    """Abstracts by DOCREF, lines in order, rows by id, other files by name or to the only one."""
    for item in found:
        if isinstance(item, Abstract) and item.peer:
            notes.skip(item.name, "It is a system's summary: give its folder with --system.")
        elif isinstance(item, Abstract):
            yield Paired(shelf.index.by_id(item.document_id), item.document_id, item.text)
        elif isinstance(item, Lines):
            yield from (
                p for p in shelf.in_order(item.name, item.lines, "line", notes) if p.summary
            )
        elif isinstance(item, Table):
            yield from _table_references(item, shelf, chosen, notes)
        elif isinstance(item, Prose):
            yield _file_reference(item, shelf, notes)
        else:
            notes.skip(item.name, "It holds documents, not references.")


def _file_reference(file: Prose, shelf: Shelf, notes: Notes) -> Paired:
    id = shelf.index.by_file_name(file.name, several=True)
    if id is None and (file.listed or names.is_bare_summary_name(file.name)):
        id = shelf.only
    if id is None and len(file.text.strip().splitlines()) == len(shelf.order) > 1:
        notes.add(f"{file.name} has a line for each document. To pair them in order, use --lines.")
    return Paired(id, file.name, file.text)


def _table_references(table: Table, shelf: Shelf, chosen: Roles, notes: Notes) -> Iterator[Paired]:
    columns = columns_of(table.rows)
    free = [name for name in columns if name != shelf.id_column(columns, chosen)]
    picked = [name for wanted in chosen.references or () for name in called(free, wanted)]
    picked = picked or reference_columns(free, free)[0] or (free if len(free) == 1 else [])
    if not picked:
        notes.skip(table.name, "It has no column of references: name one with --reference-column.")
    for name in picked:
        cells = reference_cells(table.name, name, columns[name], notes, chosen)
        for id, label, references in shelf.by_row(table, cells, chosen, notes):
            yield from (Paired(id, label, text) for text in references if is_filled(text))
