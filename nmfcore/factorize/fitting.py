"""Fitting many models of one matrix."""

from collections.abc import Iterable

import numpy as np

from nmfcore.factorize import arguments
from nmfcore.factorize.arguments import Matrix
from nmfcore.factorize.multiplicative import _error, multiply
from nmfcore.factorize.result import Factorization, TopicRows
from nmfcore.factorize.threads import Stop, core_count, run_batches
from nmfcore.progress import Progress


def fit_many(
    A: Matrix,
    topics: int | Iterable[int],
    seeds: Iterable[int],
    *,
    start: str | float = "random",
    solver: str = "cd",
    max_iter: int = 200,
    tol: float = 1e-4,
    threads: int | None = None,
    progress: Progress | None = None,
) -> tuple[Factorization, ...]:
    """One model for each seed, equal to scikit-learn's `NMF(topics, init=start, random_state=seed)`."""
    from nmfcore.factorize.descent import descend
    from nmfcore.factorize.nndsvd import nndsvd

    matrix = arguments.as_matrix(A)
    seed_list = arguments.as_seeds(seeds)
    counts = arguments.as_counts(topics, len(seed_list))
    arguments.check_start(start, matrix.shape, max(counts, default=1))
    arguments.check_solver(solver, max_iter, tol)
    threads = core_count() if threads is None else arguments.whole_number(threads, "threads", 1)
    m, n = matrix.shape
    rows, columns = (
        (M.indptr.astype(np.int64), M.indices.astype(np.int32), M.data.copy())
        for M in (matrix, matrix.T.tocsr())
    )

    def fit(r: int, seed: int, stop: Stop) -> Factorization:
        if start == "nndsvd":
            W, Ht = nndsvd(matrix, r, seed, stop)
        elif start == "random":
            random, scale = np.random.RandomState(seed), np.sqrt(matrix.data.sum() / (m * n) / r)
            Ht = np.abs(scale * random.standard_normal((r, n))).T.copy()
            W = np.abs(scale * random.standard_normal((m, r)))
        else:
            W, Ht = np.full((m, r), float(start)), np.full((n, r), float(start))
        if solver == "mu":
            W, H, iterations, error = multiply(matrix, W, Ht.T.copy(), max_iter, tol, stop)
        else:
            iterations = descend(rows, columns, W, Ht, int(max_iter), float(tol), stop.flag)
            H = Ht.T
            error = float(_error(matrix, W, H))
        failed = not (np.isfinite(W).all() and np.isfinite(H).all())
        factors = TopicRows.from_dense(W.T), TopicRows.from_dense(H)
        return Factorization(*factors, seed, iterations, error, failed)

    def job(batch: range, stop: Stop) -> list[Factorization]:
        return [fit(counts[i], seed_list[i], stop) for i in batch]

    batches = [range(i, i + 1) for i in range(len(counts))]
    return tuple(run_batches(job, batches, threads, progress))
