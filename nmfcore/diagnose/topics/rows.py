"""Models' topics as the rows of sparse matrices. A long document's factors are mostly zeros."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from nmfcore.factorize import Factorization, stack

# Values this close, relative to the largest, differ only by rounding.
DIGITS = 9
BATCH_BYTES = 4_000_000
BATCH_MODELS = 50


def term_rows(fits: Sequence[Factorization]) -> csr_array:
    """Topics × terms: each W transposed, one below the other."""
    return stack(fits)


def live_term_rows(fits: Sequence[Factorization]) -> csr_array:
    """`term_rows`, without what is left in W of a topic whose row of H is zero."""
    rows = term_rows(fits)
    is_live = np.concatenate([fit.topic_norms(1) > 0 for fit in fits])
    rows.data *= is_live[_row_of_values(rows)]
    rows.eliminate_zeros()
    return rows


def sentence_rows(fits: Sequence[Factorization]) -> csr_array:
    """Topics × sentences: each H, one below the other."""
    return stack(fit.transposed() for fit in fits)


def live_loads(fit: Factorization) -> np.ndarray:
    """H, without what is left of a topic whose column of W is zero."""
    return fit.H * (fit.topic_mass > 0)[:, None]


def first_rows(fits: Sequence[Factorization]) -> np.ndarray:
    """Where each model's topics begin among the rows, and where the last ones end."""
    return np.cumsum([0, *(fit.topics for fit in fits)])


def batches(count: int, example: Factorization) -> Iterator[slice]:
    """Groups of models like `example` that are small enough to be stacked at once."""
    size = min(BATCH_MODELS, max(1, BATCH_BYTES // max(example.nbytes, 1)))
    return (slice(start, start + size) for start in range(0, count, size))


def _row_of_values(matrix: csr_array) -> np.ndarray:
    return np.arange(matrix.shape[0]).repeat(np.diff(matrix.indptr))


def row_maxima(matrix: csr_array) -> np.ndarray:
    maxima = np.zeros(matrix.shape[0])
    filled = np.diff(matrix.indptr) > 0
    maxima[filled] = np.maximum.reduceat(matrix.data, matrix.indptr[:-1][filled])
    return maxima


def unit_rows(matrix: csr_array) -> csr_array:
    """Each row divided by its length. An empty row stays empty."""
    rows = _row_of_values(matrix)
    # Against the largest value first, since the squares of a dying topic's values underflow.
    values = matrix.data / row_maxima(matrix)[rows]
    lengths = np.sqrt(np.bincount(rows, values**2, matrix.shape[0]))
    return csr_array((values / lengths[rows], matrix.indices, matrix.indptr), matrix.shape)


def heaviest(matrix: csr_array, count: int) -> list[dict[int, float]]:
    """For each row, its largest values by column, the largest first and ties in column order."""
    rows = _row_of_values(matrix)
    relative = (matrix.data / row_maxima(matrix)[rows]).round(DIGITS)
    order = np.lexsort((matrix.indices, -relative, rows))
    kept = order[(np.arange(len(order)) - matrix.indptr[rows] < count) & (relative[order] > 0)]
    found: list[dict[int, float]] = [{} for _ in range(matrix.shape[0])]
    for at in kept.tolist():
        found[rows[at]][int(matrix.indices[at])] = float(matrix.data[at])
    return found
