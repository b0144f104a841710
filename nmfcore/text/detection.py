"""Which language a text is in."""

import pycld2
import regex

from nmfcore.text.languages import ENGLISH, LANGUAGES, OTHER, find_language, stop_list
from nmfcore.text.words import words_of

_SAMPLE = 3_000
_GLANCE = 250
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_LATIN = regex.compile(r"\p{Latin}")
_CLD2_CODES = {"iw": "he", "zh-Hant": "zh", "nn": "no"}
_FEWEST_WORDS = 5


def language_of(text: str, chosen: str | None = None) -> str:
    """The code of the chosen language, or else of the detected one, or else English."""
    return find_language(chosen or detect_language(text) or ENGLISH).code


def detect_language(text: str) -> str | None:
    """The code of the language that a text is plainly in, or None."""
    sample = text[:_SAMPLE]
    # Most texts are English, which both ends of the sample show at a sixth of the cost.
    if len(sample) > 3 * _GLANCE and _guess(f"{sample[:_GLANCE]} {sample[-_GLANCE:]}") == (
        ENGLISH,
        True,
    ):
        return ENGLISH
    guess, reliable = _guess(sample)
    if guess == ENGLISH:
        return ENGLISH if reliable else None
    guess = _CLD2_CODES.get(guess, guess)
    code = guess if guess in LANGUAGES else OTHER
    words = _WORD.findall(" ".join(words_of(sample.lower())))
    if 2 * sum(not _LATIN.match(word) for word in words) > len(words):
        return code
    return code if reliable and _stop_words_agree(words, code) else None


def _guess(sample: str) -> tuple[str, bool]:
    """CLD2's code for the main language, and whether it is sure."""
    if not sample.isprintable():  # The detector rejects control characters.
        sample = " ".join(filter(str.isprintable, sample.split()))
    reliable, _, ((_, code, _, _), *_) = pycld2.detect(sample, isPlainText=True)
    return code, reliable


def _stop_words_agree(words: list[str], code: str) -> bool:
    """The detector is rash on short texts full of names, so stop words must bear it out."""
    english = sum(map(stop_list(ENGLISH).__contains__, words))
    if code == OTHER:
        return len(words) >= 4 * _FEWEST_WORDS and english < len(words) / 5
    return len(words) >= _FEWEST_WORDS and sum(map(stop_list(code).__contains__, words)) > english
