"""The NNDSVD start (Boutsidis and Gallopoulos 2008), as scikit-learn draws it from a seed."""

from collections.abc import Callable

import numpy as np

from nmfcore.support.threads import Stop, one_blas_thread

OVERSAMPLES = 10
SMALLEST_ENTRY = 1e-6
NOISE = 1e-14  # a squared singular value this far below the largest is rounding

Product = Callable[[np.ndarray], np.ndarray]
# Given the most columns that X will have, the functions X ↦ A X and X ↦ Aᵀ X.
# Each may overwrite its own last result.
Products = Callable[[int], tuple[Product, Product]]


def nndsvd(
    shape: tuple[int, int], products: Products, topics: int, seed: int, stop: Stop
) -> tuple[np.ndarray, np.ndarray]:
    """W and H. Of each pair of singular vectors, a topic takes the sign that holds more of it."""
    terms, sentences = shape
    samples = min(topics + OVERSAMPLES, terms, sentences)
    sketch = np.random.RandomState(seed).normal(size=(min(shape), samples))
    times, transposed_times = products(samples)
    with one_blas_thread():
        if terms < sentences:
            V, values, U = _randomized_svd(transposed_times, times, sketch, topics, stop)
        else:
            U, values, V = _randomized_svd(times, transposed_times, sketch, topics, stop)
    U[:, 0] = np.abs(U[:, 0])
    V[:, 0] = np.abs(V[:, 0])
    positive = _norms(np.maximum(U, 0)) * _norms(np.maximum(V, 0))
    negative = _norms(np.minimum(U, 0)) * _norms(np.minimum(V, 0))
    signs = np.where(positive > negative, 1.0, -1.0)
    lengths = np.sqrt(values * np.maximum(positive, negative))
    return _positive_parts(U * signs, lengths), _positive_parts(V * signs, lengths).T


def _norms(X: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->j", X, X))


def _positive_parts(X: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """X without its negative entries, and with columns of the given lengths. X is overwritten."""
    np.maximum(X, 0, out=X)
    norms = _norms(X)
    X *= lengths / np.where(norms > 0, norms, 1)
    X *= X >= SMALLEST_ENTRY
    return X


def _randomized_svd(
    times: Product, transposed_times: Product, sketch: np.ndarray, rank: int, stop: Stop
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """U, S and V of a tall matrix M, by Halko, Martinsson and Tropp's power iterations.

    They span what scikit-learn's span, but every dense factorization is on the short side.
    """
    image = sketch
    for _ in range(_refinements(rank, *sketch.shape) + 1):
        stop.check()
        basis = np.ascontiguousarray(np.linalg.qr(image).Q)
        image = transposed_times(times(basis))
    # M @ basis @ whiten is orthonormal, and image @ whiten is M's projection onto it, transposed.
    squares, axes = np.linalg.eigh(basis.T @ image)
    whiten = axes / np.sqrt(np.where(squares > NOISE * squares[-1], squares, np.inf))
    V, values, rotation = np.linalg.svd(image @ whiten, full_matrices=False)
    U = times(basis @ (whiten @ rotation[:rank].T))
    return U, values[:rank], V[:, :rank]


def _refinements(rank: int, width: int, samples: int) -> int:
    """scikit-learn's count of power iterations. A basis of the whole space needs none."""
    if samples == width:
        return 0
    return 7 if rank < 0.1 * width else 4
