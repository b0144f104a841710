"""Paths or uploads to a Corpus."""

import os
from collections.abc import Iterable

from nmfcore.document import Corpus
from nmfcore.reading.archives import Unpacker
from nmfcore.reading.assembly import Assembly
from nmfcore.reading.columns import AmbiguousColumns, Roles
from nmfcore.reading.files import File, StrPath, check_upload, on_disk, uploaded
from nmfcore.reading.formats import read_file
from nmfcore.reading.found import Abstract, Entry, Found, Prose, Skipped
from nmfcore.reading.names import natural_order
from nmfcore.reading.notes import listing
from nmfcore.reading.records import Options
from nmfcore.support.validation import InputError
from nmfcore.text import find_language
from nmfcore.text.layout import one_line

Uploads = Iterable[tuple[str, bytes]]


def load(
    *paths: StrPath,
    language: str | None = None,
    references: StrPath | Iterable[StrPath] = (),
    text_column: str | None = None,
    reference_columns: str | Iterable[str] | None = None,
    id_column: str | None = None,
) -> Corpus:
    """Read files, folders and archives. With no language given, each document's is detected.

    References are more paths: a perdocs, files named after the documents, or any files if there is
    only one document. What cannot be read is left out and named in the corpus's notes.
    """
    options = _options(language, text_column, reference_columns, id_column)
    references = [references] if isinstance(references, str | os.PathLike) else references
    label = listing(one_line(str(path)) for path in paths)
    return _load(label, on_disk(paths), on_disk(references), options)


def load_files(
    files: Uploads,
    *,
    references: Uploads = (),
    language: str | None = None,
    text_column: str | None = None,
    reference_columns: str | Iterable[str] | None = None,
    id_column: str | None = None,
) -> Corpus:
    """As load, from (name, content) pairs. The names are only labels: no path is opened."""
    options = _options(language, text_column, reference_columns, id_column)
    sources, summaries = uploaded(files), uploaded(references)
    check_upload(sources + summaries)
    return _load(listing(file.name for file in sources), sources, summaries, options)


def add_references(corpus: Corpus, files: Uploads) -> Corpus:
    """A corpus with more references, from (name, content) pairs. At least one must match."""
    sources = uploaded(files)
    check_upload(sources)
    assembly = Assembly(corpus)
    assembly.add_references(_read_references(Unpacker().expand(sources)))
    if assembly.matched:
        return assembly.corpus()
    label = listing(file.name for file in sources)
    if assembly.unmatched:
        raise InputError(f"{label}: No loaded document matches {listing(assembly.unmatched)}.")
    raise _nothing_found(label, assembly.skipped, "references")


def _options(
    language: str | None, text: str | None, references: str | Iterable[str] | None, id: str | None
) -> Options:
    references = [references] if isinstance(references, str) else references
    columns = Roles(text, None if references is None else tuple(references), id)
    return Options(find_language(language).code if language else None, columns)


def _load(label: str, files: list[File], references: list[File], options: Options) -> Corpus:
    unpacker, assembly = Unpacker(), Assembly()
    sources, summaries = unpacker.expand(files), unpacker.expand(references)
    found, unclear = _read_all(sources, options)
    loadable = any(isinstance(item, Entry | Prose) for item in found)
    for file, error in unclear:
        # A stray table in a folder of documents is only skipped.
        if file.listed or not loadable:
            raise AmbiguousColumns(f"{file.name}: {error}", error.columns)
    beside = assembly.add_documents(found, options.language)
    if not assembly.documents:
        if any(isinstance(item, Abstract) for item in beside):
            raise InputError(f"{label}: It holds abstracts but no documents; load both together.")
        raise _nothing_found(label, assembly.skipped, "documents")
    assembly.add_references(beside + _read_references(summaries))
    return assembly.corpus()


def _read_all(
    files: list[File | Skipped], options: Options
) -> tuple[list[Found], list[tuple[File, AmbiguousColumns]]]:
    """What the files hold, in the order of their names, and the tables with unclear columns."""
    results: list[tuple[str, list[Found]]] = []
    unclear = []
    for file in files:
        if isinstance(file, Skipped):
            results.append((file.name, [file]))
            continue
        try:
            results.append((file.name, read_file(file, options, file.listed and len(files) == 1)))
        except InputError as error:
            results.append((file.name, [Skipped(file.name, str(error))]))
            if isinstance(error, AmbiguousColumns):
                unclear.append((file, error))
    # Files are read as archives store them, since a compressed stream cannot seek back cheaply.
    if not all(isinstance(file, Skipped) or file.listed for file in files):
        results.sort(key=lambda result: natural_order(result[0]))
    return [item for _, found in results for item in found], unclear


def _read_references(files: list[File | Skipped]) -> list[Found]:
    return _read_all(files, Options())[0]


def _nothing_found(label: str, skipped: list[Skipped], wanted: str) -> InputError:
    if not skipped:
        return InputError(f"{label}: No {wanted} were found." if label else "No file was given.")
    others = f" ({len(skipped) - 1:,} more were skipped too.)" if len(skipped) > 1 else ""
    return InputError(f"{skipped[0].name}: {skipped[0].cause}{others}")
