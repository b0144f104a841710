"""Which reader a file needs, by its content first and its name second."""

import re
import zipfile
from collections.abc import Iterator
from io import BytesIO
from itertools import chain

from nmfcore.reading import duc
from nmfcore.reading.archives import ZIP_MARKS
from nmfcore.reading.columns import AmbiguousColumns
from nmfcore.reading.files import File, decode, parsing
from nmfcore.reading.found import Found, Prose, Skipped
from nmfcore.reading.grids import csv_rows, starts_with_header, xlsx_sheets
from nmfcore.reading.prose import check_prose_size
from nmfcore.reading.records import Options, json_rows, read_rows
from nmfcore.support.validation import InputError

_HEAD_BYTES = 4_096
_NOT_CONTENT = re.compile(
    r"(?i)(?:read.?me|licen[cs]e|copying)(?:[._-].*)?|thumbs\.db|desktop\.ini|\..*|~\$.*|.*~"
    r"|.*\.(?:dtd|bak|tmp|log|css|js|py|pl|sh|ini|cfg|toml|ya?ml|ipynb)"
)
_IMAGE = "It is an image: run text recognition (OCR) on it first."
_UNREADABLE = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"): _IMAGE,
    (
        b"\xd0\xcf\x11\xe0",
    ): "It is an old or password-protected Office file: save it as DOCX or XLSX.",
    (b"{\\rtf",): "It is an RTF file: save it as DOCX or text.",
    (
        b"Rar!\x1a",
        b"7z\xbc\xaf",
        b"\x1f\x9d",
    ): "This kind of archive is not read: use zip or tar.gz.",
}
_BINARY_FORMS = (".pdf", ".docx", ".xlsx", ".zip", ".tar", ".tgz", ".gz")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_HTML = re.compile(r"(?i)\s*+(?:<[?!][^<>]*+>\s*+)*?<(?:!doctype html|html|head|body)[\s>]")
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"[^"]*+"\s*+:')


def read_file(file: File, options: Options, alone: bool) -> list[Found]:
    """All that a file holds. Only a file named alone is read even if it looks like a README."""
    if not alone and _NOT_CONTENT.fullmatch(file.name.rpartition("/")[2]):
        return [Skipped(file.name, "READMEs, backups and program files are not documents.")]
    with parsing("file"):
        return list(_read(file, options))


def _read(file: File, options: Options) -> Iterator[Found]:
    head = file.read(_HEAD_BYTES)
    for marks, cause in _UNREADABLE.items():
        if head.startswith(marks):
            raise InputError(cause)
    if head.lstrip().startswith(b"%PDF-"):
        from nmfcore.reading.pdf import read_pdf

        with parsing("PDF"):
            yield _prose(file, *read_pdf(file.read()))
    elif head.startswith(ZIP_MARKS):
        yield from _read_package(file, options)
    else:
        yield from _read_text(file, decode(head), options)


def _read_package(file: File, options: Options) -> Iterator[Found]:
    data = file.read()
    folders = {name.partition("/")[0] for name in zipfile.ZipFile(BytesIO(data)).namelist()}
    if "word" in folders:
        from nmfcore.reading.markup import read_docx

        yield _prose(file, *read_docx(data))
    elif "xl" in folders:
        yield from _read_workbook(file, options)
    else:
        raise InputError("This kind of file is not read: save it as DOCX, XLSX or PDF.")


def _read_workbook(file: File, options: Options) -> list[Found]:
    """Every sheet with a text column. The user is asked only if no sheet has one."""
    found: list[Found] = []
    unclear: dict[str, AmbiguousColumns] = {}
    for sheet, rows in xlsx_sheets(file, options.columns):
        if first := next(rows, None):
            try:
                rows = chain([first], rows)
                found += read_rows(file.name, rows, options)
            except AmbiguousColumns as error:
                unclear[sheet] = error
    if not found:
        raise max(
            unclear.values(), key=lambda e: len(e.columns), default=InputError("It has no rows.")
        )
    return found + [Skipped(f"{file.name}, sheet {s}", "It has no text column.") for s in unclear]


def _read_text(file: File, head: str, options: Options) -> Iterator[Found]:
    if not head.strip() and file.size <= _HEAD_BYTES:
        raise InputError("The file is empty.")
    if len(_CONTROL.findall(head)) > max(2, len(head) / 50):
        raise InputError("It is not text, nor any form that can be read.")
    if file.suffix in _BINARY_FORMS:
        raise InputError(f"It is damaged, or not really a {file.suffix} file.")
    if file.suffix in (".csv", ".tsv", ".tab") or starts_with_header(head, options.columns):
        yield from read_rows(file.name, csv_rows(file, options.columns), options)
    elif file.suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(head):
        yield from read_rows(file.name, json_rows(file, options.columns), options)
    elif duc.holds_documents(head):
        text = decode(file.read())
        yield from duc.read_documents(file.name, text, options.language)
        yield from duc.read_summaries(file.name, text)
    elif duc.holds_summaries(head):
        yield from duc.read_summaries(file.name, decode(file.read()))
    else:
        check_prose_size(file.size)
        yield _prose(file, *_read_prose(file, head))


def _read_prose(file: File, head: str) -> tuple[str, str]:
    if file.suffix in (".md", ".markdown"):
        from nmfcore.reading.markup import read_markdown

        return read_markdown(file.read())
    if file.suffix in (".html", ".htm", ".xhtml") or _HTML.match(head):
        from nmfcore.reading.markup import read_html

        return read_html(file.read())
    if file.suffix in (".xml", ".svg") or head.startswith("<?xml"):
        raise InputError("It is XML, but not in DUC's form.")
    return "", decode(file.read())


def _prose(file: File, title: str, text: str) -> Prose:
    return Prose(file.name, text, title, file.listed)
