"""Typeset pages to a title and running text, in reading order and without their furniture."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import groupby, pairwise
from statistics import median, median_low, mode, quantiles
from typing import NamedTuple

from nmfcore.reading.prose import join_pages

_GAP = 1.25  # Times the usual distance between lines.
_LARGER = 1.15  # A ratio of type sizes that sets a heading apart.
_SMALLER = 0.93  # And one that sets a footnote apart.
_COLUMN_LINE = 18  # Characters: fewer make a table's cell.
_LONGEST_TITLE = 300  # Characters.
_LONGEST_ASIDE = 10  # Lines.
_ABSTRACT = re.compile(r"(?m)^A ?(?:bstract|BSTRACT)(?: ?[.:—–]+ ?|$)")
_CAPTION = re.compile(r"(?i)(?:figure|fig\.|table) [\dIVX]+[.:]")
_IMPRINT = re.compile(
    r"Proceedings of|Appearing in|To appear in|(?:Conference|Symposium|Workshop) on|©|c ?⃝"
    r"|Copyright|Permission to|All rights reserved|arXiv:|\b(?:doi|DOI)\b|Creative Commons"
)


class Line(NamedTuple):
    """Text on one baseline. Places are in points from the page's left and foot."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    upright: bool
    gaps: int = 0  # Wide ones, as between a table's cells.


Block = list[Line]


class Page(NamedTuple):
    lines: list[Line]
    foot: float
    top: float

    def height_of(self, line: Line) -> float:
        """From 0 at the page's foot to 1 at its top."""
        return (line.baseline - self.foot) / (self.top - self.foot or 1)


def joined(pieces: list[Line]) -> Line:
    """Pieces as one line, in the type of most of its letters and not of a bullet or a mark."""
    usual = median_low((p.size, p.baseline) for p in pieces for _ in p.text)
    text = " ".join(piece.text for piece in pieces)
    return pieces[0]._replace(text=text, right=pieces[-1].right, size=usual[0], baseline=usual[1])


def running_text(pages: list[Page]) -> tuple[str, str, list[str]]:
    """The title, the text with a blank line between blocks, and the lines that are left out."""
    sample = [line for page in pages for line in page.lines for _ in line.text[::10]]
    body_size = median(line.size for line in sample)
    # A stamp along the margin, or a chart's axis, runs the other way.
    upright = mode(line.upright for line in sample)
    spacing = _usual_spacing(pages)
    title = ""
    texts = []
    left_out = []
    for page in pages:
        lines = _rows(_by_column([line for line in page.lines if line.upright == upright]))
        blocks = _blocks(lines, spacing)
        furniture = [b for b in blocks if _is_aside(b) or _is_footnote(b, lines, page, body_size)]
        if page is pages[0]:
            heading = _title_block(blocks, page, body_size)
            title = " ".join(line.text for line in heading).rstrip("∗*†‡ ")
            blocks = [block for block in blocks if block is not heading]
            furniture += _front_matter(blocks, page)
        left_out += [line.text for block in furniture for line in block]
        texts.append("\n\n".join(_text(b, body_size) for b in blocks if b not in furniture))
    text = _ABSTRACT.sub("", join_pages(texts), count=1)
    if not text.strip():
        return "", "\n".join([title, *left_out]), []
    return title, text, left_out


def _by_column(lines: list[Line]) -> list[Line]:
    """Columns that were drawn row by row, one after the other. A line across both parts them."""
    crossings = [
        round(after.left)
        for line, after in pairwise(lines)
        if after.left > line.right
        and abs(after.baseline - line.baseline) < 1.5 * line.size
        and min(len(line.text), len(after.text)) >= _COLUMN_LINE
    ]
    if len(crossings) < max(2, len(lines) / 5):
        return lines
    counts = Counter(crossings)
    gutter = min(left for left in counts if 2 * counts[left] >= max(counts.values())) - 2
    ordered: list[Line] = []
    for _, run in groupby(lines, lambda line: line.left < gutter < line.right):
        band = list(run)
        ordered += [line for line in band if line.left < gutter]
        rest = [line for line in band if line.left >= gutter]
        ordered += _by_column(rest) if len(rest) < len(lines) else rest
    return ordered


