"""One factor of a fitted model, stored sparse where that is smaller."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True, slots=True, eq=False)
class TopicRows:
    """A matrix with a row for each topic: H, or W transposed.

    Topic t has `counts[t]` consecutive `values`. `columns` places them, or is None where
    listing the zeros too takes less room.
    """

    width: int
    counts: np.ndarray
    columns: np.ndarray | None
    values: np.ndarray

    @classmethod
    def from_dense(cls, matrix: np.ndarray) -> TopicRows:
        rows, columns = np.nonzero(matrix)
        counts = np.bincount(rows, minlength=len(matrix))
        values = matrix[rows, columns]
        return cls.from_sparse(matrix.shape[1], counts, columns.astype(np.int32), values)

    @classmethod
    def from_sparse(
        cls, width: int, counts: np.ndarray, columns: np.ndarray, values: np.ndarray
    ) -> TopicRows:
        rows = cls(width, counts, columns, values)
        if columns.nbytes + values.nbytes <= len(counts) * width * values.itemsize:
            return rows
        return cls(width, np.full(len(counts), width), None, rows.dense().ravel())

    @property
    def nbytes(self) -> int:
        column_bytes = 0 if self.columns is None else self.columns.nbytes
        return self.counts.nbytes + column_bytes + self.values.nbytes

    def value_topics(self) -> np.ndarray:
        return np.arange(len(self.counts)).repeat(self.counts)

    def value_columns(self) -> np.ndarray:
        if self.columns is None:
            return np.tile(np.arange(self.width, dtype=np.int32), len(self.counts))
        return self.columns

    def dense(self) -> np.ndarray:
        matrix = np.zeros((len(self.counts), self.width))
        matrix[self.value_topics(), self.value_columns()] = self.values
        return matrix

    def weigh(self, weights: ArrayLike) -> np.ndarray:
        """The rows' weighted sum."""
        weighted = self.values * np.asarray(weights).repeat(self.counts)
        return _totals(self.value_columns(), weighted, self.width)

    def sums(self, power: int = 1) -> np.ndarray:
        return _totals(self.value_topics(), self.values**power, len(self.counts))

    def times(self, factors: np.ndarray) -> TopicRows:
        return replace(self, values=self.values * factors.repeat(self.counts))

    def only(self, topics: np.ndarray) -> TopicRows:
        """The rows that a Boolean mask keeps."""
        kept = topics.repeat(self.counts)
        columns = None if self.columns is None else self.columns[kept]
        return TopicRows(self.width, self.counts[topics], columns, self.values[kept])


def _totals(bins: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    # With no values at all, bincount answers in integers.
    return np.bincount(bins, values, size).astype(float, copy=False)
