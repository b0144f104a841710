"""A system's files to its output for each document."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from nmfcore.document import Document, Output
from nmfcore.document.checks import check_indices
from nmfcore.reading.cells import columns_of, is_filled, plain, text_of
from nmfcore.reading.columns import Roles, first_of
from nmfcore.reading.found import Abstract, Found, Lines, Prose, Table
from nmfcore.reading.notes import Notes, listing
from nmfcore.reading.pairing import Paired, Shelf
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted
from nmfcore.text.splitting import split_summary

# In order of preference: beside a "prediction", a "summary" is the reference.
_TEXT_COLUMNS = """prediction predictions predicted_summary pred generated_summary generated_text
generated system_summary model_summary system_output model_output hypothesis hyp hypo candidate
decoded output"""
_INDEX_COLUMNS = "indices sentence_indices sentence_ids sent_id selected ext_idx"
_LAST_RESORT = "summary summary_text sentences text"
_INDICES = re.compile(r"""[\[("'\s]*+-?\d{1,9}(?:[,;"'\s]++-?\d{1,9})*+[,"'\s]*+[\])]?""")
_ENOUGH_TO_EXPECT_A_ZERO = 20


def pair_outputs(
    system: str, found: Sequence[Found], shelf: Shelf, chosen: Roles, notes: Notes
) -> Iterator[Paired]:
    """Each summary is a text, a list of sentences, or a tuple of sentence indices."""
    for item in found:
        if isinstance(item, Abstract):
            yield Paired(shelf.index.by_id(item.document_id), item.document_id, item.text)
        elif isinstance(item, Table):
            yield from _table_outputs(system, item, shelf, chosen, notes)
        elif isinstance(item, Lines):
            yield from _line_outputs(item, shelf, notes)
        elif isinstance(item, Prose):
            id = shelf.index.by_file_name(item.name, several=False)
            alone = item.listed and len(found) == 1
            yield Paired(id or (shelf.only if alone else None), item.name, *_read([item.text]))
        else:
            notes.skip(item.name, "It holds documents, not summaries.")


def _line_outputs(file: Lines, shelf: Shelf, notes: Notes) -> list[Paired]:
    """A summary on each line, in order or after an id and a tab, or else one document's summary."""
    rows = [line.partition("\t") for line in file.lines if line]
    known = sum(bool(tab) and id in shelf.ids for id, tab, _ in rows)
    owner = shelf.only or shelf.index.by_file_name(file.name, several=False)
    if owner and not known and len(rows) != len(shelf.order):
        notes.add(f"All of {file.name} was read as the summary of {owner}.")
        return [Paired(owner, file.name, *_read(["\n".join(file.lines)]))]
    if 2 * known <= len(rows):
        return shelf.in_order(file.name, _read(file.lines), "line", notes)
    summaries = _read([text for _, _, text in rows])
    return [
        Paired(shelf.index.by_id(id), id[:40], summary)
        for (id, _, _), summary in zip(rows, summaries, strict=True)
    ]


def _table_outputs(
    system: str, table: Table, shelf: Shelf, chosen: Roles, notes: Notes
) -> list[Paired]:
    table = _as_rows(table, shelf)
    columns = columns_of(table.rows)
    ids = shelf.id_column(columns, chosen)
    free = [name for name in columns if name != ids and any(map(is_filled, columns[name]))]
    numbers = first_of(free, _INDEX_COLUMNS.split())
    texts = first_of(free, [system, *_TEXT_COLUMNS.split(), *_LAST_RESORT.split()])
    column = first_of(free, [system, *_TEXT_COLUMNS.split()]) or numbers or texts
    column = column or (free[0] if len(free) == 1 else None)
    if not free:
        raise InputError(f"{table.name}: No column holds any outputs.")
    if column is None:
        raise InputError(
            f"{table.name}: It is unclear which of the columns {listing(columns, 20)} holds the "
            f"outputs. Name it {system}, prediction or indices."
        )
    summaries = _read(columns[column])
    if column == numbers and texts and "settings" in columns:
        # Our own `summarize --json`: its text holds even if the document is now split otherwise.
        summaries = list(map(_Extract, summaries, _read(columns[texts])))
    elif len(free) > 1:
        notes.add(f"Read from the column {column} of {table.name}.")
    return shelf.by_row(table, summaries, chosen, notes)


