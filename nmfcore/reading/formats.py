"""Recognize a file, by its content first and its name second, and extract what it holds."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from io import BytesIO

from nmfcore import limits
from nmfcore.reading import datasets, duc
from nmfcore.reading.archives import ZIP_MARKS
from nmfcore.reading.columns import Roles
from nmfcore.reading.decoding import TextFile
from nmfcore.reading.files import File, check_prose_size, parsing
from nmfcore.reading.found import Found, Lines, Prose, Row, Table, limited
from nmfcore.reading.grids import csv_rows, starts_with_header, xlsx_sheets
from nmfcore.reading.names import natural_order
from nmfcore.reading.notes import Notes
from nmfcore.reading.records import json_rows, parquet_rows
from nmfcore.support.validation import InputError

_HEAD_BYTES = 4_096
_NOT_CONTENT = re.compile(
    r"(?i)(?:read.?me|licen[cs]e|copying)(?:[._-].*)?|thumbs\.db|desktop\.ini|\..*|~\$.*|.*~"
    r"|.*\.(?:dtd|bak|tmp|log|css|js|py|pl|sh|ini|cfg|toml|ya?ml|ipynb)"
)
_IMAGES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*")
_UNREADABLE: dict[str, bytes | tuple[bytes, ...]] = {
    "It is an image: run text recognition (OCR) on it first.": _IMAGES,
    "It is an old or password-protected Office file: save it as DOCX or XLSX.": b"\xd0\xcf\x11\xe0",
    "It is an RTF file: save it as DOCX or text.": b"{\\rtf",
    "This kind of archive is not read: use zip or tar.gz.": (
        b"Rar!\x1a",
        b"7z\xbc\xaf",
        b"\x1f\x9d",
    ),
}
_BINARY_FORMS = (".pdf", ".docx", ".xlsx", ".parquet", ".zip", ".tar", ".tgz", ".gz")
_HTML = re.compile(r"(?i)\s*+(?:<[?!][^<>]*+>\s*+)*?<(?:!doctype html|html|head|body)[\s>]")
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"[^"]*+"\s*+:')
_USUAL_ENCODING = re.compile(r"(?i)utf|windows-1252")


@dataclass(frozen=True)
class Options:
    """What the user chose: a language's code or None, a table's columns, and a text a line."""

    language: str | None = None
    columns: Roles = field(default_factory=Roles)
    lines: bool = False


def extract(files: list[File], options: Options, notes: Notes) -> list[Found]:
    """All that the files hold. One that cannot be read is noted, and the rest go on."""
    found: list[Found] = []
    for file in files:
        alone = file.listed and len(files) == 1
        try:
            if not alone and _NOT_CONTENT.fullmatch(file.name.rpartition("/")[2]):
                raise InputError("READMEs, backups and program files are not documents.")
            with parsing("file"):
                found += list(_extract(file, options, notes))
        except InputError as error:
            notes.skip(file.name, error)
    # Files are read as archives store them, since a compressed stream cannot seek back cheaply.
    if not all(file.listed for file in files):
        order = {file.name: natural_order(file.name) for file in files}
        found.sort(key=lambda item: order[item.name])
    return found


def _extract(file: File, options: Options, notes: Notes) -> Iterable[Found]:
    data = file.read(min(file.size, limits.MAX_UPLOAD_BYTES))
    if len(data) == file.size:  # Going back in a compressed archive would unpack it again.
        file = replace(file, open=partial(BytesIO, data))
    head = data[:_HEAD_BYTES]
    if not head.strip() and file.size <= _HEAD_BYTES:
        raise InputError("The file is empty.")
    for cause, marks in _UNREADABLE.items():
        if head.startswith(marks):
            raise InputError(cause)
    if head.lstrip().startswith(b"%PDF-"):
        from nmfcore.reading.pdf import read_pdf

        with parsing("PDF"):
            title, text, left_out = read_pdf(file.read())
        for line in left_out:
            notes.add_example(
                "Left out as authors, captions, tables or footnotes", f"“{line[:60]}”"
            )
        return [_prose(file, title, text)]
    if head.startswith(b"PAR1\x15"):
        return [_table(file, parquet_rows(file.read()))]
    if head.startswith(ZIP_MARKS):
        return _extract_package(file, options)
    if file.suffix in _BINARY_FORMS:
        raise InputError(f"It is damaged, or not really a {file.suffix} file.")
    return _extract_text(file, data, options, notes)


def _extract_package(file: File, options: Options) -> list[Found]:
    data = file.read()
    folders = {name.partition("/")[0] for name in zipfile.ZipFile(BytesIO(data)).namelist()}
    if "word" in folders:
        from nmfcore.reading.word import read_docx

        return [_prose(file, *read_docx(data))]
    if "xl" not in folders:
        raise InputError("This kind of file is not read: save it as DOCX, XLSX or PDF.")
    sheets = {sheet: limited(rows) for sheet, rows in xlsx_sheets(data, options.columns)}
    if not any(sheets.values()):
        raise InputError("The table has no rows.")
    return [Table(file.name, rows, file.listed, sheet) for sheet, rows in sheets.items() if rows]


def _extract_text(file: File, data: bytes, options: Options, notes: Notes) -> Iterator[Found]:
    text = TextFile(file, data)
    form = _form(file, text.head, options)
    if form in ("markdown", "html", "text"):
        _check_one_document(file)
    if not _USUAL_ENCODING.match(text.encoding):
        notes.add_example(f"Read in the encoding {text.encoding}", file.name)
    if form == "csv":
        yield _table(file, csv_rows(text, options.columns))
    elif form == "json":
        yield _table(file, json_rows(text, options.columns))
    elif form == "lines":
        yield Lines(file.name, limited(map(str.strip, text.lines())))
    else:
        yield from _extract_whole(file, form, text.read(), notes)


def _form(file: File, head: str, options: Options) -> str:
    if file.suffix in (".csv", ".tsv", ".tab") or starts_with_header(head, options.columns):
        return "csv"
    if file.suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(head):
        return "json"
    if duc.holds_documents(head):
        return "duc"
    if duc.holds_summaries(head):
        return "perdocs"
    if duc.is_summary_file(file.name):
        return "duc summary"
    if file.suffix in (".md", ".markdown"):
        return "markdown"
    if file.suffix in (".html", ".htm", ".xhtml") or _HTML.match(head):
        return "html"
    if head.startswith("<?xml") or (file.suffix in (".xml", ".svg", ".sgml") and "<" in head):
        raise InputError("It is XML or SGML, but not in DUC's form.")
    return "lines" if options.lines or datasets.line_role(file.name) else "text"


def _check_one_document(file: File) -> None:
    try:
        check_prose_size(file.size)
    except InputError as error:
        raise InputError(f"{error} If each line is a document, use --lines.") from error


def _extract_whole(file: File, form: str, text: str, notes: Notes) -> Iterator[Found]:
    if form == "duc":
        yield from duc.read_documents(file.name, text, notes)
    if form in ("duc", "perdocs"):
        yield from duc.read_summaries(file.name, text, notes)
    elif form == "duc summary":
        yield duc.read_summary_file(file.name, text)
    elif form == "text":
        yield datasets.sectioned_draft(file.name, text) or _prose(file, "", text)
    else:
        from nmfcore.reading.web import read_html, read_markdown

        yield _prose(file, *(read_html if form == "html" else read_markdown)(text))


def _prose(file: File, title: str, text: str) -> Prose:
    return Prose(file.name, text, title, file.listed)


def _table(file: File, rows: Iterable[Row]) -> Table:
    kept = limited(rows)
    if not kept:
        raise InputError("The table has no rows.")
    return Table(file.name, kept, file.listed)
