"""Which language a text is in, and whether its words can be told apart."""

import unicodedata
from functools import cache
from typing import Any

import regex

from nmfcore.errors import InputError
from nmfcore.text.languages import ENGLISH, LANGUAGES, OTHER, stop_list

_SAMPLE = 3_000
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_LATIN = regex.compile(r"\p{Latin}")
# Frequent in English and rare elsewhere, unlike "a", "in", "is", "to" and "was".
_ENGLISH_MARKERS = frozenset(
    [
        "the",
        "and",
        "that",
        "with",
        "from",
        "this",
        "have",
        "has",
        "were",
        "are",
        "they",
        "which",
        "said",
        "its",
        "his",
        "their",
        "been",
        "not",
        "would",
        "it",
        "you",
        "she",
    ]
)
_FEWEST_WORDS = 5
# Scripts without spaces, each with the mean run of characters above which it is unsegmented.
_UNSPACED = (
    (regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー]+"), 4),
    (regex.compile(r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]+"), 10),
)


def detect_language(text: str) -> str | None:
    """The code of the language that a text is plainly in, or None."""
    sample = text[:_SAMPLE].lower()
    pieces = sample.split()
    if sum(map(_ENGLISH_MARKERS.__contains__, pieces)) > 1 + 0.06 * len(pieces):
        return ENGLISH
    words = _WORD.findall(sample)
    if not sample.isascii() and 2 * sum(not _LATIN.match(word) for word in words) > len(words):
        code, _ = _identifier().classify(sample)
        return code if code in LANGUAGES and code != ENGLISH else OTHER
    return _detect_latin(sample, words) if len(words) >= _FEWEST_WORDS else None


def _detect_latin(sample: str, words: list[str]) -> str | None:
    """The identifier is slow to load and rash on short texts, so stop words must bear it out."""
    english = sum(map(stop_list(ENGLISH).__contains__, words))
    if sample.isascii() and sum(map(_foreign_stop_words().__contains__, words)) <= english:
        return None
    code, probability = _identifier().classify(sample)
    if code == ENGLISH or probability < 0.5:
        return None
    if code not in LANGUAGES:
        accented = sum(not word.isascii() for word in words)
        return OTHER if probability > 0.9 and accented > max(english, 0.1 * len(words)) else None
    own = sum(map(stop_list(code).__contains__, words))
    return code if own > max(english, 0.1 * len(words)) else None


@cache
def _foreign_stop_words() -> frozenset[str]:
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords(set(LANGUAGES) - {ENGLISH})) - stop_list(ENGLISH)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def require_spaces(text: str) -> None:
    """Refuse a script written without spaces: terms, budgets and ROUGE all count words."""
    sample = text[:_SAMPLE]
    if sample.isascii():
        return
    letters = sum(map(len, _WORD.findall(sample)))
    for script, longest_mean in _UNSPACED:
        runs = script.findall(sample)
        length = sum(map(len, runs))
        if 2 * length > letters and length > longest_mean * len(runs):
            name = unicodedata.name(runs[0][0], "CJK").split()[0].title()
            name = "Chinese or Japanese" if script is _UNSPACED[0][0] else name
            raise InputError(
                f"The text is in {name} script, written without spaces between words: "
                "separate the words with a word segmenter first."
            )
