"""Typeset pages to a title and running text, in reading order and without their furniture."""

import re
import statistics
from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from nmfcore.reading.prose import join_pages
from nmfcore.text import words_of
from nmfcore.text.layout import ends_with_stop

_GAP = 1.25  # Times the usual distance between lines.
_LARGER = 1.15  # A ratio of type sizes that sets a heading apart.
_SMALLER = 0.93  # And one that sets a footnote apart.
_COLUMN_LINE = 18  # Characters: fewer make a table's cell.
_LONGEST_TITLE = 40  # Words.
_ABSTRACT = re.compile(r"(?i)A ?bstract(?:\s*[.:—–-]+\s*|$)")
_CAPTION = re.compile(r"(?i)(?:figure|fig\.|table) [\dIVX]+[.:]")
_IMPRINT = re.compile(
    r"(?i)proceedings of|appearing in|to appear in|conference on|symposium on|workshop on|©|c ?⃝"
    r"|copyright|permission to (?:make|copy)|all rights reserved|arXiv:|\bdoi\b|creative commons"
)


class Line(NamedTuple):
    """Text on one baseline. Places are in points from the page's left and foot."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    upright: bool
    cells: int = 1  # Pieces that wide gaps set apart.


class Page(NamedTuple):
    lines: list[Line]
    foot: float
    top: float

    def height_of(self, line: Line) -> float:
        """From 0 at the page's foot to 1 at its top."""
        return (line.baseline - self.foot) / (self.top - self.foot or 1)


def running_text(pages: list[Page]) -> tuple[str, str, list[str]]:
    """The title, the text with a blank line at each gap or change of type, and what is left out."""
    everything = [line for page in pages for line in page.lines]
    body_size = statistics.median(line.size for line in everything for _ in line.text[::10])
    upright = statistics.mode(line.upright for line in everything for _ in line.text[::10])
    title = ""
    kept = []
    left_out: list[Line] = []
    for number, page in enumerate(pages):
        # A stamp along the margin, or a chart's axis, runs the other way.
        lines = _rejoined(_by_column([line for line in page.lines if line.upright == upright]))
        page = page._replace(lines=lines)
        furniture = _footnotes(page, body_size) + _captions(lines) + _table_rows(lines)
        if number == 0:
            title_lines = _title_lines(page, body_size)
            title = " ".join(line.text for line in title_lines).rstrip("∗*†‡ ")
            lines = [line for line in lines if line not in title_lines]
            furniture += _imprint(page._replace(lines=lines)) + _front_matter(lines)
        dropped = set(furniture)
        left_out += [line for line in lines if line in dropped]
        kept.append([line for line in lines if line not in dropped])
    spacing = _usual_spacing(kept)
    text = join_pages([_text(lines, spacing, body_size) for lines in kept])
    text = re.sub(rf"\A{_ABSTRACT.pattern.removeprefix('(?i)')}", "", text, flags=re.I | re.M)
    if not text.strip():
        return "", title or " ".join(line.text for line in everything), []
    return title, text, [line.text for line in left_out]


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


def _rejoined(lines: list[Line]) -> list[Line]:
    """Pieces that still follow each other on one baseline are one line, such as a table's row."""
    joined: list[Line] = []
    for line in lines:
        last = joined[-1] if joined else None
        if last and line.left > last.right and abs(line.baseline - last.baseline) < line.size / 2:
            longer = max(last, line, key=lambda piece: len(piece.text))
            text = f"{last.text} {line.text}"
            joined[-1] = longer._replace(
                text=text, left=last.left, right=line.right, cells=last.cells + 1
            )
        else:
            joined.append(line)
    return joined


def _title_lines(page: Page, body_size: float) -> list[Line]:
    """The first run of lines in the largest type of the page's upper half."""
    upper = [line for line in page.lines if page.height_of(line) > 0.5 and len(line.text) > 2]
    largest = max((line.size for line in upper), default=0)
    if largest < 1.08 * body_size:
        return []
    upper.sort(key=lambda line: -line.baseline)
    title: list[Line] = []
    for line in upper:
        if line.size > 0.97 * largest:
            if title and title[-1].baseline - line.baseline > 2 * largest:
                break
            title.append(line)
    if not title:
        return []
    # Below sentences, it is the heading of a section.
    above = [line for line in upper if line.baseline > title[0].baseline]
    follows_text = sum(len(line.text) for line in above if line.size > _SMALLER * body_size) > 300
    too_long = sum(len(words_of(line.text)) for line in title) > _LONGEST_TITLE
    return [] if follows_text or too_long or _ABSTRACT.match(title[0].text) else title


