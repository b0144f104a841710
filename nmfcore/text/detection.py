"""Which language a text is in, and whether its words can be told apart."""

import unicodedata

import pycld2
import regex

from nmfcore.support.validation import InputError
from nmfcore.text.languages import ENGLISH, LANGUAGES, OTHER, stop_list

_SAMPLE = 3_000
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_LATIN = regex.compile(r"\p{Latin}")
_CLD2_CODES = {"iw": "he", "zh-Hant": "zh", "nn": "no"}
_FEWEST_WORDS = 5
# Scripts without spaces, each with the mean run of characters above which it is unsegmented.
_UNSPACED = (
    (regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー]+"), 4),
    (regex.compile(r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]+"), 10),
)


def detect_language(text: str) -> str | None:
    """The code of the language that a text is plainly in, or None."""
    sample = text[:_SAMPLE]
    if not sample.isprintable():  # The detector rejects control characters.
        sample = " ".join(filter(str.isprintable, sample.split()))
    reliable, _, ((_, guess, _, _), *_) = pycld2.detect(sample, isPlainText=True)
    if guess == ENGLISH:
        return ENGLISH if reliable else None
    guess = _CLD2_CODES.get(guess, guess)
    code = guess if guess in LANGUAGES else OTHER
    words = _WORD.findall(sample.lower())
    if 2 * sum(not _LATIN.match(word) for word in words) > len(words):
        return code
    return code if reliable and _stop_words_agree(words, code) else None


def _stop_words_agree(words: list[str], code: str) -> bool:
    """The detector is rash on short texts full of names, so stop words must bear it out."""
    english = sum(map(stop_list(ENGLISH).__contains__, words))
    if code == OTHER:
        return len(words) >= 4 * _FEWEST_WORDS and english < len(words) / 5
    return len(words) >= _FEWEST_WORDS and sum(map(stop_list(code).__contains__, words)) > english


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
