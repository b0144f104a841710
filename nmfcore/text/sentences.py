"""Prose to sentences."""

import re
from collections.abc import Iterable, Iterator

from nmfcore.text.english import split_english
from nmfcore.text.glued import unglued
from nmfcore.text.languages import ENGLISH, find_language
from nmfcore.text.layout import clean, ends_with_stop, has_words, is_cased, one_line, paragraphs_of

# A full stop that follows a sentence's own; two or more would be an ellipsis.
_LONE_STOP = re.compile(r" \.(?<=[^ .][.?!] \.)(?= [^.]|$)")
_TOKENIZED_STOP = re.compile(r"(?<=[^.] [.?!]) (?=\w)")
_THAI_SPACE = re.compile("(?<=[\u0e00-\u0eff.?!]) (?=[\u0e00-\u0eff])(?![ๆໆ])")
_SHORTEST_THAI_SENTENCE = 40  # Characters.


def split_sentences(text: str, language: str = ENGLISH) -> tuple[str, ...]:
    """The sentences of a text, with white space folded to single spaces."""
    code = find_language(language).code
    text = clean(text)
    cased = is_cased(text)
    paragraphs = paragraphs_of(text, cased)
    if cased and code == ENGLISH:
        paragraphs = unglued(text, paragraphs)
    pieces = (
        piece.strip()
        for paragraph in paragraphs
        for piece in _split(_LONE_STOP.sub("", paragraph), code, cased)
    )
    return tuple(filter(has_words, pieces))


def unwrapped_lines(text: str) -> tuple[str, ...]:
    """A text's lines, or none if some line stops in mid-sentence."""
    lines = tuple(map(one_line, filter(has_words, text.splitlines())))
    return lines if all(map(ends_with_stop, lines[:-1])) else ()


def _split(paragraph: str, code: str, cased: bool) -> Iterable[str]:
    if code == ENGLISH:
        return split_english(paragraph, cased)
    if code in ("th", "lo"):
        return _split_at_spaces(paragraph)
    import sentencex

    parts = [paragraph] if cased else _TOKENIZED_STOP.split(paragraph)
    return (sentence for part in parts for sentence in sentencex.segment(code, part))


def _split_at_spaces(paragraph: str) -> Iterator[str]:
    """Thai and Lao have no full stop. A space ends a sentence, but also a name or a clause."""
    start = 0
    for space in _THAI_SPACE.finditer(paragraph):
        if (
            min(space.start() - start, 2 * (len(paragraph) - space.end()))
            >= _SHORTEST_THAI_SENTENCE
        ):
            yield paragraph[start : space.start()]
            start = space.end()
    yield paragraph[start:]
