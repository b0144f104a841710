"""What a word is: the one definition behind budgets, truncation, terms and ROUGE."""

import regex

UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
)
_LETTER_OR_DIGIT = regex.compile(r"[\p{L}\p{N}]")
_OPENER = regex.compile(r"[\p{Ps}\p{Pi}]")


def words_of(text: str) -> list[str]:
    """The words that budgets and ROUGE's truncation count.

    They are the pieces between white space, and in scripts written without spaces, ICU's words.
    Punctuation stays with the word beside it, so the words hold all of the text but its spaces.
    """
    if not is_unspaced(text):
        return text.split()
    return [word for piece in text.split() for word in _segmented(piece)]


def is_unspaced(text: str) -> bool:
    """Whether any of the text is in a script written without spaces."""
    return not text.isascii() and UNSPACED.search(text) is not None


def _segmented(piece: str) -> list[str]:
    if not is_unspaced(piece):
        return [piece]
    from icu4py.breakers import WordBreaker

    words: list[str] = []
    opening = ""
    for segment in WordBreaker(piece, "und"):
        if _LETTER_OR_DIGIT.search(segment):
            words.append(opening + segment)
            opening = ""
        elif words and not opening and not _OPENER.match(segment):
            words[-1] += segment
        else:
            opening += segment
    if not words:
        return [piece]
    words[-1] += opening
    return words
