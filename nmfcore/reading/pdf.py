"""PDF to running text, with a blank line wherever the page shows a gap or a change of type."""

import re
import statistics
import threading
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2

from nmfcore.errors import InputError
from nmfcore.limits import MAX_CHARACTERS, MAX_SENTENCES
from nmfcore.reading.prose import join_pages
from nmfcore.text import split_sentences

_PDFIUM = threading.Lock()  # The library is not thread-safe.
# PDFium puts U+FFFE in place of a hyphen and the line end after it.
_LINE = re.compile("[^\\s\ufffe][^\r\n\ufffe]*\ufffe?")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\ufffe": "-"})
_GAP = 1.25  # Times the usual distance between lines.


class _Line(NamedTuple):
    text: str
    bottom: float
    height: float


def read_pdf(data: bytes) -> tuple[str, str]:
    with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as pdf:
        pages = list(_pages(pdf))
    if not any(pages):
        raise InputError(
            "The PDF holds no text. If it is a scan, run text recognition (OCR) first."
        )
    drops = [
        a.bottom - b.bottom for page in pages for a, b in pairwise(page) if a.bottom > b.bottom
    ]
    spacing = statistics.quantiles(drops, n=4)[0] if len(drops) > 1 else float("inf")
    return "", join_pages([_text(page, spacing) for page in pages])


def _pages(pdf: Any) -> Iterator[list[_Line]]:
    """Each page's lines. A book is refused as soon as it is clearly past the limits."""
    sentences = characters = 0
    for number, page in enumerate(pdf, 1):
        with closing(page), closing(page.get_textpage()) as layer:
            text = layer.get_text_range()
            yield [_line(layer, match) for match in _LINE.finditer(text)]
        sentences += len(split_sentences(" ".join(text.split())))
        characters += len(text)
        if sentences > 1.2 * MAX_SENTENCES or characters > MAX_CHARACTERS:
            raise InputError(
                f"The PDF has {sentences:,} sentences by page {number:,} of {len(pdf):,}; "
                f"the limit is {MAX_SENTENCES:,} sentences and {MAX_CHARACTERS:,} characters."
            )


def _line(layer: Any, match: re.Match[str]) -> _Line:
    """A line, measured at a letter near its middle: clear of bullets and initial capitals."""
    middle = match.start() + len(match[0][: len(match[0]) // 2 + 1].rstrip()) - 1
    index = max(pypdfium2.raw.FPDFText_GetCharIndexFromTextIndex(layer, middle), 0)
    _, bottom, _, top = layer.get_charbox(index, loose=True)
    return _Line(match[0].translate(_LIGATURES), bottom, top - bottom)


def _text(page: list[_Line], spacing: float) -> str:
    pieces = [line.text for line in page[:1]]
    for above, line in pairwise(page):
        small, large = sorted((above.height, line.height))
        apart = above.bottom - line.bottom > max(_GAP * spacing, 1.3 * large) or large > 1.3 * small
        pieces += ["\n\n" if apart else "\n", line.text]
    return "".join(pieces)
