"""A matrix as the solver reads it: equal rows side by side, and each stored once."""

from typing import NamedTuple

import numpy as np
from scipy import sparse


class Side(NamedTuple):
    """The rows of A, or of its transpose. Rows that are equal share a *pattern*."""

    order: np.ndarray  # the rows, with equal ones adjacent and similar ones near
    patterns: np.ndarray  # the pattern of each, in that order
    starts: np.ndarray  # pattern p has the entries from starts[p] to starts[p + 1]
    links: np.ndarray  # each entry's pattern on the other side
    values: np.ndarray


class Layout(NamedTuple):
    terms: Side
    sentences: Side

    def transposed(self) -> "Layout":
        return Layout(self.sentences, self.terms)


def lay_out(A: sparse.csr_array) -> Layout:
    At = A.T.tocsr()
    term_order, new_terms = _group(A)
    sentence_order, new_sentences = _group(At)
    return Layout(
        _side(A, term_order, new_terms, sentence_order[new_sentences]),
        _side(At, sentence_order, new_sentences, term_order[new_terms]),
    )


def _group(M: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """An order of the rows, and which rows differ from the one before them in it.

    Rows that peak in the same column tend to use the same topics, so a block of them is sparse.
    """
    lengths = np.diff(M.indptr)
    checksums = M @ np.sin(np.arange(1, M.shape[1] + 1))
    order = np.lexsort((checksums, lengths, _peaks(M, lengths)))
    lengths = lengths[order]
    checksums = checksums[order]
    # Rows with the length and checksum of the one before are then compared entry by entry.
    alike = np.flatnonzero((lengths[1:] == lengths[:-1]) & (checksums[1:] == checksums[:-1])) + 1
    these = _entries(M, order[alike])
    previous = _entries(M, order[alike - 1])
    unequal = (M.indices[these] != M.indices[previous]) | (M.data[these] != M.data[previous])
    new = np.ones(len(order), bool)
    new[alike] = False
    new[alike.repeat(lengths[alike])[unequal]] = True
    return order, new


def _peaks(M: sparse.csr_array, lengths: np.ndarray) -> np.ndarray:
    """The column of each row's largest value."""
    filled = lengths > 0
    starts = M.indptr[:-1][filled]
    largest = np.maximum.reduceat(M.data, starts).repeat(lengths[filled])
    peaks = np.zeros(len(lengths), int)
    peaks[filled] = np.maximum.reduceat(M.indices * (M.data == largest), starts)
    return peaks


def _entries(M: sparse.csr_array, rows: np.ndarray) -> np.ndarray:
    """Where the given rows' entries lie in `M.data`."""
    ends = M.indptr[rows + 1]
    lengths = ends - M.indptr[rows]
    return np.arange(lengths.sum()) + (ends - lengths.cumsum()).repeat(lengths)


def _side(M: sparse.csr_array, order: np.ndarray, new: np.ndarray, columns: np.ndarray) -> Side:
    """M's distinct rows, cut down to `columns`: one column for each pattern of the other side."""
    rows = order[new]
    entries = _entries(M, rows)
    numbers = np.full(M.shape[1], -1, np.int32)
    numbers[columns] = np.arange(len(columns))
    links = numbers.take(M.indices.take(entries))
    kept = links >= 0
    starts = np.append(0, np.diff(M.indptr)[rows].cumsum())
    starts -= np.flatnonzero(~kept).searchsorted(starts)
    return Side(order, new.cumsum() - 1, starts, links[kept], M.data.take(entries[kept]))
