"""Sentences to terms, and text to ROUGE's tokens."""

from functools import lru_cache

import regex

from nmfcore.text.languages import ENGLISH, find_language, fold, stem_of, stop_list
from nmfcore.text.words import is_unspaced, words_of

_TOKEN = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*")
# One mark inside a word is deleted ("U.S." is "us"); dashes, slashes and commas part words.
_INNER_MARK = regex.compile(r"(?<=[\p{L}\p{M}\p{N}])[-‐.'’&·\u00ad\u200c\u200d](?=[\p{L}\p{N}])")
_DIGIT = regex.compile(r"\p{N}")
_APOSTROPHE = regex.compile("['’]")
# Here an apostrophe joins two words ("l'eau") or a name and its ending ("Ankara'da").
_PARTED_AT_APOSTROPHES = frozenset({"fr", "it", "ca", "ga", "tr"})
_LONGEST_UNSTEMMED = 3  # As in ROUGE.


def terms_of(
    sentence: str, language: str = ENGLISH, *, stem: bool = False, stop_words: bool = True
) -> list[str]:
    """A sentence's lower-cased words of letters, in order; stop_words=False keeps stop words."""
    code = find_language(language).code
    text = fold(_spaced(sentence), code)
    if code in _PARTED_AT_APOSTROPHES:
        text = _APOSTROPHE.sub(" ", text)
    dropped = stop_list(code) if stop_words else frozenset()
    words = [
        word
        for word in _TOKEN.findall(_INNER_MARK.sub("", text))
        if word not in dropped and (word.isalpha() or not _DIGIT.search(word))
    ]
    return [stem_of(word, code) for word in words] if stem else words


def rouge_tokens(text: str, language: str = ENGLISH) -> list[str]:
    """Stemmed runs of letters and digits: rouge-score's tokens, extended to every script."""
    return _tokens(_spaced(text), language)


@lru_cache(maxsize=100_000)
def word_tokens(word: str, language: str) -> tuple[str, ...]:
    """`rouge_tokens` of one of `words_of`. Most words come again and again."""
    return tuple(_tokens(word, language))


def _tokens(text: str, language: str) -> list[str]:
    code = find_language(language).code
    return [
        stem_of(token, code) if len(token) > _LONGEST_UNSTEMMED else token
        for token in _TOKEN.findall(fold(text, code))
    ]


def _spaced(text: str) -> str:
    return " ".join(words_of(text)) if is_unspaced(text) else text
