"""A document or a summary, as running text or as a list, to its sentences within the limits."""

from collections.abc import Iterable

from nmfcore.text.detection import language_of
from nmfcore.text.layout import has_words, one_line
from nmfcore.text.markers import marked_pieces
from nmfcore.text.sentences import split_sentences, unwrapped_lines
from nmfcore.text.size import check_characters, check_length, check_sentences

BLANK = "…"  # Stands for a blank item of a list, so that later sentences keep their indices.


def split_document(text: str | list[str], language: str | None) -> tuple[tuple[str, ...], str]:
    """The sentences, and the language's code. The breaks of a list or of markers are kept."""
    if isinstance(text, list):
        sentences = _listed(text, "document")
        while sentences and not has_words(sentences[-1]):
            sentences.pop()
        code = language_of(" ".join(sentences[:30]), language)
        return tuple(sentence or BLANK for sentence in sentences), code
    check_characters(len(text), "document")
    pieces = marked_pieces(text)
    code = language_of(" ".join(pieces), language)
    if len(pieces) > 1:
        return _with_words(pieces), code
    check_length(pieces[0])
    return split_sentences(pieces[0], code), code


def split_summary(text: str | list[str], language: str, kind: str) -> tuple[str, ...]:
    """As for a document, but a summary also keeps its lines if each is a sentence."""
    if isinstance(text, list):
        sentences = _with_words(_listed(text, kind))
    else:
        check_length(text, kind)
        pieces = marked_pieces(text)
        sentences = _with_words(pieces) if len(pieces) > 1 else _lines_or_split(pieces[0], language)
    check_sentences(sentences, kind)
    return sentences


def split_reference(text: str | list[str], language: str) -> str:
    """A reference as a document stores it, with a sentence a line."""
    return "\n".join(split_summary(text, language, "reference"))


def _listed(items: list[str], kind: str) -> list[str]:
    check_characters(sum(map(len, items)), kind)
    return [one_line(" ".join(marked_pieces(item))) for item in items]


def _with_words(pieces: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(has_words, map(one_line, pieces)))


def _lines_or_split(text: str, language: str) -> tuple[str, ...]:
    sentences = split_sentences(text, language)
    lines = unwrapped_lines(text) if "\n" in text or "\r" in text else ()
    # With a paragraph a line, there are far more sentences than lines.
    return lines if len(lines) > 1 and len(sentences) <= 1.5 * len(lines) else sentences
