"""The compiled core of ROUGE: hits of many summaries, over integer tokens.

Token 0 stands for every word that no reference holds.
"""

import numpy as np

from nmfcore.support.compiling import cached_kernel


@cached_kernel
def _mark_subsequence(
    reference: np.ndarray, sentence: np.ndarray, table: np.ndarray, marks: np.ndarray
) -> None:
    """Mark the reference's tokens in a longest common subsequence: the one ROUGE-1.5.5 picks."""
    for i in range(len(reference)):
        for j in range(len(sentence)):
            matched = table[i, j] + (reference[i] == sentence[j])
            table[i + 1, j + 1] = max(matched, table[i, j + 1], table[i + 1, j])
    i = len(reference)
    j = len(sentence)
    while i > 0 and j > 0:
        if reference[i - 1] == sentence[j - 1]:
            marks[i - 1] = 1
            i -= 1
            j -= 1
        elif table[i, j - 1] > table[i - 1, j]:
            j -= 1
        else:
            i -= 1


@cached_kernel
def _clipped(counts: np.ndarray, limits: np.ndarray) -> int:
    total = 0
    for token in range(len(counts)):
        total += min(counts[token], limits[token])
    return total


@cached_kernel
def _position(keys: np.ndarray, key: int) -> int:
    """Where the sorted `keys` hold `key`, or -1."""
    low = 0
    high = len(keys)
    while low < high:
        middle = (low + high) // 2
        if keys[middle] < key:
            low = middle + 1
        else:
            high = middle
    return low if low < len(keys) and keys[low] == key else -1


@cached_kernel
def count_ngram_hits(
    tokens: np.ndarray,
    spans: np.ndarray,
    bounds: np.ndarray,
    unigram_counts: np.ndarray,
    bigram_keys: np.ndarray,
    bigram_counts: np.ndarray,
    hits: np.ndarray,
) -> None:
    """Fill in ROUGE-1 and -2. Summary s is the token ranges `spans[bounds[s]:bounds[s + 1]]`."""
    vocabulary = unigram_counts.shape[1]
    for summary in range(len(bounds) - 1):
        unigrams = np.zeros(vocabulary, np.int32)
        bigrams = np.zeros(len(bigram_keys), np.int32)
        previous = 0
        for span in range(bounds[summary], bounds[summary + 1]):
            for at in range(spans[span, 0], spans[span, 1]):
                token = tokens[at]
                unigrams[token] += 1
                if previous and token:
                    slot = _position(bigram_keys, previous * vocabulary + token)
                    if slot >= 0:
                        bigrams[slot] += 1
                previous = token
        for reference in range(len(unigram_counts)):
            hits[summary, reference, 0] = _clipped(unigrams, unigram_counts[reference])
            hits[summary, reference, 1] = _clipped(bigrams, bigram_counts[reference])


@cached_kernel
def count_subsequence_hits(
    tokens: np.ndarray,
    spans: np.ndarray,
    bounds: np.ndarray,
    reference_tokens: np.ndarray,
    lines: np.ndarray,
    table: np.ndarray,
    vocabulary: int,
    hits: np.ndarray,
) -> None:
    """Fill in summary-level ROUGE-L. A row of `lines` is (reference, first token, end)."""
    for summary in range(len(bounds) - 1):
        unigrams = np.zeros(vocabulary, np.int32)
        marks = np.zeros(len(reference_tokens), np.int32)
        for span in range(bounds[summary], bounds[summary + 1]):
            sentence = tokens[spans[span, 0] : spans[span, 1]]
            for token in sentence:
                unigrams[token] += 1
            for line in range(len(lines)):
                start = lines[line, 1]
                end = lines[line, 2]
                _mark_subsequence(reference_tokens[start:end], sentence, table, marks[start:end])
        used = np.zeros(hits.shape[1] * vocabulary, np.int32)
        for line in range(len(lines)):
            reference = lines[line, 0]
            for at in range(lines[line, 1], lines[line, 2]):
                token = reference_tokens[at]
                if marks[at] and used[reference * vocabulary + token] < unigrams[token]:
                    used[reference * vocabulary + token] += 1
                    hits[summary, reference, 2] += 1
