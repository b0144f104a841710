"""English sentences that a program joined with no space after the stop: "in May.Crews came"."""

import re
from collections.abc import Iterator

from nmfcore.text.english import is_glued_end

_GLUED = re.compile(
    r"""[.?!](?<=[^\s.][.?!])(?P<closer>["'”’)]?)
    (?=["'“‘]?(?P<word>[A-Z][\w-]*+)(?![(@/]|\.[a-z]))  # Not a call, an address or a dotted name.
    """,
    re.VERBOSE,
)
_SPACED = re.compile(r"[.?!]\s+\S")
_RARE = 10  # Spaced stops for each glued one. Any rarer, and it is a slip or a name.
_CONTEXT = 30
_OPENERS = re.compile(
    r"The|This|That|These|There|They|An?|He|She|It|Its|His|Her|We|I|But|And|However|In|On|At|As"
    r"|After|When|While|Mrs?|Ms"
)


def unglued(text: str, paragraphs: list[str]) -> list[str]:
    """A text's paragraphs, parted at such stops.

    Where most stops are glued, each counts. Otherwise only one before a word such as "The" does.
    """
    glued = sum(1 for _ in _glued_stops(text))
    spaced = len(_SPACED.findall(text)) if glued else 0
    if not glued or spaced > _RARE * glued:
        return paragraphs
    return [part for paragraph in paragraphs for part in _parts(paragraph, glued > spaced)]


def _glued_stops(text: str) -> Iterator[re.Match[str]]:
    for stop in _GLUED.finditer(text):
        if is_glued_end(text[max(stop.start() - _CONTEXT, 0) : stop.start()], stop["word"]):
            yield stop


def _parts(paragraph: str, mostly_glued: bool) -> Iterator[str]:
    start = 0
    for stop in _glued_stops(paragraph):
        if mostly_glued or _OPENERS.fullmatch(stop["word"]):
            end = _end_of(stop, start)
            yield paragraph[start:end]
            start = end
    yield paragraph[start:]


def _end_of(stop: re.Match[str], start: int) -> int:
    """A lone straight quote opens the next sentence, unless this one has a quote to close."""
    paragraph = stop.string
    is_lone = stop["closer"] == '"' and paragraph[stop.end()] != '"'
    opens = is_lone and paragraph.count('"', start, stop.start()) % 2 == 0
    return stop.start("closer") if opens else stop.end()
