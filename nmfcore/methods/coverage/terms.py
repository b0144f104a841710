"""A document as a run of tokens, each the occurrence of a word and of the pair that it ends."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from scipy.sparse import csr_array

from nmfcore.document import Document
from nmfcore.support.cache import lazy
from nmfcore.text import rouge_tokens, word_tokens, words_of
from nmfcore.text.languages import ENGLISH, stop_list

# Closed classes of English. In other languages the features that rest on them are zero.
_ENGLISH_CLASSES = {
    "personal": "i me my we us our you your",
    "dangling": "he she it they his her its their this these that those but and however yet so",
    "reporting": "said says say told added asked according",
    "day": "monday tuesday wednesday thursday friday saturday sunday today yesterday",
    "link": "the a an of to in and for on by with",
}


@dataclass(frozen=True, eq=False)
class Terms:
    """Words are ROUGE's stemmed tokens, stop words too. Pairs don't span sentences."""

    language: str
    stems: tuple[str, ...]  # by word id
    pieces: tuple[str, ...]  # the text, split at white space
    lengths: np.ndarray  # by sentence: its pieces, which the budget counts
    word: np.ndarray  # by token: its word id
    piece: np.ndarray  # by token: the piece that holds it

    @classmethod
    def of(cls, document: Document) -> "Terms":
        split = [words_of(sentence) for sentence in document.sentences]
        pieces = tuple(piece for sentence in split for piece in sentence)
        tokens = [word_tokens(piece, document.language) for piece in pieces]
        ids: dict[str, int] = {}
        word = np.array([ids.setdefault(t, len(ids)) for each in tokens for t in each], np.int64)
        piece = np.arange(len(pieces)).repeat([len(each) for each in tokens])
        lengths = np.array([len(sentence) for sentence in split])
        return cls(document.language, tuple(ids), pieces, lengths, word, piece)

    @lazy
    def starts(self) -> np.ndarray:
        """By sentence: the pieces before it."""
        return self.lengths.cumsum() - self.lengths

    @lazy
    def sentence(self) -> np.ndarray:
        """By token: its sentence."""
        return np.arange(len(self.lengths)).repeat(self.lengths)[self.piece]

    @lazy
    def place(self) -> np.ndarray:
        """By token: the pieces before it in its sentence."""
        return self.piece - self.starts[self.sentence]

    @lazy
    def pair_ends(self) -> np.ndarray:
        """The tokens that end a pair: all but each sentence's first."""
        return np.flatnonzero(np.diff(self.sentence) == 0) + 1

    @lazy
    def pairs(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each distinct pair's first and second word, and the pair id at each of `pair_ends`."""
        size = len(self.stems)
        ends = self.pair_ends
        keys, ids = np.unique(self.word[ends - 1] * size + self.word[ends], return_inverse=True)
        return keys // size, keys % size, ids

    @lazy
    def content(self) -> np.ndarray:
        """By word: whether it is neither a stop word nor a lone character."""
        stops = _stop_stems(self.language)
        return np.array([len(stem) > 1 and stem not in stops for stem in self.stems], bool)

    @lazy
    def A(self) -> csr_array:
        """Boolean, words × sentences. The rows of all but content words are empty."""
        kept = self.content[self.word]
        shape = (len(self.stems), len(self.lengths))
        matrix = csr_array((np.ones(kept.sum()), (self.word[kept], self.sentence[kept])), shape)
        matrix.data[:] = 1
        return matrix

    @lazy
    def counts(self) -> np.ndarray:
        """By word: its occurrences."""
        return np.bincount(self.word)

    def by_sentence(self, values: np.ndarray) -> np.ndarray:
        """The mean, for each sentence, of a value given for each token."""
        return _mean_by(self.sentence, values, len(self.lengths))

    def by_word(self, values: np.ndarray) -> np.ndarray:
        return _mean_by(self.word, values, len(self.stems))

    def by_pair(self, values: np.ndarray) -> np.ndarray:
        """The mean, for each pair, over the tokens that end it."""
        return _mean_by(self.pairs[2], values[self.pair_ends], len(self.pairs[0]))

    def found_in(self, text: str) -> np.ndarray:
        """By word: whether the text holds it."""
        tokens = _token_set(text, self.language)
        return np.array([stem in tokens for stem in self.stems], bool)

    def of_class(self, name: str) -> np.ndarray:
        """By word: whether it belongs to a closed class of English."""
        return self.found_in(_ENGLISH_CLASSES[name] if self.language == ENGLISH else "")


@lru_cache(maxsize=32)
def _token_set(text: str, language: str) -> frozenset[str]:
    return frozenset(rouge_tokens(text, language))


@cache
def _stop_stems(language: str) -> frozenset[str]:
    return frozenset(rouge_tokens(" ".join(stop_list(language)), language))


def _mean_by(groups: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    """The mean of the values in each of `size` groups; zero for an empty one."""
    return np.bincount(groups, values, size) / np.maximum(np.bincount(groups, minlength=size), 1)


def repeat_numbers(keys: np.ndarray) -> np.ndarray:
    """For each key, how many equal ones come before it."""
    order = np.argsort(keys, kind="stable")
    numbers = np.empty(len(keys), np.int64)
    numbers[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return numbers
