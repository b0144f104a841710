"""A PDF to the lines of its pages, by PDFium, each with its place and type size."""

import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from typing import Any

from pypdfium2 import PdfDocument, raw

from nmfcore.limits import MAX_CHARACTERS, MAX_SENTENCES
from nmfcore.reading.pages import Line, Page, joined, running_text
from nmfcore.support.validation import InputError
from nmfcore.text import split_sentences

_PDFIUM = threading.Lock()  # The library is not thread-safe.
# PDFium puts U+FFFE in place of a hyphen and the line end after it.
_LINE = re.compile("[^\\s\ufffe][^\r\n\ufffe]*\ufffe?")
_WORD = re.compile(r"\S+")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\ufffe": "-"})
_WIDE_GAP = 1.2  # Times the type size: more than a space between words.


def read_pdf(data: bytes) -> tuple[str, str, list[str]]:
    """The title, the running text, and the lines that were left out."""
    with _PDFIUM, closing(PdfDocument(data)) as pdf:
        pages = list(_pages(pdf))
    if not any(page.lines for page in pages):
        raise InputError(
            "The PDF holds no text. If it is a scan, run text recognition (OCR) first."
        )
    return running_text([page for page in pages if page.lines])


def _pages(pdf: Any) -> Iterator[Page]:
    """A book is refused as soon as it is clearly past the limits."""
    sentences = characters = 0
    for number, page in enumerate(pdf, 1):
        with closing(page), closing(page.get_textpage()) as layer:
            text = layer.get_text_range()
            sentences += len(split_sentences(" ".join(text.split())))
            characters += len(text)
            if sentences > 1.2 * MAX_SENTENCES or characters > MAX_CHARACTERS:
                raise InputError(
                    f"The PDF has {sentences:,} sentences by page {number:,} of {len(pdf):,}; "
                    f"the limit is {MAX_SENTENCES:,} sentences and {MAX_CHARACTERS:,} characters."
                )
            lines = [line for match in _LINE.finditer(text) for line in _pieces(layer, match)]
            _, foot, _, top = page.get_bbox()
            yield Page(lines, foot, top)


def _pieces(layer: Any, line: re.Match[str]) -> Iterator[Line]:
    """PDFium's line, parted at wide gaps and returns, since it may run across columns."""
    runs: list[list[Line]] = []
    for match in _WORD.finditer(line.string, *line.span()):
        word = _measured(layer, match)
        if not runs or _are_apart(runs[-1][-1], word):
            runs.append([])
        runs[-1].append(word)
    return map(joined, runs)


def _are_apart(word: Line, following: Line) -> bool:
    returns = following.left < word.left and word.baseline - following.baseline > word.size / 2
    return word.upright and (returns or following.left - word.right > _WIDE_GAP * word.size)


def _measured(layer: Any, word: re.Match[str]) -> Line:
    first, middle, last = (
        raw.FPDFText_GetCharIndexFromTextIndex(layer, position)
        for position in (word.start(), sum(word.span()) // 2, word.end() - 1)
    )
    matrix = raw.FS_MATRIX()
    baseline = c_double()
    raw.FPDFText_GetMatrix(layer, middle, matrix)
    raw.FPDFText_GetCharOrigin(layer, middle, c_double(), baseline)
    return Line(
        word[0].translate(_LIGATURES),
        _box(layer, first).left,
        _box(layer, last).right,
        baseline.value,
        raw.FPDFText_GetFontSize(layer, middle) * math.hypot(matrix.c, matrix.d),
        upright=abs(matrix.b) < abs(matrix.a),
    )


def _box(layer: Any, index: int) -> Any:
    box = raw.FS_RECTF()  # It stays empty for a character that PDFium made up.
    raw.FPDFText_GetLooseCharBox(layer, index, box)
    return box
