"""The NNDSVD start (Boutsidis and Gallopoulos 2008), as scikit-learn draws it from a seed."""

import numpy as np

from nmfcore.factorize.kernel import product
from nmfcore.factorize.layout import Layout, Side
from nmfcore.factorize.threads import Stop, one_blas_thread

OVERSAMPLES = 10
SMALLEST_ENTRY = 1e-6
NOISE = 1e-14  # a squared singular value this far below the largest is rounding


def nndsvd(A: Layout, topics: int, seed: int, stop: Stop) -> tuple[np.ndarray, np.ndarray]:
    """W and H. Of each pair of singular vectors, a topic takes the sign that holds more of it."""
    with one_blas_thread():
        if len(A.terms.order) < len(A.sentences.order):
            V, values, U = _randomized_svd(A.sentences, A.terms, topics, seed, stop)
        else:
            U, values, V = _randomized_svd(A.terms, A.sentences, topics, seed, stop)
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
    tall: Side, short: Side, rank: int, seed: int, stop: Stop
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """U, S and V of a tall matrix M, by Halko, Martinsson and Tropp's power iterations.

    They span what scikit-learn's span, but every dense factorization is on the short side.
    """
    width = len(short.order)
    image = np.random.RandomState(seed).normal(size=(width, rank + OVERSAMPLES))
    for _ in range(1 + (7 if rank < 0.1 * width else 4)):
        stop.check()
        basis = np.ascontiguousarray(np.linalg.qr(image).Q)
        image = product(short, tall, product(tall, short, basis))
    # M @ basis @ whiten is orthonormal, and image @ whiten is M's projection onto it, transposed.
    squares, axes = np.linalg.eigh(basis.T @ image)
    whiten = axes / np.sqrt(np.where(squares > NOISE * squares[-1], squares, np.inf))
    V, values, turn = np.linalg.svd(image @ whiten, full_matrices=False)
    return product(tall, short, basis @ (whiten @ turn[:rank].T)), values[:rank], V[:, :rank]
