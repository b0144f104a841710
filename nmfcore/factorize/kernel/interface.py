"""The kernel as plain Python calls it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse

from nmfcore.factorize.kernel.descent import Options
from nmfcore.factorize.kernel.entry import fit_batch, product, scratch
from nmfcore.factorize.kernel.factor import Factor
from nmfcore.factorize.kernel.layout import Layout, lay_out
from nmfcore.support.compiling import is_ready


class Fit(NamedTuple):
    """A factor is given topic by topic: the counts, the positions and the values of non-zeros."""

    W: tuple[np.ndarray, np.ndarray, np.ndarray]
    H: tuple[np.ndarray, np.ndarray, np.ndarray]
    iterations: int
    explained: float  # ‖A‖² - ‖A - WH‖²


class Matrix:
    """A matrix, laid out for the kernel. Threads may share it."""

    def __init__(self, A: sparse.csr_array, mean: float) -> None:
        self._layout = lay_out(A)
        self._mean = mean

    def fit_random(self, counts: list[int], seeds: list[int], options: Options) -> list[Fit]:
        """A model for each topic count and seed, from scikit-learn's random start."""
        return self._fit(counts, seeds, np.empty(0), options)

    def fit_from(self, W: np.ndarray, H: np.ndarray, options: Options) -> Fit:
        """A model from the given start."""
        start = np.concatenate([H.ravel(), W.ravel()])
        return self._fit([len(H)], [0], start, options)[0]

    def products(self, columns: int) -> tuple[Callable, Callable]:
        """The functions X ↦ A X and X ↦ Aᵀ X, for one thread and at most so many columns.

        Each overwrites its last result, as fresh memory would cost more than the product.
        """
        A = self._layout
        terms = scratch(A.terms, columns)
        sentences = scratch(A.sentences, columns)
        return _product(A, sentences, terms), _product(A.transposed(), terms, sentences)

    def _fit(
        self, counts: list[int], seeds: list[int], start: np.ndarray, options: Options
    ) -> list[Fit]:
        count_array = np.array(counts, np.int64)
        seed_array = np.array(seeds, np.int64)
        fits = fit_batch(self._layout, count_array, seed_array, self._mean, start, options)
        return [Fit(*fit) for fit in fits]


def _product(A: Layout, source: Factor, target: Factor) -> Callable:
    height = len(A.terms.order)
    memory = np.empty(target.rows.size)

    def times(X: np.ndarray) -> np.ndarray:
        result = memory[: height * X.shape[1]].reshape(height, -1)
        product(A, source, target, X, result)
        return result

    return times


def load() -> None:
    """Compile all of the kernel, or read it from the cache, by fitting a matrix of one cell."""
    one = np.ones((1, 1))
    matrix = Matrix(sparse.csr_array(one), 1.0)
    times, _ = matrix.products(1)
    matrix.fit_from(times(one), one, Options(0.0, 0.0, 1, 0.0, np.zeros(1, np.int64)))


def is_compiled() -> bool:
    """Whether `load` will be quick."""
    return all(map(is_ready, (fit_batch, product, scratch)))
