"""ROUGE-1, -2 and summary-level -L for any choice of one document's sentences."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from nmfcore.document import Document
from nmfcore.rouge.counting import count_ngram_hits, count_subsequence_hits
from nmfcore.rouge.scores import Rouge, Tally
from nmfcore.settings import METRICS
from nmfcore.support.validation import InputError
from nmfcore.text import is_stop_word, word_tokens

Line = list[tuple[str, ...]]  # the tokens of each word
Summaries = Iterable[Sequence[int]]


@dataclass(frozen=True)
class MarkedWord:
    text: str
    tokens: tuple[str, ...]
    counted: bool  # False past the cut
    matched: bool  # a content word that the other side has too


class Scorer:
    """Tokenizes a document and its references once. `limit` cuts both sides at so many words."""

    def __init__(self, document: Document, limit: int | None = None) -> None:
        if not document.references:
            raise InputError(f"{document.id} has no reference summary to score against")
        self.document = document
        self.limit = limit
        references = [self._tokenize(text.split("\n")) for text in document.references]
        lines = [[list(chain(*line)) for line in self._cut(text)] for text in references]
        self.reference_tokens = tuple(tuple(chain(*reference)) for reference in lines)
        vocabulary = dict.fromkeys(chain(*self.reference_tokens))
        self._ids = {token: number for number, token in enumerate(vocabulary, 1)}
        self._index_references(lines)
        self._index_sentences()

    def _tokenize(self, lines: Iterable[str]) -> list[Line]:
        language = self.document.language
        return [[word_tokens(word, language) for word in line.split()] for line in lines]

    def _kept(self, lengths: Iterable[int]) -> list[int]:
        """How many words of each line come before the cut."""
        kept, total = [], 0
        for length in lengths:
            kept.append(length if self.limit is None else min(length, self.limit - total))
            total += kept[-1]
        return kept

    def _cut(self, lines: list[Line]) -> list[Line]:
        return [line[:kept] for line, kept in zip(lines, self._kept(map(len, lines)), strict=True)]

    def _index_references(self, references: list[list[list[str]]]) -> None:
        size = len(self._ids) + 1
        ids = [np.array([self._ids[t] for t in text], np.int64) for text in self.reference_tokens]
        pairs = [text[:-1] * size + text[1:] for text in ids]
        self._reference_ids = np.concatenate(ids)
        self._bigram_keys = np.unique(np.concatenate(pairs))
        self._unigram_counts = _count_rows(ids, size)
        slots = [np.searchsorted(self._bigram_keys, keys) for keys in pairs]
        self._bigram_counts = _count_rows(slots, len(self._bigram_keys))
        owners = [number for number, lines in enumerate(references) for _ in lines]
        bounds = np.cumsum([0, *map(len, chain(*references))])
        self._lines = np.column_stack([owners, bounds[:-1], bounds[1:]]).astype(np.int64)

    def _index_sentences(self) -> None:
        sentences = self._tokenize(self.document.sentences)
        words = list(chain(*sentences))
        self._tokens = np.array([self._ids.get(t, 0) for t in chain(*words)], np.int64)
        self._token_bounds = np.cumsum([0, *map(len, words)])
        self._lengths = [len(sentence) for sentence in sentences]
        self._first_word = np.cumsum([0, *self._lengths]).tolist()

    def _spans(self, summaries: Sequence[Sequence[int]]) -> tuple[np.ndarray, np.ndarray]:
        """Each summary's token ranges, in document order and after the cut."""
        words: list[int] = []
        for summary in summaries:
            if summary and not 0 <= summary[0] <= summary[-1] < len(self._lengths):
                raise InputError(f"sentence indices run from 0 to {len(self._lengths) - 1}")
            kept = self._kept(self._lengths[index] for index in summary)
            for index, count in zip(summary, kept, strict=True):
                words += (self._first_word[index], self._first_word[index] + count)
        spans = self._token_bounds[np.array(words, np.int64)].reshape(-1, 2)
        return spans, np.cumsum([0, *map(len, summaries)])

    def tally(self, summaries: Summaries, *, lcs: bool = True) -> Tally:
        """Count hits, once for each distinct summary. `lcs=False` leaves ROUGE-L at zero."""
        distinct: dict[tuple[int, ...], int] = {}
        rows = [distinct.setdefault(tuple(sorted(each)), len(distinct)) for each in summaries]
        spans, bounds = self._spans(list(distinct))
        span_sizes = spans[:, 1] - spans[:, 0]
        hits = np.zeros((len(distinct), len(self.reference_tokens), 3), np.int64)
        counts = (self._unigram_counts, self._bigram_keys, self._bigram_counts)
        count_ngram_hits(self._tokens, spans, bounds, *counts, hits)
        if lcs:
            longest_line = (self._lines[:, 2] - self._lines[:, 1]).max()
            table = np.zeros((longest_line + 1, span_sizes.max(initial=0) + 1), np.int32)
            references = (self._reference_ids, self._lines, table, len(self._ids) + 1)
            count_subsequence_hits(self._tokens, spans, bounds, *references, hits)
        lengths = np.diff(np.concatenate([[0], np.cumsum(span_sizes)])[bounds])
        reference_lengths = np.array([len(tokens) for tokens in self.reference_tokens])
        return Tally(hits[rows], _sizes(reference_lengths), _sizes(lengths)[rows])

    def recall(self, summaries: Summaries, metric: str = "rouge1") -> np.ndarray:
        """One metric's recall for each summary."""
        return self.tally(summaries, lcs=metric == "rougeL").recall[:, list(METRICS).index(metric)]

    def score(self, indices: Sequence[int]) -> Rouge:
        return self.tally([indices]).rouge(0)

    def sentence_hits(self) -> np.ndarray:
        """For each sentence alone and uncut, the words it matches, summed over references."""
        bounds = self._token_bounds[self._first_word]
        tallies = (Counter(self._tokens[start:end].tolist()) for start, end in pairwise(bounds))
        return np.array(
            [np.minimum(self._unigram_counts[:, list(t)], list(t.values())).sum() for t in tallies],
            np.int64,
        )

    def mark_summary(self, indices: Sequence[int]) -> list[list[MarkedWord]]:
        """A summary's words, sentence by sentence, marked against the references."""
        sentences = [self.document.sentences[index] for index in sorted(indices)]
        return self._mark(sentences, set(self._ids))

    def mark_reference(self, number: int, indices: Sequence[int]) -> list[list[MarkedWord]]:
        """A reference's words, line by line, marked against a summary."""
        words = chain(*self.mark_summary(indices))
        tokens = {token for word in words if word.counted for token in word.tokens}
        return self._mark(self.document.references[number].split("\n"), tokens)

    def _mark(self, lines: Sequence[str], other_side: set[str]) -> list[list[MarkedWord]]:
        kept = self._kept(len(line.split()) for line in lines)
        return [
            [self._mark_word(word, at < count, other_side) for at, word in enumerate(line.split())]
            for line, count in zip(lines, kept, strict=True)
        ]

    def _mark_word(self, word: str, counted: bool, other_side: set[str]) -> MarkedWord:
        language = self.document.language
        tokens = word_tokens(word, language)
        shared = any(token in other_side and len(token) > 1 for token in tokens)
        content = not is_stop_word("".join(filter(str.isalnum, word.lower())), language)
        return MarkedWord(word, tokens, counted, counted and shared and content)


def _count_rows(rows: Sequence[np.ndarray], size: int) -> np.ndarray:
    return np.array([np.bincount(row, minlength=size) for row in rows], np.int32)


def _sizes(lengths: np.ndarray) -> np.ndarray:
    return np.column_stack([lengths, np.maximum(lengths - 1, 0), lengths])
