"""ROUGE-1, -2 and summary-level -L for any choice of one document's sentences."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise, repeat

import numpy as np

from nmfcore.document import Document
from nmfcore.metrics import ROUGE_METRICS
from nmfcore.rouge.counting import count_ngram_hits, count_subsequence_hits
from nmfcore.rouge.scores import Rouge, Tally
from nmfcore.support.cache import lazy
from nmfcore.support.validation import InputError
from nmfcore.text import is_stop_word, word_tokens, words_of

Line = list[tuple[str, ...]]  # the tokens of each word
Summaries = Iterable[Sequence[int]]


@dataclass(frozen=True)
class MarkedWord:
    text: str
    tokens: tuple[str, ...]
    counted: bool  # False past the truncation
    matched: bool  # a content word that the other side has too
    space: str  # what follows it in its line: nothing, in a script without spaces


@dataclass(frozen=True, eq=False)
class _Text:
    """Sentences as integer tokens."""

    tokens: np.ndarray
    word_bounds: np.ndarray  # where each word's tokens begin, and the last one's end
    lengths: list[int]  # each sentence's words
    first_words: list[int]


class Scorer:
    """Tokenizes a document and its references once. `limit` truncates both, in words."""

    def __init__(self, document: Document, limit: int | None = None) -> None:
        if not document.references:
            raise InputError(f"{document.id} has no reference summary to score against")
        self.document = document
        self.limit = limit
        references = [self._tokenize(text.split("\n")) for text in document.references]
        lines = [[list(chain(*line)) for line in self._truncated(text)] for text in references]
        self.reference_tokens = tuple(tuple(chain(*reference)) for reference in lines)
        vocabulary = dict.fromkeys(chain(*self.reference_tokens))
        self._ids = {token: number for number, token in enumerate(vocabulary, 1)}
        self._index_references(lines)

    def _tokenize(self, lines: Iterable[str]) -> list[Line]:
        languages = repeat(self.document.language)
        return [list(map(word_tokens, words_of(line), languages)) for line in lines]

    def _kept(self, lengths: Iterable[int]) -> list[int]:
        """How many words of each line come before the truncation."""
        kept = []
        total = 0
        for length in lengths:
            kept.append(length if self.limit is None else min(length, self.limit - total))
            total += kept[-1]
        return kept

    def _truncated(self, lines: list[Line]) -> list[Line]:
        return [line[:kept] for line, kept in zip(lines, self._kept(map(len, lines)), strict=True)]

    def _index_references(self, references: list[list[list[str]]]) -> None:
        # References are short, so plain lists are quicker here than many small array operations.
        size = len(self._ids) + 1
        ids = [[self._ids[token] for token in text] for text in self.reference_tokens]
        pairs = [[first * size + second for first, second in pairwise(text)] for text in ids]
        slot_of = {key: slot for slot, key in enumerate(sorted(set(chain(*pairs))))}
        self._reference_ids = np.array(list(chain(*ids)), np.int64)
        self._bigram_keys = np.array(list(slot_of), np.int64)
        self._unigram_counts = _count_rows(ids, size)
        slots = [[slot_of[key] for key in keys] for keys in pairs]
        self._bigram_counts = _count_rows(slots, len(slot_of))
        owners = [number for number, lines in enumerate(references) for _ in lines]
        lengths = list(map(len, chain(*references)))
        ends = list(accumulate(lengths))
        self._lines = np.array(list(zip(owners, [0, *ends], ends, strict=False)), np.int64)
        self._longest_line = max(lengths)
        self._reference_sizes = _sizes(map(len, ids))

    def _indexed(self, lines: Iterable[str]) -> _Text:
        sentences = self._tokenize(lines)
        words = list(chain(*sentences))
        tokens = np.array(list(map(self._ids.get, chain(*words), repeat(0))), np.int64)
        lengths = [len(sentence) for sentence in sentences]
        word_bounds = np.array([0, *accumulate(map(len, words))], np.int64)
        return _Text(tokens, word_bounds, lengths, [0, *accumulate(lengths)])

    @lazy
    def _source(self) -> _Text:
        return self._indexed(self.document.sentences)

    @property
    def nbytes(self) -> int:
        """Roughly, for the cache, which must also count the document that this keeps alive."""
        return 4 * sum(map(len, (*self.document.sentences, *self.document.references))) + 10_000

    def _spans(self, text: _Text, summaries: Sequence[Sequence[int]]) -> np.ndarray:
        """The summaries' token ranges, in document order and after the truncation."""
        words: list[int] = []
        for summary in summaries:
            if summary and not 0 <= summary[0] <= summary[-1] < len(text.lengths):
                raise InputError(f"sentence indices run from 0 to {len(text.lengths) - 1}")
            kept = self._kept(text.lengths[index] for index in summary)
            for index, count in zip(summary, kept, strict=True):
                words += (text.first_words[index], text.first_words[index] + count)
        return text.word_bounds[np.array(words, np.int64)].reshape(-1, 2)

    def _tally(self, text: _Text, summaries: Summaries, lcs: bool) -> Tally:
        distinct: dict[tuple[int, ...], int] = {}
        rows = [distinct.setdefault(tuple(sorted(each)), len(distinct)) for each in summaries]
        spans = self._spans(text, list(distinct))
        bounds = np.array([0, *accumulate(map(len, distinct))], np.int64)
        span_sizes = (spans[:, 1] - spans[:, 0]).tolist()
        hits = np.zeros((len(distinct), len(self.reference_tokens), 3), np.int64)
        counts = (self._unigram_counts, self._bigram_keys, self._bigram_counts)
        count_ngram_hits(text.tokens, spans, bounds, *counts, hits)
        if lcs:
            table = np.zeros((self._longest_line + 1, max(span_sizes, default=0) + 1), np.int32)
            references = (self._reference_ids, self._lines, table, len(self._ids) + 1)
            count_subsequence_hits(text.tokens, spans, bounds, *references, hits)
        lengths = [sum(span_sizes[start:end]) for start, end in pairwise(bounds.tolist())]
        return Tally(hits[rows], self._reference_sizes, _sizes(lengths)[rows])

    def tally(self, summaries: Summaries, *, lcs: bool = True) -> Tally:
        """Count hits, once for each distinct summary. `lcs=False` leaves ROUGE-L at zero."""
        return self._tally(self._source, summaries, lcs)

    def tally_texts(self, texts: Sequence[Sequence[str]], *, lcs: bool = True) -> Tally:
        """The same for summaries given as text, a sentence each. The document is not read."""
        starts = [0, *accumulate(map(len, texts))]
        summaries = [range(start, end) for start, end in pairwise(starts)]
        return self._tally(self._indexed(chain(*texts)), summaries, lcs)

    def values(
        self, summaries: Summaries, metric: str = "rouge1", measure: str = "recall"
    ) -> np.ndarray:
        """One metric's recall, precision or F for each summary."""
        tally = self.tally(summaries, lcs=metric == "rougeL")
        return tally.values(measure)[:, list(ROUGE_METRICS).index(metric)]

    def score(self, indices: Sequence[int]) -> Rouge:
        return self.tally([indices]).rouge(0)

    def score_text(self, sentences: Sequence[str]) -> Rouge:
        return self.tally_texts([sentences]).rouge(0)

    def sentence_hits(self) -> np.ndarray:
        """For each sentence alone and whole, the words it matches, summed over references."""
        text = self._source
        bounds = text.word_bounds[text.first_words]
        tallies = (Counter(text.tokens[start:end].tolist()) for start, end in pairwise(bounds))
        return np.array(
            [np.minimum(self._unigram_counts[:, list(t)], list(t.values())).sum() for t in tallies],
            np.int64,
        )

    def mark_summary(self, sentences: Sequence[str]) -> list[list[MarkedWord]]:
        """A summary's words, sentence by sentence, marked against the references."""
        return self._mark(sentences, set(self._ids))

    def mark_reference(self, number: int, sentences: Sequence[str]) -> list[list[MarkedWord]]:
        """A reference's words, line by line, marked against a summary's sentences."""
        words = chain(*self.mark_summary(sentences))
        tokens = {token for word in words if word.counted for token in word.tokens}
        return self._mark(self.document.references[number].split("\n"), tokens)

    def _mark(self, lines: Sequence[str], other_side: set[str]) -> list[list[MarkedWord]]:
        spaced = [_spaced_words(line) for line in lines]
        return [
            [self._mark_word(*word, at < count, other_side) for at, word in enumerate(line)]
            for line, count in zip(spaced, self._kept(map(len, spaced)), strict=True)
        ]

    def _mark_word(self, word: str, space: str, counted: bool, other_side: set[str]) -> MarkedWord:
        language = self.document.language
        tokens = word_tokens(word, language)
        # One Latin letter is what a tokenizer leaves of "it's", but one Chinese sign is a word.
        telling = (token for token in tokens if len(token) > 1 or not token.isascii())
        shared = any(token in other_side for token in telling)
        content = not is_stop_word("".join(filter(str.isalnum, word.lower())), language)
        return MarkedWord(word, tokens, counted, counted and shared and content, space)


def _spaced_words(line: str) -> list[tuple[str, str]]:
    """Each word, and what stands between it and the next."""
    words = words_of(line)
    gaps = []
    for word in words:
        gap, _, line = line.partition(word)
        gaps.append(gap)
    return list(zip(words, [*gaps[1:], line], strict=False))


def _count_rows(rows: Sequence[list[int]], size: int) -> np.ndarray:
    counts = [np.bincount(np.array(row, np.int64), minlength=size) for row in rows]
    return np.array(counts, np.int32)


def _sizes(lengths: Iterable[int]) -> np.ndarray:
    """For each text: its tokens, its pairs of tokens, and its tokens again for ROUGE-L."""
    sizes = [(length, max(length - 1, 0), length) for length in lengths]
    return np.array(sizes, np.int64).reshape(-1, 3)
