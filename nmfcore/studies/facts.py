"""What kind of document it is, whatever summarizes it. A study slices its results by these."""

import string
from itertools import pairwise
from statistics import fmean

import regex

from nmfcore.document import Document
from nmfcore.text import words_of
from nmfcore.text.words import is_unspaced

FACTS = ("document_words", "compression", "reference_position", "extractiveness")

_SIGNS = regex.compile(r"[^\p{L}\p{M}\p{N}\s\x00-\x7f]+")
_ASCII_SIGNS = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))


def facts_of(document: Document) -> dict[str, float | None]:
    """The `FACTS`. A reference's content is its pairs of adjacent words, unstemmed."""
    text = " ".join(document.sentences)
    length = len(words_of(text))
    reference_length = fmean(len(words_of(reference)) for reference in document.references)
    pairs = list(pairwise(_plain_words(text)))
    first_place = dict(zip(reversed(pairs), range(len(pairs) - 1, -1, -1), strict=True))
    wanted = [pair for each in document.references for pair in pairwise(_plain_words(each))]
    places = [first_place[pair] for pair in wanted if pair in first_place]
    return {
        "document_words": length,
        "compression": length / reference_length,
        "reference_position": fmean(places) / len(pairs) if places else None,
        "extractiveness": len(places) / len(wanted) if wanted else None,
    }


def _plain_words(text: str) -> list[bytes]:
    """Lower-cased runs of letters and digits. As bytes, this takes a tenth of the time."""
    if not text.isascii():
        text = _SIGNS.sub(" ", " ".join(words_of(text)) if is_unspaced(text) else text)
    return text.lower().encode(errors="replace").translate(_ASCII_SIGNS).split()
