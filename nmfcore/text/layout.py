"""Lines to paragraphs: which line ends are only wrapping, and which end a heading or an item."""

import re
import unicodedata
from collections.abc import Iterator

from nmfcore.text.hyphens import Hyphens
from nmfcore.text.words import is_unspaced

_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m"  # A terminal's colour code.
    "|\u00ad(?:\r?\n)?|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ufeff\ufffe\uffff]"
)
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_STOPS = ".?!…。！？؟۔।॥։።"
_STOP_IN_LINE = re.compile(rf"[{_STOPS}][\"'”’»)\]]*(?: |$)|[。！？]")
_CITATIONS = re.compile(r"(?: ?\[\d[\d,– -]{0,20}\]){1,9}$|(?<=[a-z]{3}\.)\d{1,3}$")
BULLET = re.compile(r"(?:[•◦▪‣●○■\uf0b7\uf0a7] ?|(?:[-*+–]|\d{1,2}[.)]) )(?=\S)")
_BRACKET_TOKEN = re.compile("-[LR][RSC]B-")  # Stays in capitals in lower-cased corpora.
_CONNECTIVES = frozenset({"a", "an", "and", "as", "at", "by", "from", "of", "or", "the", "with"})
_NARROWEST_COLUMN = 30
_FULL_SHARE = 0.8  # Of the column's width; proportional type varies by about this much.


def clean(text: str) -> str:
    """Text without control characters and soft hyphens, and with composed accents."""
    if not text.replace("\n", " ").isprintable():
        text = _INVISIBLE.sub("", text)
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _HALF_CHARACTER.sub("\ufffd", text.replace("\u200b", " ")))


def one_line(text: str) -> str:
    """Cleaned text with its white space folded to single spaces."""
    return _folded(clean(text))


def _folded(text: str) -> str:
    if text.isprintable() and "  " not in text:  # As most text is; this test is far quicker.
        return text.strip()
    return " ".join(text.split())


def has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def is_cased(text: str) -> bool:
    """Whether capitals tell anything, which they don't in all-lower-case or all-capital text."""
    sample = _BRACKET_TOKEN.sub("", text[:20_000])
    return sample != sample.lower() and sample != sample.upper()


def ends_with_stop(line: str) -> bool:
    """Whether a line ends as a sentence does, closing quotes and citation marks aside."""
    return _CITATIONS.sub("", line[-60:]).rstrip("\"'”’“»«)]」』） ").endswith(tuple(_STOPS))


def paragraphs_of(text: str, cased: bool) -> list[str]:
    """Cleaned text unwrapped: each paragraph, heading or list item as one line."""
    hyphens = Hyphens(text)
    paragraphs: list[list[str]] = []
    for block in _blocks(text):
        width = _wrap_width(block)
        for place, line in enumerate(block):
            lines = paragraphs[-1] if paragraphs else []
            if lines and _continues(lines, line, width if place else None, cased):
                lines[-1] = _ending(lines[-1], line, hyphens)
                lines.append(line)
            else:
                paragraphs.append([line])
    return ["".join(lines) for lines in paragraphs]


def _blocks(text: str) -> Iterator[list[str]]:
    """Runs of lines with words in them. A rule or a lone full stop parts them as a blank does."""
    block: list[str] = []
    for raw in text.splitlines():
        line = _folded(raw)
        if has_words(line):
            block.append(line)
        elif block:
            if line and len(line) < 3 and not ends_with_stop(block[-1]):
                block[-1] += " " + line
            yield block
            block = []
    if block:
        yield block


def _wrap_width(block: list[str]) -> float:
    """The length from which a line counts as filled. Lines with no stop at all are a list."""
    if len(block) < 2 or not any(map(_STOP_IN_LINE.search, block)):
        return float("inf")
    lengths = sorted(map(len, block))
    narrowest = _NARROWEST_COLUMN / 2 if is_unspaced(block[0]) else _NARROWEST_COLUMN
    return max(narrowest, _FULL_SHARE * lengths[len(lengths) * 3 // 4])


def _continues(lines: list[str], line: str, width: float | None, cased: bool) -> bool:
    """Whether a line carries on the paragraph so far. There is no width across a blank line."""
    previous = lines[-1]
    first = line.partition(" ")[0]
    closed = ends_with_stop(previous) or previous.endswith(":")
    runs_on = first[0] in ",;" or (cased and first.islower() and first[0].isalpha())
    if width is None:
        return runs_on and not closed
    filled = len(previous) + 1 + (1 if is_unspaced(first) else len(first)) >= width
    if BULLET.match(line) and (closed or not filled or BULLET.match(lines[0])):
        return False
    if (
        runs_on
        or previous.endswith((",", "-", "，", "、"))
        or previous.rpartition(" ")[2] in _CONNECTIVES
    ):
        return True
    if ends_with_stop(previous):  # The sentence splitter judges, unless a heading follows.
        return ends_with_stop(line) or len(line) > 0.7 * width
    return filled


def _ending(line: str, following: str, hyphens: Hyphens) -> str:
    """A line with the right ending for the next to follow it directly."""
    if line.endswith(("-", "‐")) and line[-2:-1].isalnum():
        return hyphens.ending(line, following)
    # Chinese and Japanese wrap anywhere, even inside a word, so no space belongs there.
    between_latin = line[-1].isascii() and following[0].isascii()
    is_seamless = not between_latin and is_unspaced(line[-3:] + following[:3])
    return line if is_seamless else line + " "