def _rows(pieces: list[Line]) -> list[Line]:
    """Pieces that still follow each other on one baseline are one line, such as a table's row."""
    rows = _runs(
        pieces, lambda a, b: b.left > a.right and abs(b.baseline - a.baseline) < b.size / 2
    )
    return [
        joined(row)._replace(gaps=sum(b.left - a.right > b.size for a, b in pairwise(row)))
        for row in rows
    ]


def _usual_spacing(pages: list[Page]) -> float:
    drops = [
        above.baseline - line.baseline
        for page in pages
        for above, line in pairwise(page.lines)
        if above.baseline - line.baseline > line.size / 2
    ]
    return quantiles(drops, n=4)[0] if len(drops) > 1 else float("inf")


def _blocks(lines: list[Line], spacing: float) -> list[Block]:
    """Runs of lines with no gap and no change of type between them."""

    def follows(above: Line, line: Line) -> bool:
        small, large = sorted((above.size, line.size))
        drop = above.baseline - line.baseline
        return -large < drop <= max(_GAP * spacing, 1.4 * large) and large <= _LARGER * small

    return _runs(lines, follows)


def _runs(lines: list[Line], follows: Callable[[Line, Line], bool]) -> list[Block]:
    runs = [[line] for line in lines[:1]]
    for previous, line in pairwise(lines):
        if not follows(previous, line):
            runs.append([])
        runs[-1].append(line)
    return runs


def _text(block: Block, body_size: float) -> str:
    """The lines of a heading in large type belong together, however short."""
    separator = " " if block[0].size > _LARGER * body_size else "\n"
    return separator.join(line.text for line in block)


def _is_aside(block: Block) -> bool:
    """Whether a block is a caption, or a table whose rows have three cells or more."""
    is_caption = bool(_CAPTION.match(block[0].text)) and len(block) <= _LONGEST_ASIDE
    return is_caption or sum(line.gaps > 1 for line in block) > max(1, len(block) / 2)


def _is_footnote(block: Block, lines: list[Line], page: Page, body_size: float) -> bool:
    """Small type low on a page, with the body's type above it and none below."""
    note = max(block, key=lambda line: len(line.text))
    if note.size > _SMALLER * body_size or page.height_of(block[0]) > 0.35:
        return False
    column = [
        line.baseline
        for line in lines
        if line.size > _SMALLER * body_size and len(line.text) >= _COLUMN_LINE
        if line.left < note.right and note.left < line.right and page.height_of(line) > 0.08
    ]
    return bool(column) and min(column) > note.baseline


def _title_block(blocks: list[Block], page: Page, body_size: float) -> Block:
    """The largest type of the page's upper half, unless it heads a section or is a whole text."""
    upper = [b for b in blocks if page.height_of(b[0]) > 0.5 and len(b[0].text) > 2]
    title = max(upper, key=lambda b: (round(b[0].size), b[0].baseline), default=[])
    if not title or title[0].size < 1.08 * body_size or _ABSTRACT.match(title[0].text):
        return []
    above = [line for block in upper for line in block if line.baseline > title[0].baseline]
    before = sum(len(line.text) for line in above if line.size > _SMALLER * body_size)
    return title if max(before, len(joined(title).text)) < _LONGEST_TITLE else []


def _front_matter(blocks: list[Block], page: Page) -> list[Block]:
    """A first page's authors, which stand above its abstract, and its publisher's imprint."""
    abstracts = [line for block in blocks for line in block if _ABSTRACT.match(line.text)]
    top = abstracts[0].baseline + abstracts[0].size if abstracts else page.top
    return [
        block
        for block in blocks
        if len(block) <= _LONGEST_ASIDE and (block[-1].baseline > top or _is_imprint(block, page))
    ]


def _is_imprint(block: Block, page: Page) -> bool:
    in_margin = not 0.25 < page.height_of(block[0]) < 0.92
    return in_margin and bool(_IMPRINT.search(block[0].text) or _IMPRINT.match(block[-1].text))
