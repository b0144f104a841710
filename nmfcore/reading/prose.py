"""Running text to an article: its title and body, less headings, bylines and page furniture."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from nmfcore.reading.bibliography import is_bibliography_heading, without_bibliography
from nmfcore.reading.found import Prose
from nmfcore.reading.notes import Notes
from nmfcore.text import split_sentences, words_of
from nmfcore.text.layout import BULLET, clean, ends_with_stop, has_words, is_cased, paragraphs_of
from nmfcore.text.size import check_length

_ITEM = "• "  # List items and table rows need no full stop to be kept.
_PAGE_NUMBER = re.compile(
    r"(?i)[-–—\[( ]*(?:page |p\. ?)?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?[-–—\]) ]*"
)
_WRAPPED_TITLE = re.compile(r"\A([^\n.]{55,100})\n(?!By |BY )([^\n.]{1,80}\n\n)")
_RUNS_OVER_A_BLANK = re.compile(r"[\w,] ?\n\n[a-z]")
_WIDEST_COLUMN = 132
_LONGEST_HEADING = 15
_LONGEST_TITLE = 25
_MARGIN_LINES = 2


class Block(NamedTuple):
    """A part of a file with markup: a "title", a "heading", an "item" or a "paragraph"."""

    kind: str
    text: str


def join_blocks(blocks: Iterable[Block], title: str = "") -> tuple[str, str]:
    """The title, and the rest with a blank line between blocks. A question reads as a sentence."""
    parts: list[str] = []
    has_body = False
    for kind, text in blocks:
        if kind == "title" and not (title or has_body):
            title = text
        elif kind in ("title", "heading") and has_words(text):
            if is_bibliography_heading(text) or (ends_with_stop(text) and text != title):
                parts.append(text)
        else:
            has_body = has_body or ends_with_stop(text)
            parts.append(_ITEM + text if kind == "item" and has_words(text) else text)
    text = "\n\n".join(parts)
    return (title, text) if has_words(text) else ("", title)


def join_pages(pages: list[str]) -> str:
    """Pages as one text, less the page numbers and the lines that recur in their margins."""
    lines = [page.strip().splitlines() for page in pages if page.strip()]
    margins = [_margins(page) for page in lines]
    counts = Counter(key for margin in margins for key in set(margin.values()))
    running = {key for key, count in counts.items() if count >= max(2, len(lines) / 3)}
    kept = (
        [line for at, line in enumerate(page) if margin.get(at) not in running]
        for page, margin in zip(lines, margins, strict=True)
    )
    return _without_page_numbers("\n".join("\n".join(page).strip() for page in kept))


def _margins(page: list[str]) -> dict[int, str]:
    """The lines at a page's top and foot by position, each with its numbers masked."""
    filled = [at for at, line in enumerate(page) if line.strip()]
    outer = {*filled[:_MARGIN_LINES], *filled[-_MARGIN_LINES:]}
    apart = {at for at in outer if at - 1 not in filled and at + 1 not in filled}
    return {
        at: re.sub(r"\d+", "0", page[at].strip())
        for at in outer
        if at in apart or (at in (filled[0], filled[-1]) and not ends_with_stop(page[at]))
    }


def _without_page_numbers(text: str) -> str:
    """Drop lone numbers with the blank lines around them, as a sentence may run on past one."""
    lines: list[str] = []
    closing_up = False
    for line in text.splitlines():
        if _PAGE_NUMBER.fullmatch(line.strip()[:40]):
            while lines and not lines[-1].strip():
                lines.pop()
            closing_up = True
        elif line.strip() or not closing_up:
            lines.append(line)
            closing_up = False
    return "\n".join(lines) or text


def article_of(prose: Prose, notes: Notes) -> tuple[str, str]:
    """The title, and the body less short lines with no stop. With few stops, all is body."""
    check_length(prose.text)
    text = clean(join_pages(_single_spaced(re.sub(r"\r\n?", "\n", prose.text)).split("\f")))
    if (body := without_bibliography(text)) != text:
        notes.add_example("Left out the bibliography of", prose.name)
    if not prose.title:
        body = _WRAPPED_TITLE.sub(r"\1 \2", body)
    paragraphs = paragraphs_of(body, is_cased(body))
    title = prose.title
    if _is_punctuated(paragraphs):
        if _is_title(paragraphs, title):
            title = title or paragraphs[0]
            paragraphs = paragraphs[1:]
        headings = {at for at in range(len(paragraphs)) if _is_heading(paragraphs, at)}
        for at in sorted(headings):
            notes.add_example("Left out as headings, bylines or labels", f"“{paragraphs[at]}”")
        paragraphs = [text for at, text in enumerate(paragraphs) if at not in headings]
    return title, "\n\n".join(map(_without_bullet, paragraphs))


def _single_spaced(text: str) -> str:
    """Undo double spacing, as when a word processor took each wrapped line for a paragraph."""
    wrapped = max(map(len, text.split("\n"))) <= _WIDEST_COLUMN and _RUNS_OVER_A_BLANK.search(text)
    if wrapped and is_cased(text) and not re.search(r"\S ?\n\S", text):
        return text.replace("\n\n", "\n")
    return text


def _without_bullet(paragraph: str) -> str:
    bullet = BULLET.match(paragraph)
    return paragraph[bullet.end() :] if bullet else paragraph


def _is_punctuated(paragraphs: list[str]) -> bool:
    plain = [text for text in paragraphs if ends_with_stop(text) or not BULLET.match(text)]
    stopped = sum(
        len(text) for text in plain if ends_with_stop(text) or ". " in text or "。" in text
    )
    return 2 * stopped > sum(map(len, plain))


def _is_title(paragraphs: list[str], known: str) -> bool:
    first = paragraphs[0]
    if known or len(paragraphs) < 2:
        return len(paragraphs) > 1 and first == " ".join(known.split())
    if BULLET.match(first) or len(words_of(first)) > _LONGEST_TITLE:
        return False
    return (_is_open(first) or first.endswith("?")) and len(split_sentences(first)) == 1


def _is_heading(paragraphs: list[str], at: int) -> bool:
    text = paragraphs[at]
    if at == len(paragraphs) - 1 or not _is_open(text) or len(words_of(text)) > _LONGEST_HEADING:
        return False
    if BULLET.match(text):  # "2. Methods" stands alone; the items of a list don't.
        neighbours = [*paragraphs[max(at - 1, 0) : at], paragraphs[at + 1]]
        return text[0].isdigit() and not any(map(BULLET.match, neighbours))
    return "。" not in text and (len(words_of(text)) < 8 or len(split_sentences(text)) == 1)


def _is_open(text: str) -> bool:
    return not (
        ends_with_stop(text)
        or text.rstrip("\"'”’").endswith((":", ";", ",", "—", "--", "：", "；", "，"))
    )