def _front_matter(lines: list[Line]) -> list[Line]:
    """A paper's authors and their addresses: all that stands above its abstract."""
    abstract = next((line for line in lines if _ABSTRACT.match(line.text)), None)
    if abstract is None:
        return []
    above = [line for line in lines if line.baseline > abstract.baseline + abstract.size]
    sentences = sum(ends_with_stop(line.text) and len(line.text) > 60 for line in above)
    return above if sentences < 3 and len(above) < len(lines) / 2 + 3 else []


def _footnotes(page: Page, body_size: float) -> list[Line]:
    """Small type low on a page, with the body's type above it and none below."""
    body = [line for line in page.lines if line.size > _SMALLER * body_size]
    wordy = [
        line for line in body if len(line.text) >= _COLUMN_LINE and page.height_of(line) > 0.08
    ]
    notes = []
    for line in page.lines:
        if line.size <= _SMALLER * body_size and page.height_of(line) < 0.35:
            column = [
                other for other in wordy if other.left < line.right and line.left < other.right
            ]
            lowest = min((other.baseline for other in column), default=None)
            is_last = lowest is not None and lowest > line.baseline
            if is_last and not _is_small_section(page, line, body_size):
                notes.append(line)
    return notes


def _is_small_section(page: Page, line: Line, body_size: float) -> bool:
    """Whether small type begins high on the page and runs down to this line."""
    at = page.lines.index(line)
    while at and 0 < page.lines[at - 1].baseline - page.lines[at].baseline < 2 * body_size:
        at -= 1
        if page.lines[at].size > _SMALLER * body_size:
            return False
    return page.height_of(page.lines[at]) >= 0.35


def _imprint(page: Page) -> list[Line]:
    """The blocks at the first page's top or foot that say where it was published."""
    blocks = _blocks(page.lines)
    return [
        line
        for block in blocks
        if len(blocks) > 1 and not 0.25 < page.height_of(block[0]) < 0.92 and len(block) < 9
        if _IMPRINT.search(block[0].text) or _IMPRINT.match(block[-1].text)
        for line in block
    ]


def _captions(lines: list[Line]) -> list[Line]:
    captions = (block for block in _blocks(lines) if _CAPTION.match(block[0].text))
    return [line for block in captions if len(block) < 9 for line in block]


def _table_rows(lines: list[Line]) -> list[Line]:
    """Two or more lines running that are each in three or more cells, or mostly figures."""

    def is_row(line: Line) -> bool:
        words = line.text.split()
        figures = sum(not any(map(str.isalpha, word)) for word in words)
        return line.cells > 2 or (figures > 2 and 2 * figures > len(words))

    runs = (list(run) for in_table, run in groupby(lines, is_row) if in_table)
    return [line for run in runs if len(run) > 1 for line in run]


def _blocks(lines: list[Line]) -> list[list[Line]]:
    """Runs of lines that follow each other closely."""
    blocks = [[line] for line in lines[:1]]
    for above, line in pairwise(lines):
        if 0 < above.baseline - line.baseline < 1.5 * line.size:
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _usual_spacing(pages: list[list[Line]]) -> float:
    drops = [
        above.baseline - line.baseline
        for lines in pages
        for above, line in pairwise(lines)
        if above.baseline - line.baseline > line.size / 2
    ]
    return statistics.quantiles(drops, n=4)[0] if len(drops) > 1 else float("inf")


def _text(lines: list[Line], spacing: float, body_size: float) -> str:
    pieces = [line.text for line in lines[:1]]
    for above, line in pairwise(lines):
        small, large = sorted((above.size, line.size))
        gap = above.baseline - line.baseline > max(_GAP * spacing, 1.4 * large)
        if gap or large > _LARGER * small:
            pieces.append("\n\n")
        else:  # The lines of a heading in large type belong together, however short.
            pieces.append(" " if small > _LARGER * body_size else "\n")
        pieces.append(line.text)
    return "".join(pieces)
