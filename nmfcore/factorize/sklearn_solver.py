"""scikit-learn's solvers, run a few iterations at a time so that they can be stopped."""

import numpy as np

from nmfcore.factorize.nndsvd import Product
from nmfcore.factorize.problem import Problem
from nmfcore.factorize.result import Factorization
from nmfcore.factorize.starts import starting_factors
from nmfcore.factorize.topic_rows import TopicRows
from nmfcore.support.threads import Stop, one_blas_thread

BETA_LOSSES = {"frobenius": "frobenius", "kl": "kullback-leibler"}
CHECK_EVERY = 10  # multiplicative updates test for convergence this often
LONG_ITERATION = 5e7  # rows × topics², past which they run one iteration at a time
EPSILON = float(np.finfo(np.float32).eps)  # what scikit-learn's KL divergence takes for zero
# scikit-learn is faster on a dense matrix if at least this share of it is not zero.
DENSE_SHARE = {"frobenius": 0.04, "kl": 0.015}
DENSE_CELLS = 4_000_000  # but each thread holds a few dense arrays of the matrix's shape

Fitted = tuple[np.ndarray, np.ndarray, int]  # W, H and the number of iterations


class SklearnSolver:
    """Fits models of one problem with scikit-learn, on the thread that asks."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        terms, sentences = problem.matrix.shape
        cells = terms * sentences
        is_dense = cells <= min(DENSE_CELLS, problem.matrix.nnz / DENSE_SHARE[problem.loss])
        self.A = problem.matrix.toarray() if is_dense else problem.matrix

    def fit(self, counts: list[int], seeds: list[int], stop: Stop) -> list[Factorization]:
        with one_blas_thread(), np.errstate(all="ignore"):
            return [self._fit(*model, stop) for model in zip(counts, seeds, strict=True)]

    def _fit(self, topics: int, seed: int, stop: Stop) -> Factorization:
        W, H = starting_factors(self.problem, topics, seed, self._products, stop)
        solve = self._multiplicative_updates if self.problem.multiplicative else self._descend
        W, H, iterations = solve(W, H, stop)
        error = float(self._error(W, H))
        return Factorization(
            TopicRows.from_dense(W.T), TopicRows.from_dense(H), seed, iterations, error
        )

    def _products(self, _columns: int) -> tuple[Product, Product]:
        return (lambda X: self.A @ X), (lambda X: self.A.T @ X)

    def _descend(self, W: np.ndarray, H: np.ndarray, stop: Stop) -> Fitted:
        # No public function gives the violation, which the stopping rule needs.
        from sklearn.decomposition._nmf import _update_coordinate_descent as update

        W = np.ascontiguousarray(W)
        Ht = np.ascontiguousarray(H.T)
        W_penalty, H_penalty = self.problem.penalties
        for iteration in range(1, self.problem.max_iter + 1):
            stop.check()
            violation = update(self.A, W, Ht, W_penalty, 0, False, None)
            violation += update(self.A.T, Ht, W, H_penalty, 0, False, None)
            if iteration == 1:
                first = violation
            if first == 0 or violation / first <= self.problem.tol:
                break
        return W, Ht.T, iteration

    def _multiplicative_updates(self, W: np.ndarray, H: np.ndarray, stop: Stop) -> Fitted:
        problem = self.problem
        stride = 1 if sum(self.A.shape) * len(H) ** 2 > LONG_ITERATION else CHECK_EVERY
        iterations = 0
        first = previous = self._error(W, H)
        while iterations < problem.max_iter and np.isfinite(W).all() and np.isfinite(H).all():
            stop.check()
            steps = min(stride, problem.max_iter - iterations)
            W, H = self._multiply(W, H, steps)
            iterations += steps
            if problem.tol > 0 and iterations % CHECK_EVERY == 0:
                error = self._error(W, H)
                if first == 0 or (previous - error) / first < problem.tol:
                    break
                previous = error
        return W, H, iterations

    def _multiply(self, W: np.ndarray, H: np.ndarray, steps: int) -> tuple[np.ndarray, np.ndarray]:
        from sklearn.decomposition import non_negative_factorization

        if not (W.any() and H.any()):
            # scikit-learn refuses such a start. One update would empty the other factor too.
            return np.zeros_like(W), np.zeros_like(H)
        W, H, _ = non_negative_factorization(
            self.A,
            W,
            H,
            len(H),
            init="custom",
            solver="mu",
            beta_loss=BETA_LOSSES[self.problem.loss],
            alpha_W=self.problem.sparsity,
            l1_ratio=1,
            tol=0,
            max_iter=steps,
        )
        return W, H

    def _error(self, W: np.ndarray, H: np.ndarray) -> np.floating:
        """scikit-learn's `reconstruction_err_`."""
        if self.problem.loss == "kl":
            squared = 2 * self._divergence(W, H)
        else:
            overlap = np.vdot(self.A @ H.T, W)
            squared = self.problem.squared_norm - 2 * overlap + np.vdot(W.T @ W, H @ H.T)
        return np.sqrt(np.maximum(squared, 0))

    def _divergence(self, W: np.ndarray, H: np.ndarray) -> np.floating:
        """The generalized Kullback-Leibler divergence of WH from A."""
        entries = self.problem.matrix.tocoo()
        fitted = np.zeros(entries.nnz)
        for topic in range(len(H)):
            fitted += W[entries.row, topic] * H[topic, entries.col]
        counted = entries.data > EPSILON
        values = entries.data[counted]
        ratios = values / np.maximum(fitted[counted], EPSILON)
        return values @ np.log(ratios) - values.sum() + W.sum(axis=0) @ H.sum(axis=1)
