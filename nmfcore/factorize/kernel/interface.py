"""The kernel as plain Python calls it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse

from nmfcore.factorize.kernel.entry import fit_batch, product, scratch
from nmfcore.factorize.kernel.layout import lay_out
from nmfcore.support.compiling import is_ready


class Options(NamedTuple):
    mean: float
    max_iter: int
    tol: float
    stop: np.ndarray


class Matrix:
    def __init__(self, A: sparse.csr_array) -> None:
        self._layout = lay_out(A)

    def fit_random(self, counts: list[int], seeds: list[int], options: Options) -> list[tuple]:
        return self._fit(counts, seeds, np.empty(0), options)

    def fit_from(self, W: np.ndarray, H: np.ndarray, options: Options) -> tuple:
        return self._fit([len(H)], [0], np.concatenate([H.ravel(), W.ravel()]), options)[0]

    def _fit(
        self, counts: list[int], seeds: list[int], start: np.ndarray, options: Options
    ) -> list[tuple]:
        models = np.array(counts, np.int64), np.array(seeds, np.int64)
        return fit_batch(self._layout, options.mean, *models, start, *options[1:])

    def products(self, columns: int) -> tuple[Callable, Callable]:
        A = self._layout
        terms = scratch(A.terms, columns)
        sentences = scratch(A.sentences, columns)

        def times(A: tuple, source: tuple, target: tuple, X: np.ndarray) -> np.ndarray:
            return product(A, source, target, X, np.empty((len(A[0].order), X.shape[1])))

        return partial(times, A, sentences, terms), partial(times, A.transposed(), terms, sentences)


def is_compiled() -> bool:
    return is_ready(fit_batch)
