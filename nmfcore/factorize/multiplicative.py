"""scikit-learn's `mu` solver, run a few iterations at a time so that it can be stopped."""

import numpy as np
from scipy import sparse

from nmfcore.support.threads import Stop, one_blas_thread

CHECK_EVERY = 10  # scikit-learn tests for convergence this often
LONG_ITERATION = 5e7  # rows × topics², past which it runs one iteration at a time


def update_multiplicatively(
    A: sparse.csr_array, W: np.ndarray, H: np.ndarray, max_iter: int, tol: float, stop: Stop
) -> tuple[np.ndarray, np.ndarray, int, float]:
    """W, H, the number of iterations and the error."""
    from sklearn.decomposition import non_negative_factorization

    stride = 1 if sum(A.shape) * len(H) ** 2 > LONG_ITERATION else CHECK_EVERY
    done = 0
    with one_blas_thread(), np.errstate(all="ignore"):
        first = previous = _error(A, W, H)
        while done < max_iter and _can_update(W) and _can_update(H):
            stop.check()
            steps = min(stride, max_iter - done)
            W, H, _ = non_negative_factorization(
                A, W, H, len(H), init="custom", solver="mu", tol=0, max_iter=steps
            )
            done += steps
            if tol > 0 and done % CHECK_EVERY == 0:
                error = _error(A, W, H)
                if (previous - error) / first < tol:
                    break
                previous = error
        return W, H, done, float(_error(A, W, H))


def _can_update(factor: np.ndarray) -> bool:
    return bool(0 < factor.max() < np.inf)


def _error(A: sparse.csr_array, W: np.ndarray, H: np.ndarray) -> np.floating:
    squared = A.data @ A.data - 2 * np.vdot(A @ H.T, W) + np.vdot(W.T @ W, H @ H.T)
    return np.sqrt(np.maximum(squared, 0))
