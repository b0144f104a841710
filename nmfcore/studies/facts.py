"""What kind of document it is, whatever summarizes it. A study slices its results by these."""

import string
import unicodedata
from itertools import pairwise

from nmfcore.document import Document
from nmfcore.text import words_of
from nmfcore.text.words import is_unspaced

FACTS = ("document_words", "compression", "reference_position", "extractiveness")

_ASCII = bytes(range(128))
_ASCII_SIGNS = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))


def facts_of(document: Document) -> dict[str, float | None]:
    """The `FACTS`. A reference's content is its pairs of adjacent words, unstemmed."""
    length, words = _words(" ".join(document.sentences))
    references = list(map(_words, document.references))
    wanted = [pair for _, plain in references for pair in pairwise(plain)]
    # Backwards, so that each pair keeps its first place.
    places = range(len(words) - 2, -1, -1)
    first_place = dict(zip(zip(words[-2::-1], words[::-1], strict=False), places, strict=True))
    found = [first_place[pair] for pair in wanted if pair in first_place]
    return {
        "document_words": length,
        "compression": length * len(references) / sum(count for count, _ in references),
        "reference_position": sum(found) / len(found) / len(places) if found else None,
        "extractiveness": len(found) / len(wanted) if wanted else None,
    }


def _words(text: str) -> tuple[int, list[bytes]]:
    """The number of words that a budget counts, and the lower-cased runs of letters and digits.

    As bytes, and with patterns only for what is not ASCII, this takes a fifth of the time.
    """
    rare = text.encode(errors="replace").translate(None, _ASCII).decode()
    if is_unspaced(rare):
        text = " ".join(words_of(text))
    count = len(text.split())
    for character in set(rare):
        if unicodedata.category(character)[0] not in "LMN":
            text = text.replace(character, " ")
    return count, text.lower().encode(errors="replace").translate(_ASCII_SIGNS).split()
