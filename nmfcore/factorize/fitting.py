"""Fitting many models of one matrix.

The compiled parts are imported on first use, since numba is slow to import.
"""

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from nmfcore.factorize import arguments
from nmfcore.factorize.arguments import Matrix
from nmfcore.factorize.availability import has_tried_kernel, usable_kernel
from nmfcore.factorize.problem import Problem
from nmfcore.factorize.result import Factorization
from nmfcore.factorize.sizing import check_model, kernel_seconds
from nmfcore.factorize.sklearn_solver import SklearnSolver
from nmfcore.support.progress import Progress
from nmfcore.support.threads import Stop, core_count, run_batches

if TYPE_CHECKING:
    from nmfcore.factorize.kernel_solver import KernelSolver

BATCH_SECONDS = 0.05
BATCHES_A_THREAD = 8  # so that the threads finish close together


def fit_many(
    A: Matrix,
    topics: int | Iterable[int],
    seeds: Iterable[int],
    *,
    start: str | float = "random",
    solver: str = "cd",
    loss: str = "frobenius",
    sparsity: float = 0.0,
    max_iter: int = 200,
    tol: float = 1e-4,
    threads: int | None = None,
    progress: Progress | None = None,
    keep: Callable[[list[Factorization]], None] | None = None,
) -> tuple[Factorization, ...]:
    """Factorize one matrix many times, as scikit-learn's `NMF` would for each seed.

    A model depends neither on `threads` nor on the other seeds.

    Parameters
    ----------
    A : array-like or scipy sparse matrix of shape (terms, sentences)
        A non-negative matrix. It is never changed.
    topics : int or iterable of int
        The number of topics: one count, or one for each seed.
    seeds : iterable of int
        One for each model, from 0 to 2**32 - 1. A seed is scikit-learn's `random_state`.
    start : {"random", "nndsvd"} or float, default="random"
        How W and H start. A positive number fills both. Multiplicative updates cannot move a
        zero, so for them "nndsvd" means scikit-learn's "nndsvda".
    solver : {"cd", "mu"}, default="cd"
        Coordinate descent, or multiplicative updates.
    loss : {"frobenius", "kl"}, default="frobenius"
        What is minimized. "kl", the Kullback-Leibler divergence, always takes multiplicative
        updates, whatever `solver` says.
    sparsity : float, default=0.0
        An L1 penalty on both factors: scikit-learn's `alpha_W`, with `l1_ratio=1`. A large one
        empties topics, or the whole model.
    max_iter : int, default=200
        The most iterations that a model may take.
    tol : float, default=1e-4
        The tolerance of scikit-learn's stopping rule.
    threads : int, optional
        How many models are fitted at once. By default, as many as there are cores.
    progress : callable, optional
        Called with `(done, total)` on the caller's thread, about ten times a second. Raising
        from it stops the fits.
    keep : callable, optional
        Called with lists of models, in order, as they finish, so that a stopped call need not
        lose them.

    Returns
    -------
    tuple of Factorization
        A model for each seed, in their order.

    Raises
    ------
    InputError
        If an argument is not valid.
    """
    matrix = arguments.as_matrix(A)
    seed_list = arguments.as_seeds(seeds)
    counts = arguments.as_counts(topics, len(seed_list))
    most = max(counts, default=1)
    check_model(matrix.shape, most)
    arguments.check_start(start, matrix.shape, most)
    arguments.check_objective(solver, loss, sparsity)
    arguments.check_stopping(max_iter, tol)
    threads = core_count() if threads is None else arguments.whole_number(threads, "threads", 1)

    problem = Problem(matrix, start, solver, loss, float(sparsity), int(max_iter), float(tol))
    if not (problem.multiplicative or has_tried_kernel()):
        _load_kernel(progress, len(counts))
    fitter = _choose_solver(problem)

    def job(batch: range, stop: Stop) -> list[Factorization]:
        return fitter.fit([counts[i] for i in batch], [seed_list[i] for i in batch], stop)

    size = _batch_size(problem, counts, threads)
    batches = [range(len(counts))[i : i + size] for i in range(0, len(counts), size)]
    return tuple(run_batches(job, batches, threads, progress, keep))


def _load_kernel(progress: Progress | None, models: int) -> None:
    """Compiling takes seconds. On another thread, it leaves the caller free to stop waiting."""

    def report(_done: int, _total: int) -> None:
        if progress:
            progress(0, models)

    run_batches(lambda _batch, _stop: [usable_kernel()], [range(1)], 1, report)


def _choose_solver(problem: Problem) -> "KernelSolver | SklearnSolver":
    if problem.multiplicative or not usable_kernel():
        return SklearnSolver(problem)
    from nmfcore.factorize.kernel_solver import KernelSolver

    return KernelSolver(problem)


def _batch_size(problem: Problem, counts: list[int], threads: int) -> int:
    """Small models go to compiled code many at a time, so that threads seldom need the GIL."""
    if problem.multiplicative or problem.start != "random":
        return 1
    share = len(counts) if threads == 1 else len(counts) / (threads * BATCHES_A_THREAD)
    seconds_each = kernel_seconds(problem.matrix, max(counts, default=1))
    return max(1, math.floor(min(share, BATCH_SECONDS / seconds_each)))
