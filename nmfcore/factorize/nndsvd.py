"""The NNDSVD start (Boutsidis and Gallopoulos 2008), as scikit-learn draws it from a seed."""

import numpy as np
from scipy import linalg, sparse

from nmfcore.factorize.threads import Stop, one_blas_thread

OVERSAMPLES = 10
SMALLEST_ENTRY = 1e-6


def nndsvd(
    A: sparse.csr_array, topics: int, seed: int, stop: Stop
) -> tuple[np.ndarray, np.ndarray]:
    """W and H transposed: of each pair of singular vectors, the sign that holds more of it."""
    with one_blas_thread():
        if A.shape[0] < A.shape[1]:
            V, values, U = _randomized_svd(A.T, topics, seed, stop)
        else:
            U, values, V = _randomized_svd(A, topics, seed, stop)
    signs = np.sign(U[np.abs(U).argmax(axis=0), np.arange(topics)])
    U, V = U * signs, V * signs
    U[:, 0], V[:, 0] = np.abs(U[:, 0]), np.abs(V[:, 0])
    positive = _part_norms(U) * _part_norms(V) > _part_norms(-U) * _part_norms(-V)
    U, V = (np.maximum(np.where(positive, X, -X), 0) for X in (U, V))
    lengths = np.sqrt(values * _part_norms(U) * _part_norms(V))
    return _with_lengths(U, lengths), _with_lengths(V, lengths)


def _part_norms(X: np.ndarray) -> np.ndarray:
    return np.linalg.norm(np.maximum(X, 0), axis=0)


def _with_lengths(X: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    norms = _part_norms(X)
    X = X * (lengths / np.where(norms > 0, norms, 1))
    X[X < SMALLEST_ENTRY] = 0
    return np.ascontiguousarray(X)


def _randomized_svd(
    A: sparse.sparray, rank: int, seed: int, stop: Stop
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Halko, Martinsson and Tropp's method, for a matrix at least as tall as it is wide."""
    Q = np.random.RandomState(seed).normal(size=(A.shape[1], rank + OVERSAMPLES))
    for _ in range(7 if rank < 0.1 * A.shape[1] else 4):
        for M in (A, A.T):
            stop.check()
            Q = linalg.lu(M @ Q, permute_l=True, check_finite=False)[0]
    Q = linalg.qr(A @ Q, mode="economic", check_finite=False)[0]
    U, values, Vt = linalg.svd((A.T @ Q).T, full_matrices=False)
    return Q @ U[:, :rank], values[:rank], Vt[:rank].T
