"""What kind of document it is, whatever summarizes it. A study slices its results by these."""

import string
import unicodedata
from itertools import compress, count, pairwise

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
    first_place: dict[tuple[bytes, bytes], int] = {}
    for place in compress(count(), map(set(wanted).__contains__, pairwise(words))):
        first_place.setdefault((words[place], words[place + 1]), place)
    found = [first_place[pair] for pair in wanted if pair in first_place]
    return {
        "document_words": length,
        "compression": length * len(references) / sum(size for size, _ in references),
        "reference_position": sum(found) / len(found) / (len(words) - 1) if found else None,
        "extractiveness": len(found) / len(wanted) if wanted else None,
    }


def _words(text: str) -> tuple[int, list[bytes]]:
    """The number of words that a budget counts, and the lower-cased runs of letters and digits.

    As bytes, and with patterns only for what is not ASCII, this takes a fifth of the time.
    """
    rare = text.encode(errors="replace").translate(None, _ASCII).decode()
    if is_unspaced(rare):
        text = " ".join(words_of(text))
    length = len(text.split())
    for character in set(rare):
        if unicodedata.category(character)[0] not in "LMN":
            text = text.replace(character, " ")
    return length, text.lower().encode(errors="replace").translate(_ASCII_SIGNS).split()
