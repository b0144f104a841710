"""A fitted model, stored compactly."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from nmfcore.factorize.topic_rows import TopicRows
from nmfcore.support.validation import InputError


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Factorization:
    """A fitted model A ≈ WH, as `fit_many` returns it. It cannot be changed, and it pickles.

    Attributes
    ----------
    W : ndarray of shape (terms, topics)
        Each term's weight in each topic.
    H : ndarray of shape (topics, sentences)
        Each topic's weight in each sentence.
    topics : int
        The number of topics.
    seed : int
        The seed that it started from.
    iterations : int
        The iterations that it took.
    error : float
        scikit-learn's `reconstruction_err_`. Under the Frobenius loss it is the Frobenius norm of
        A - WH. Under the KL loss it is the square root of twice the generalized Kullback-Leibler
        divergence of WH from A, which cannot be compared with a norm of A. It never includes
        the penalty of `sparsity`.
    failed : bool
        Whether a factor overflowed, as a constant start can make it.
    """

    _terms: TopicRows
    _sentences: TopicRows
    seed: int
    iterations: int
    error: float

    def __repr__(self) -> str:
        return (
            f"Factorization(topics={self.topics}, seed={self.seed}, "
            f"iterations={self.iterations}, error={self.error:.6g}, failed={self.failed})"
        )

    @property
    def W(self) -> np.ndarray:
        """Terms by topics, as a new dense array."""
        return self._terms.dense().T

    @property
    def H(self) -> np.ndarray:
        """Topics by sentences, as a new dense array."""
        return self._sentences.dense()

    @property
    def topics(self) -> int:
        return len(self._terms.counts)

    @property
    def nbytes(self) -> int:
        return self._terms.nbytes + self._sentences.nbytes

    @property
    def failed(self) -> bool:
        """Whether W or H holds a value that is not finite."""
        if math.isfinite(self.error):
            return False
        return not all(np.isfinite(rows.values).all() for rows in (self._terms, self._sentences))

    @property
    def topic_mass(self) -> np.ndarray:
        """The column sums of W."""
        return self._terms.sums()

    def topic_norms(self, order: int = 2) -> np.ndarray:
        """The norm of each row of H.

        Parameters
        ----------
        order : {1, 2}, default=2
            1 for the row's sum, 2 for its length.

        Returns
        -------
        ndarray of shape (topics,)
        """
        if order not in (1, 2):
            raise InputError(f"The order of a norm must be 1 or 2, not {order!r}.")
        return self._sentences.sums(order) ** (1 / order)

    def weigh_terms(self, weights: ArrayLike) -> np.ndarray:
        """`W @ weights`, without making a dense array.

        Parameters
        ----------
        weights : array-like of shape (topics,)

        Returns
        -------
        ndarray of shape (terms,)
        """
        return self._terms.weigh(weights)

    def weigh_sentences(self, weights: ArrayLike) -> np.ndarray:
        """`weights @ H`, without making a dense array.

        Parameters
        ----------
        weights : array-like of shape (topics,)

        Returns
        -------
        ndarray of shape (sentences,)
        """
        return self._sentences.weigh(weights)

    def scaled(self, factors: ArrayLike) -> Factorization:
        """The same product WH, with W's columns multiplied and H's rows divided by `factors`.

        Parameters
        ----------
        factors : array-like of shape (topics,)
            Positive numbers.

        Returns
        -------
        Factorization
        """
        by = np.asarray(factors, dtype=float)
        if by.shape != (self.topics,) or not (np.isfinite(by) & (by > 0)).all():
            raise InputError(f"Scaling needs {self.topics} positive factors, one for each topic.")
        return self._scaled(by)

    def _scaled(self, by: np.ndarray) -> Factorization:
        return replace(self, _terms=self._terms.times(by), _sentences=self._sentences.times(1 / by))

    def transposed(self) -> Factorization:
        """The same model, of A transposed: its W is this H transposed, and the other way round.

        Returns
        -------
        Factorization
        """
        return replace(self, _terms=self._sentences, _sentences=self._terms)

    def rescaled(self, order: int = 2) -> Factorization:
        """The same product WH, with rows of H of unit norm. Topics with a zero row are dropped.

        Parameters
        ----------
        order : {1, 2}, default=2
            1 for rows that sum to 1, 2 for rows of length 1.

        Returns
        -------
        Factorization
        """
        norms = self.topic_norms(order)
        alive = norms != 0
        if alive.all():
            return self._scaled(norms)
        kept = replace(self, _terms=self._terms.only(alive), _sentences=self._sentences.only(alive))
        return kept._scaled(norms[alive])


def stack(fits: Iterable[Factorization]) -> sparse.csr_array:
    """Every W transposed, one below the other: (sum of topic counts) by terms."""
    parts = [fit._terms for fit in fits]
    if len({part.width for part in parts}) != 1:
        raise InputError("Stacking needs at least one model, and all of the same document.")
    ends = np.concatenate([[0], *(part.counts for part in parts)]).cumsum()
    values = np.concatenate([part.values for part in parts])
    columns = np.concatenate([part.value_columns() for part in parts])
    ends = ends.astype(np.int32 if len(values) < 2**31 else np.int64)
    stacked = sparse.csr_array((values, columns, ends), shape=(len(ends) - 1, parts[0].width))
    stacked.eliminate_zeros()
    return stacked
