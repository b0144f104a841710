"""scikit-learn's cyclic coordinate descent, a row at a time."""

import numpy as np

from nmfcore.factorize.compiling import cached_kernel


@cached_kernel
def _sweep(X: np.ndarray, gram: np.ndarray, target: np.ndarray) -> float:
    violation = 0.0
    r = X.shape[1]
    gradient = np.empty(r)
    for i in range(len(X)):
        for t in range(r):
            gradient[t] = -target[i, t]
        for k in range(r):
            x = X[i, k]
            if x != 0:
                for t in range(r):
                    gradient[t] += x * gram[k, t]
        for k in range(r):
            x, g = X[i, k], gradient[k]
            if x == 0 and g >= 0:
                continue
            violation += abs(g)
            if gram[k, k] != 0:
                X[i, k] = max(x - g / gram[k, k], 0.0)
                step = X[i, k] - x
                for t in range(r):
                    gradient[t] += step * gram[k, t]
    return violation


@cached_kernel
def _products(A: tuple, X: np.ndarray, height: int) -> tuple[np.ndarray, np.ndarray]:
    starts, columns, values = A
    r = X.shape[1]
    gram, target = np.zeros((r, r)), np.zeros((height, r))
    for i in range(len(X)):
        for k in range(r):
            x = X[i, k]
            if x != 0:
                for t in range(r):
                    gram[k, t] += x * X[i, t]
                for p in range(starts[i], starts[i + 1]):
                    target[columns[p], k] += x * values[p]
    return gram, target


@cached_kernel
def descend(
    A: tuple, At: tuple, W: np.ndarray, Ht: np.ndarray, max_iter: int, tol: float, stop: np.ndarray
) -> int:
    first = 0.0
    for iteration in range(1, max_iter + 1):
        gram, target = _products(At, Ht, len(W))
        violation = _sweep(W, gram, target)
        gram, target = _products(A, W, len(Ht))
        violation += _sweep(Ht, gram, target)
        if iteration == 1:
            first = violation
        if first == 0 or violation / first <= tol or stop[0]:
            return iteration
    return max_iter
