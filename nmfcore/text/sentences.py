"""Prose to sentences."""

import re
from collections.abc import Iterable

from nmfcore.text.english import split_english
from nmfcore.text.languages import ENGLISH, find_language
from nmfcore.text.layout import clean, ends_with_stop, has_words, is_cased, one_line, paragraphs_of
from nmfcore.text.markers import marked_pieces

# A full stop that follows a sentence's own; two or more would be an ellipsis.
_LONE_STOP = re.compile(r" \.(?<=[^ .][.?!] \.)(?= [^.]|$)")
_TOKENIZED_STOP = re.compile(r"(?<=[^.] [.?!]) (?=\w)")


def split_sentences(text: str, language: str = ENGLISH) -> tuple[str, ...]:
    """The sentences of a text, with white space folded to single spaces."""
    code, text = find_language(language).code, clean(text)
    cased = is_cased(text)
    pieces = (
        piece.strip()
        for paragraph in paragraphs_of(text, cased)
        for piece in _split(_LONE_STOP.sub("", paragraph), code, cased)
    )
    return tuple(filter(has_words, pieces))


def document_sentences(text: str, language: str) -> tuple[str, ...]:
    """A document's sentences: those that its markers give, or else those of the splitter."""
    pieces = marked_pieces(text)
    return _as_given(pieces) if len(pieces) > 1 else split_sentences(pieces[0], language)


def summary_sentences(text: str, language: str = ENGLISH) -> tuple[str, ...]:
    """A summary's sentences. It keeps its markers' breaks, or its lines if each is a sentence."""
    pieces = marked_pieces(text)
    if len(pieces) > 1:
        return _as_given(pieces)
    text = pieces[0]
    sentences = split_sentences(text, language)
    lines = unwrapped_lines(text) if "\n" in text or "\r" in text else ()
    # With a paragraph a line, there are far more sentences than lines.
    return lines if len(lines) > 1 and len(sentences) <= 1.5 * len(lines) else sentences


def _as_given(pieces: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(has_words, map(one_line, pieces)))


def unwrapped_lines(text: str) -> tuple[str, ...]:
    """A text's lines, or none if some line stops in mid-sentence."""
    lines = tuple(map(one_line, filter(has_words, text.splitlines())))
    return lines if all(map(ends_with_stop, lines[:-1])) else ()


def _split(paragraph: str, code: str, cased: bool) -> Iterable[str]:
    if code == ENGLISH:
        return split_english(paragraph, cased)
    import sentencex

    parts = [paragraph] if cased else _TOKENIZED_STOP.split(paragraph)
    return (sentence for part in parts for sentence in sentencex.segment(code, part))
