"""Sentences to terms and the matrix A, and text to ROUGE's tokens."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import regex

from nmfcore.errors import InputError
from nmfcore.text.languages import ENGLISH, find_language, fold, stem_of, stop_list

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_TOKEN = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*")
# One mark inside a word is deleted ("U.S." is "us"); dashes, slashes and commas part words.
_INNER_MARK = regex.compile(r"(?<=[\p{L}\p{M}\p{N}])[-‐.'’&·\u00ad\u200c\u200d](?=[\p{L}\p{N}])")
_DIGIT = regex.compile(r"\p{N}")
_APOSTROPHE = regex.compile("['’]")
# Here an apostrophe joins two words ("l'eau") or a name and its ending ("Ankara'da").
_PARTED_AT_APOSTROPHES = frozenset({"fr", "it", "ca", "ga", "tr"})
_LONGEST_UNSTEMMED = 3  # As in ROUGE.


@dataclass(frozen=True, eq=False)
class TermMatrix:
    """A[i, j] is 1 where terms[i] occurs in sentence j."""

    terms: tuple[str, ...]
    A: "csr_array"


def terms_of(
    sentence: str, language: str = ENGLISH, *, stem: bool = False, stop_words: bool = True
) -> list[str]:
    """A sentence's lower-cased words of letters, in order; stop_words=False keeps stop words."""
    code = find_language(language).code
    text = fold(sentence, code)
    if code in _PARTED_AT_APOSTROPHES:
        text = _APOSTROPHE.sub(" ", text)
    dropped = stop_list(code) if stop_words else frozenset()
    words = [
        word
        for word in _TOKEN.findall(_INNER_MARK.sub("", text))
        if word not in dropped and (word.isalpha() or not _DIGIT.search(word))
    ]
    return [stem_of(word, code) for word in words] if stem else words


def term_matrix(
    sentences: Iterable[str],
    language: str = ENGLISH,
    *,
    stem: bool = False,
    stop_words: bool = True,
) -> TermMatrix:
    """The Boolean matrix of sorted terms by sentences."""
    from scipy.sparse import csr_array

    columns = [set(terms_of(s, language, stem=stem, stop_words=stop_words)) for s in sentences]
    terms = tuple(sorted(set().union(*columns)))
    if not terms:
        cause = "only stop words, numbers or signs" if stop_words else "only numbers or signs"
        raise InputError(f"No terms are left: the document holds {cause}.")
    row_of = {term: row for row, term in enumerate(terms)}
    rows = [row_of[term] for column in columns for term in column]
    places = [place for place, column in enumerate(columns) for _ in column]
    A = csr_array(([1.0] * len(rows), (rows, places)), shape=(len(terms), len(columns)))
    return TermMatrix(terms, A)


def rouge_tokens(text: str, language: str = ENGLISH) -> list[str]:
    """Stemmed runs of letters and digits: rouge-score's tokens, extended to every script."""
    code = find_language(language).code
    return [
        stem_of(token, code) if len(token) > _LONGEST_UNSTEMMED else token
        for token in _TOKEN.findall(fold(text, code))
    ]


@lru_cache(maxsize=100_000)
def word_tokens(word: str, language: str) -> tuple[str, ...]:
    """`rouge_tokens` of one piece between white space. Most pieces come again and again."""
    return tuple(rouge_tokens(word, language))
