"""Paths, uploads or tables to a Corpus: unpack, recognize, extract, pair, split."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from nmfcore.document import Corpus, Document, Output
from nmfcore.reading.archives import Unpacker
from nmfcore.reading.arguments import Source, named_systems, options_of, output_sources, sources_of
from nmfcore.reading.assembly import attach_references, split_drafts, unmatched_labels, with_systems
from nmfcore.reading.columns import Roles
from nmfcore.reading.files import File, StrPath, check_upload, uploaded
from nmfcore.reading.formats import Options, extract
from nmfcore.reading.found import Abstract, Found, Lines, Table
from nmfcore.reading.notes import NO_REFERENCE, Notes, listing, on_languages, on_missing_references
from nmfcore.reading.outputs import outputs_by_id, pair_outputs
from nmfcore.reading.pairing import Shelf, pair_references
from nmfcore.reading.sorting import sort_found
from nmfcore.support.validation import InputError

Uploads = Iterable[tuple[str, bytes]]


def load(
    *paths: Any,
    language: str | None = None,
    references: StrPath | Iterable[StrPath] = (),
    systems: Mapping[str, Any] | None = None,
    lines: bool = False,
    text_column: str | None = None,
    reference_columns: str | Iterable[str] | None = None,
    id_column: str | None = None,
) -> Corpus:
    """Read files, folders, archives and tables.

    Parameters
    ----------
    *paths : path, DataFrame, Dataset or list of dict
        Where the documents are. A table has one in each row.
    language : str, optional
        A code or an English name. By default each document's is detected.
    references : path or list of paths
        References that are kept apart: a perdocs file, files named after the documents, a line
        for each document, a table with ids, or any files if there is only one document.
    systems : dict, optional
        Other summarizers' outputs, by name. Each is a path, a table, a list with a summary for
        each document, or a dict from ids to summaries.
    lines : bool
        Whether text files hold a document or a reference on each line. Files named
        ``.source`` and ``.target`` always do.
    text_column, reference_columns, id_column : str, optional
        A table's columns, where their names are not the usual ones. `reference_columns` may be
        a list.

    Returns
    -------
    Corpus
        Its notes name whatever was left out or could not be matched.
    """
    options = options_of(language, lines, text_column, reference_columns, id_column)
    outputs = {name: output_sources(name, given) for name, given in named_systems(systems).items()}
    sources = sources_of(paths)
    if paths and not sources:
        raise InputError(f"{listing(map(str, paths))}: No documents were found.")
    return _load(sources, sources_of([references]), outputs, options)


def load_files(
    files: Uploads,
    *,
    references: Uploads = (),
    systems: Mapping[str, Uploads] | None = None,
    lines: bool = False,
    language: str | None = None,
    text_column: str | None = None,
    reference_columns: str | Iterable[str] | None = None,
    id_column: str | None = None,
) -> Corpus:
    """Read uploaded files. Their names are only labels: no path is opened.

    Parameters
    ----------
    files, references : iterable of (str, bytes)
        Each file's name and content.
    systems : dict, optional
        Such files for each system, by its name.
    lines, language, text_column, reference_columns, id_column
        As for `load`.

    Returns
    -------
    Corpus
    """
    options = options_of(language, lines, text_column, reference_columns, id_column)
    sources = uploaded(files)
    summaries = uploaded(references)
    outputs = {name: uploaded(given) for name, given in named_systems(systems).items()}
    check_upload(sources + summaries + [file for each in outputs.values() for file in each])
    return _load(sources, summaries, outputs, options)


def add_references(corpus: Corpus, files: Uploads, *, lines: bool = False) -> Corpus:
    """Add references to a loaded corpus. At least one must find its document.

    Parameters
    ----------
    corpus : Corpus
    files : iterable of (str, bytes)
        Each file's name and content.
    lines : bool
        Whether text files hold a reference on each line.

    Returns
    -------
    Corpus
        A new one.
    """
    sources = uploaded(files)
    check_upload(sources)
    notes = Notes()
    found = _extracted(_unpacked(sources, Unpacker(), notes), Options(lines=lines), notes)
    pairs = list(pair_references(found, Shelf.of_corpus(corpus), Roles(), notes))
    documents = dict(corpus)
    unmatched = unmatched_labels(pairs)
    if not attach_references(documents, pairs, notes):
        if unmatched:
            raise InputError(f"{_label(sources)}: No loaded document matches {listing(unmatched)}.")
        raise notes.failure(f"{_label(sources)}: No references were found.")
    earlier = [note for note in corpus.notes if not note.startswith(NO_REFERENCE)]
    missing = on_missing_references(documents.values(), bool(unmatched))
    return Corpus(documents.values(), dict.fromkeys([*earlier, *notes.lines(), *missing]))


def add_system(corpus: Corpus, name: str, files: Uploads) -> Corpus:
    """Add a system's outputs to a loaded corpus, in place of any under that name.

    Parameters
    ----------
    corpus : Corpus
    name : str
        The system's name.
    files : iterable of (str, bytes)
        Each file's name and content: a line for each document, files named by id, or a table.

    Returns
    -------
    Corpus
        A new one, whose notes name the outputs that are missing or do not fit.
    """
    ((name, sources),) = named_systems({name: uploaded(files)}).items()
    check_upload(sources)
    outputs, notes = _system(name, sources, corpus, Shelf.of_corpus(corpus), Roles(), Unpacker())
    earlier = [note for note in corpus.notes if not note.startswith(_about(name))]
    return Corpus(with_systems(corpus.values(), {name: outputs}), [*earlier, *notes])


def _load(
    sources: Sequence[Source],
    summaries: Sequence[Source],
    systems: Mapping[str, Sequence[Source]],
    options: Options,
) -> Corpus:
    notes = Notes()
    unpacker = Unpacker()
    files = _unpacked(sources, unpacker, notes)
    reference_files = _unpacked(summaries, unpacker, notes)

    found = _extracted(files, options, notes)
    by_line = options.lines or any(isinstance(item, Lines) for item in found)
    apart = _extracted(reference_files, replace(options, lines=by_line), notes)

    drafts, references = sort_found(found, apart, options.columns, notes)
    del found
    if not drafts:
        raise _no_documents(_label(sources), [] if apart else references, notes)
    shelf = Shelf.of_drafts(drafts)
    pairs = list(pair_references(references, shelf, options.columns, notes))

    documents = split_drafts(drafts, options.language, notes)
    if not documents:
        raise notes.failure(f"{_label(sources)}: No documents were found.")
    notes.add(*on_languages(documents.values(), options.language))
    attach_references(documents, pairs, notes)
    expected = bool(summaries or unmatched_labels(pairs))
    lines = [*notes.lines(), *on_missing_references(documents.values(), expected)]
    outputs = {}
    for name, given in systems.items():
        outputs[name], remarks = _system(name, given, documents, shelf, options.columns, unpacker)
        lines += remarks
    return Corpus(with_systems(documents.values(), outputs), lines)


def _system(
    name: str,
    sources: Sequence[Source],
    documents: Mapping[str, Document],
    shelf: Shelf,
    columns: Roles,
    unpacker: Unpacker,
) -> tuple[dict[str, Output], list[str]]:
    """A system's outputs by id, and the notes on them."""
    notes = Notes()
    try:
        files = _unpacked(sources, unpacker, notes)
        found = _extracted(files, Options(lines=len(files) == 1), notes)
        pairs = list(pair_outputs(name, found, shelf, columns, notes))
        outputs = outputs_by_id(name, pairs, documents, notes)
    except InputError as error:
        raise InputError(f"{_about(name)}{error}") from error
    return outputs, [_about(name) + note for note in notes.lines()]


def _unpacked(sources: Sequence[Source], unpacker: Unpacker, notes: Notes) -> list[Source]:
    files = [source for source in sources if isinstance(source, File)]
    return [*unpacker.expand(files, notes), *_tables(sources)]


def _extracted(sources: Sequence[Source], options: Options, notes: Notes) -> list[Found]:
    files = [source for source in sources if isinstance(source, File)]
    return [*extract(files, options, notes), *_tables(sources)]


def _tables(sources: Sequence[Source]) -> list[Table]:
    return [source for source in sources if isinstance(source, Table)]


def _no_documents(label: str, summaries: Sequence[Found], notes: Notes) -> InputError:
    if summaries:
        kind = "abstracts" if isinstance(summaries[0], Abstract) else "references"
        return InputError(f"{label}: It holds {kind} but no documents; load both together.")
    return notes.failure(f"{label}: No documents were found." if label else "No file was given.")


def _about(system: str) -> str:
    return f"System {system}: "


def _label(sources: Sequence[Source]) -> str:
    return listing(source.name for source in sources)
