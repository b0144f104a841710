"""The NNDSVD start (Boutsidis and Gallopoulos 2008), as scikit-learn draws it from a seed."""

import numpy as np

from nmfcore.factorize.kernel.entry import product, scratch
from nmfcore.factorize.kernel.layout import Layout
from nmfcore.support.threads import Stop, one_blas_thread

OVERSAMPLES = 10
SMALLEST_ENTRY = 1e-6
NOISE = 1e-14  # a squared singular value this far below the largest is rounding


def nndsvd(A: Layout, topics: int, seed: int, stop: Stop) -> tuple[np.ndarray, np.ndarray]:
    """W and H. Of each pair of singular vectors, a topic takes the sign that holds more of it."""
    with one_blas_thread():
        if len(A.terms.order) < len(A.sentences.order):
            V, values, U = _randomized_svd(A.transposed(), topics, seed, stop)
        else:
            U, values, V = _randomized_svd(A, topics, seed, stop)
    U[:, 0], V[:, 0] = np.abs(U[:, 0]), np.abs(V[:, 0])
    plus, minus = (_norms(clip(U, 0)) * _norms(clip(V, 0)) for clip in (np.maximum, np.minimum))
    signs = np.where(plus > minus, 1.0, -1.0)
    lengths = np.sqrt(values * np.maximum(plus, minus))
    return _positive_parts(U * signs, lengths), _positive_parts(V * signs, lengths).T


def _norms(X: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->j", X, X))


def _positive_parts(X: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    norms = _norms(np.maximum(X, 0, out=X))
    X *= lengths / np.where(norms > 0, norms, 1)
    X *= X >= SMALLEST_ENTRY
    return X


def _randomized_svd(
    M: Layout, rank: int, seed: int, stop: Stop
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """U, S and V of a tall matrix M, by Halko, Martinsson and Tropp's power iterations.

    They span what scikit-learn's span, but every dense factorization is on the short side.
    """
    height, width = len(M.terms.order), len(M.sentences.order)
    samples = min(rank + OVERSAMPLES, width)
    # A basis of the whole space needs no refining.
    refinements = 0 if samples == width else 7 if rank < 0.1 * width else 4
    tall, short = scratch(M.terms, samples), scratch(M.sentences, samples)
    between = np.empty((height, samples))
    image = np.random.RandomState(seed).normal(size=(width, samples))
    for _ in range(refinements + 1):
        stop.check()
        basis = np.ascontiguousarray(np.linalg.qr(image).Q)
        product(M, short, tall, basis, between)
        product(M.transposed(), tall, short, between, image)
    # M @ basis @ whiten is orthonormal, and image @ whiten is M's projection onto it, transposed.
    squares, axes = np.linalg.eigh(basis.T @ image)
    whiten = axes / np.sqrt(np.where(squares > NOISE * squares[-1], squares, np.inf))
    V, values, turn = np.linalg.svd(image @ whiten, full_matrices=False)
    U = product(M, short, tall, basis @ (whiten @ turn[:rank].T), np.empty((height, rank)))
    return U, values[:rank], V[:, :rank]
