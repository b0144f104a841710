"""A Word file to a title and running text, by docx2python."""

import re
import zipfile
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from docx2python import docx2python
from lxml import etree

from nmfcore import limits
from nmfcore.reading.files import check_prose_size
from nmfcore.reading.prose import Block, join_blocks
from nmfcore.support.validation import InputError
from nmfcore.text.layout import ends_with_stop
from nmfcore.text.size import check_length

_BODY = re.compile(r"word/document\d?\.xml")
_TAG = re.compile(rb"<[^<>]*+>")
_RUN = re.compile(rb"<w:[pr][ >/]")
# docx2python writes links, equations, symbols, pictures and note marks as runs of their own.
_WRAPPED = re.compile(r'<a href="[^"]*">(.*)</a>|<latex>(.*)</latex>', re.DOTALL)
_PLACEHOLDER = re.compile(
    r"----(?:(?:foot|end)note\d+|\S+\.\w+)----|----Image alt text---->[^<]*<"
    r"|<span style=font-family:[^>]*>&#x\w+;</span>"
)
_BULLET = re.compile(r"\t*(?:--|\w{1,5}\))\t")


def read_docx(data: bytes) -> tuple[str, str]:
    """The body alone: headers, footers, comments and footnotes are other parts of the file."""
    _check_size(data)
    with docx2python(BytesIO(data), duplicate_merged_cells=False) as content:
        body = content.docx_reader.file_of_type("officeDocument").root_element
        # Text that was moved, and a text box's copy for old programs, would be read twice.
        etree.strip_elements(body, "{*}moveFrom", "{*}del", "{*}Fallback", with_tail=False)
        rows = [row for table in content.body_pars for row in table]
        return join_blocks(block for row in rows for block in _blocks(row))


def _check_size(data: bytes) -> None:
    """Refuse from a rough look at the XML, since parsing it takes far longer."""
    with zipfile.ZipFile(BytesIO(data)) as package:
        parts = [part for part in package.infolist() if part.filename.endswith((".xml", ".rels"))]
        check_prose_size(sum(part.file_size for part in parts))
        source = b"".join(package.read(part) for part in parts if _BODY.match(part.filename))
    count = len(_RUN.findall(source))
    if count > limits.MAX_ELEMENTS:
        raise InputError(
            f"The file has {count:,} paragraphs and runs; the limit is {limits.MAX_ELEMENTS:,}."
        )
    paragraphs = source.replace(b"</w:p></w:tc>", b" ").replace(b"</w:tr>", b"</w:p>")
    check_length(_TAG.sub(b"", paragraphs.replace(b"</w:p>", b"\n\n")).decode(errors="replace"))


def _blocks(row: list[list[Any]]) -> Iterator[Block]:
    """A row's paragraphs, or the row as one item if its cells hold values and not sentences."""
    blocks = [_block(paragraph) for cell in row for paragraph in cell]
    if len(row) > 1 and not any(ends_with_stop(text) for _, text in blocks):
        yield Block("item", " ".join(text for _, text in blocks).strip())
    else:
        yield from blocks


def _block(paragraph: Any) -> Block:
    runs = paragraph.run_strings
    is_listed = paragraph.list_position[0] is not None
    if is_listed and runs and _BULLET.fullmatch(runs[0]):
        runs = runs[1:]
    text = _PLACEHOLDER.sub("", "".join(map(_unwrapped, runs))).strip()
    style = paragraph.style.lower()
    if style in ("title", "heading1"):
        return Block("title", text)
    if style.startswith(("heading", "subtitle", "toc")):
        return Block("heading", text)
    return Block("item" if is_listed or style.startswith("list") else "paragraph", text)


def _unwrapped(run: str) -> str:
    wrapped = _WRAPPED.fullmatch(run)
    return run if wrapped is None else wrapped[1] or wrapped[2] or ""
