"""PDF to running text, with a blank line wherever the page shows a gap or a change of type."""

import math
import re
import statistics
import threading
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from itertools import pairwise
from typing import Any, NamedTuple

from pypdfium2 import PdfDocument, raw

from nmfcore.limits import MAX_CHARACTERS, MAX_SENTENCES
from nmfcore.reading.prose import join_pages
from nmfcore.support.validation import InputError
from nmfcore.text import split_sentences

_PDFIUM = threading.Lock()  # The library is not thread-safe.
# PDFium puts U+FFFE in place of a hyphen and the line end after it.
_LINE = re.compile("[^\\s\ufffe][^\r\n\ufffe]*\ufffe?")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\ufffe": "-"})
_GAP = 1.25  # Times the usual distance between lines.
_LARGER = 1.15  # A ratio of type sizes that sets a heading apart.


class _Line(NamedTuple):
    text: str
    baseline: float
    size: float


def read_pdf(data: bytes) -> tuple[str, str]:
    with _PDFIUM, closing(PdfDocument(data)) as pdf:
        pages = list(_pages(pdf))
    if not any(pages):
        raise InputError(
            "The PDF holds no text. If it is a scan, run text recognition (OCR) first."
        )
    drops = [
        a.baseline - b.baseline
        for page in pages
        for a, b in pairwise(page)
        if a.baseline > b.baseline
    ]
    spacing = statistics.quantiles(drops, n=4)[0] if len(drops) > 1 else float("inf")
    lines = [line for page in pages for line in page]
    body_size = statistics.median(line.size for line in lines for _ in line.text[::10])
    return "", join_pages([_text(page, spacing, body_size) for page in pages])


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
    """A line, measured at three letters so that a bullet or a footnote mark is outvoted."""
    text = match[0]
    ends = (len(text[: len(text) * quarter // 4 + 1].rstrip()) for quarter in (1, 2, 3))
    baselines, sizes = zip(*(_measure(layer, match.start() + end - 1) for end in ends), strict=True)
    return _Line(text.translate(_LIGATURES), sorted(baselines)[1], sorted(sizes)[1])


def _measure(layer: Any, position: int) -> tuple[float, float]:
    """The baseline and the type size of a character, in points."""
    index = raw.FPDFText_GetCharIndexFromTextIndex(layer, position)
    x, y, matrix = c_double(), c_double(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(layer, index, x, y)
    raw.FPDFText_GetMatrix(layer, index, matrix)
    return y.value, raw.FPDFText_GetFontSize(layer, index) * math.hypot(matrix.c, matrix.d)


def _text(page: list[_Line], spacing: float, body_size: float) -> str:
    pieces = [line.text for line in page[:1]]
    for above, line in pairwise(page):
        small, large = sorted((above.size, line.size))
        gap = above.baseline - line.baseline > max(_GAP * spacing, 1.4 * large)
        if gap or large > _LARGER * small:
            pieces.append("\n\n")
        else:  # The lines of a heading in large type belong together, however short.
            pieces.append(" " if small > _LARGER * body_size else "\n")
        pieces.append(line.text)
    return "".join(pieces)
