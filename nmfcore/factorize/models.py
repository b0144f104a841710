"""Fitting given models of one checked matrix, on the thread that asks."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from nmfcore.factorize.kernel.entry import fit_batch
from nmfcore.factorize.kernel.layout import Layout, lay_out
from nmfcore.factorize.multiplicative import update_multiplicatively
from nmfcore.factorize.nndsvd import nndsvd
from nmfcore.factorize.result import Factorization, TopicRows
from nmfcore.support.threads import Stop


@dataclass(frozen=True)
class Problem:
    """What the models of one call share."""

    matrix: sparse.csr_array
    layout: Layout
    mean: float
    squared_norm: float
    start: str | float
    solver: str
    max_iter: int
    tol: float

    @classmethod
    def of(cls, A: sparse.csr_array, *settings: Any) -> "Problem":
        mean = float(A.data.sum()) / math.prod(A.shape)
        return cls(A, lay_out(A), mean, float(np.square(A.data).sum()), *settings)

    def fit(self, counts: list[int], seeds: list[int], stop: Stop) -> list[Factorization]:
        if self.solver == "mu":
            starts = self._descend(counts, seeds, 0, stop)
            return [self._multiply(start, stop) for start in starts]
        return self._descend(counts, seeds, self.max_iter, stop)

    def _descend(
        self, counts: list[int], seeds: list[int], max_iter: int, stop: Stop
    ) -> list[Factorization]:
        def run(counts: list[int], seeds: list[int], given: np.ndarray) -> list[tuple]:
            models = np.array(counts, np.int64), np.array(seeds, np.int64)
            return fit_batch(self.layout, self.mean, *models, given, max_iter, self.tol, stop.flag)

        if self.start == "random":
            fits = run(counts, seeds, np.empty(0))
        else:
            models = zip(counts, seeds, strict=True)
            fits = [run([r], [seed], self._given(r, seed, stop))[0] for r, seed in models]
        return [self._unpack(seed, *fit) for seed, fit in zip(seeds, fits, strict=True)]

    def _given(self, topics: int, seed: int, stop: Stop) -> np.ndarray:
        if self.start != "nndsvd":
            return np.full(topics * sum(self.matrix.shape), float(self.start))
        W, H = nndsvd(self.layout, topics, seed, stop)
        return np.concatenate([H.ravel(), W.ravel()])

    def _unpack(
        self, seed: int, W: tuple, H: tuple, iterations: int, explained: float
    ) -> Factorization:
        m, n = self.matrix.shape
        error = math.sqrt(max(self.squared_norm - explained, 0))
        factors = TopicRows.from_sparse(m, *W), TopicRows.from_sparse(n, *H)
        return Factorization(*factors, seed, iterations, error)

    def _multiply(self, start: Factorization, stop: Stop) -> Factorization:
        W, H, iterations, error = update_multiplicatively(
            self.matrix, np.ascontiguousarray(start.W), start.H, self.max_iter, self.tol, stop
        )
        factors = TopicRows.from_dense(W.T), TopicRows.from_dense(H)
        return Factorization(*factors, start.seed, iterations, error)