class _Extract(NamedTuple):
    indices: tuple[int, ...]
    sentences: list[str]


def _as_rows(table: Table, shelf: Shelf) -> Table:
    """A JSON object from ids to summaries comes as a single row."""
    cells = table.rows[0][1]
    if len(table.rows) == 1 and isinstance(cells, dict) and not shelf.ids.keys().isdisjoint(cells):
        return Table(table.name, [(id, {"id": id, "output": cell}) for id, cell in cells.items()])
    return table


def _read(cells: list[Any]) -> list[Any]:
    """Sentence indices if that is what most cells hold, and texts otherwise."""
    spelled = [plain(cell).strip() for cell in cells]
    numeric = sum(1 for text in spelled if _INDICES.fullmatch(text))
    if 2 * numeric <= sum(map(is_filled, cells)):
        return list(map(text_of, cells))
    return list(map(_indices, spelled))


def _indices(text: str) -> tuple[int, ...] | InputError:
    if is_filled(text) and not _INDICES.fullmatch(text):
        return InputError("It is not a list of sentence indices, as the others are.")
    return tuple(map(int, re.findall(r"-?\d+", text)))


def outputs_by_id(
    system: str, pairs: Sequence[Paired], documents: Mapping[str, Document], notes: Notes
) -> dict[str, Output]:
    """The outputs that fit. Each that does not is noted, and so is each document without one."""
    _check_counted_from_zero(pairs, documents, notes)
    outputs: dict[str, Output] = {}
    disputed: dict[str, None] = {}
    for id, label, summary in pairs:
        if id is None or id not in documents or not summary:
            continue
        try:
            output = _output(system, summary, documents[id])
        except InputError as error:
            notes.skip(label if label == id else f"{label} ({id})", error)
            continue
        if (output.sentences or output.indices) and outputs.setdefault(id, output) != output:
            disputed[id] = None
    for id in disputed:
        notes.skip(id, "There are several different outputs for one document.")
        del outputs[id]
    unknown = [label for id, label, _ in pairs if id is None]
    if not outputs and unknown and len(unknown) == len(pairs):
        raise InputError(
            f"No document has the id of any output ({listing(unknown, 3)}); "
            f"the documents' ids are {listing(documents, 3)}."
        )
    if not outputs:
        raise notes.failure("No outputs were found.")
    if unknown:
        notes.add(f"No document for {counted(len(unknown), 'output')}: {listing(unknown)}.")
    if missing := [id for id in documents if id not in outputs]:
        notes.add(f"No output for {counted(len(missing), 'document')}: {listing(missing)}.")
    return outputs


def _output(system: str, summary: Any, document: Document) -> Output:
    if isinstance(summary, InputError):
        raise summary
    if isinstance(summary, _Extract):
        chosen = [text for index in summary.indices for text in document.sentences[index:][:1]]
        summary = summary.indices if chosen == summary.sentences else summary.sentences
    if isinstance(summary, tuple):
        check_indices(summary, len(document.sentences))
        if len(set(summary)) < len(summary):
            raise InputError("A sentence index is repeated. Give indices, not a label for each.")
        return Output(system, indices=summary)
    return Output(system, split_summary(summary, document.language, "output"))


def _check_counted_from_zero(
    pairs: Sequence[Paired], documents: Mapping[str, Document], notes: Notes
) -> None:
    """Indices counted from 1 would be wrong for every document, and mostly still in range."""
    choices = {
        id: each for id, _, each in pairs if id in documents and type(each) is tuple and each
    }
    if not choices or any(0 in indices for indices in choices.values()):
        return
    past = [id for id, each in choices.items() if max(each) == len(documents[id or ""].sentences)]
    if past:
        raise InputError(
            f"Sentence index {max(choices[past[0]])} is out of range for {past[0]}, and no index "
            "is 0. They seem to count from 1, but must count from 0."
        )
    if len(choices) >= _ENOUGH_TO_EXPECT_A_ZERO:
        notes.add("No sentence index is 0. Check that they count from 0, as they were read.")
