"""A PDF to the lines of its pages, by PDFium, each with its place and type size."""

import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from itertools import pairwise
from typing import Any

from pypdfium2 import PdfDocument, raw

from nmfcore.limits import MAX_CHARACTERS, MAX_SENTENCES
from nmfcore.reading.pages import Line, Page, running_text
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
            lines = [line for match in _LINE.finditer(text) for line in _lines(layer, match)]
            _, foot, _, top = page.get_bbox()
            yield Page(lines, foot, top)


def _lines(layer: Any, match: re.Match[str]) -> Iterator[Line]:
    """PDFium's line, parted at wide gaps and returns, since it may run across columns."""
    text = match.string
    size = _type_size(layer, match.start())
    words = list(_WORD.finditer(text, *match.span()))
    first = words[0]
    left, right = _extent(layer, first)
    for previous, word in pairwise(words):
        word_left, word_right = _extent(layer, word)
        if word_left - right > _WIDE_GAP * size or (
            word_left < left and _drop(layer, previous, word) > size / 2
        ):
            yield _line(layer, text, first.start(), previous.end(), left, right)
            first = word
            left = word_left
        right = word_right
    yield _line(layer, text, first.start(), words[-1].end(), left, right)


def _line(layer: Any, text: str, start: int, end: int, left: float, right: float) -> Line:
    """A line, measured at three letters so that a bullet or a footnote mark is outvoted."""
    line = text[start:end]
    places = [start + len(line[: len(line) * part // 4 + 1].rstrip()) - 1 for part in (1, 2, 3)]
    baseline = sorted(_baseline(layer, place) for place in places)[1]
    size = sorted(_type_size(layer, place) for place in places)[1]
    matrix = _matrix(layer, places[1])
    upright = abs(matrix.b) < abs(matrix.a)
    return Line(line.translate(_LIGATURES), left, right, baseline, size, upright)


def _extent(layer: Any, word: re.Match[str]) -> tuple[float, float]:
    first = raw.FS_RECTF()
    last = raw.FS_RECTF()
    raw.FPDFText_GetLooseCharBox(layer, _index(layer, word.start()), first)
    raw.FPDFText_GetLooseCharBox(layer, _index(layer, word.end() - 1), last)
    return first.left, last.right


def _drop(layer: Any, word: re.Match[str], following: re.Match[str]) -> float:
    return _baseline(layer, word.start()) - _baseline(layer, following.start())


def _baseline(layer: Any, position: int) -> float:
    height = c_double()
    raw.FPDFText_GetCharOrigin(layer, _index(layer, position), c_double(), height)
    return height.value


def _type_size(layer: Any, position: int) -> float:
    matrix = _matrix(layer, position)
    return raw.FPDFText_GetFontSize(layer, _index(layer, position)) * math.hypot(matrix.c, matrix.d)


def _matrix(layer: Any, position: int) -> Any:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(layer, _index(layer, position), matrix)
    return matrix


def _index(layer: Any, position: int) -> int:
    return raw.FPDFText_GetCharIndexFromTextIndex(layer, position)
