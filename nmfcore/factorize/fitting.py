"""Fitting many models of one matrix.

The compiled parts are imported on first use, since numba is slow to import.
"""

import math
from collections.abc import Callable, Iterable

from nmfcore.factorize import arguments
from nmfcore.factorize.arguments import Matrix
from nmfcore.factorize.result import Factorization
from nmfcore.factorize.sizing import check_model, model_seconds
from nmfcore.support.progress import Progress
from nmfcore.support.threads import Stop, core_count, run_batches

BATCH_SECONDS = 0.05
BATCHES_A_THREAD = 8  # so that the threads finish close together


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
    keep: Callable[[list[Factorization]], None] | None = None,
) -> tuple[Factorization, ...]:
    """A model for each seed, as scikit-learn's `NMF(topics, init=start, random_state=seed)`.

    `A` is non-negative, dense or sparse. `topics` is one count, or one for each seed. `start` is
    "random", "nndsvd", or a positive number that fills W and H. `solver` is "cd" or "mu". A model
    depends neither on `threads` (by default, every core) nor on the other seeds. `keep` is
    given the models in order as they finish, so that stopping the call need not lose them.
    """
    matrix = arguments.as_matrix(A)
    seed_list = arguments.as_seeds(seeds)
    counts = arguments.as_counts(topics, len(seed_list))
    most = max(counts, default=1)
    check_model(matrix.shape, most)
    arguments.check_start(start, matrix.shape, most)
    arguments.check_solver(solver, max_iter, tol)
    threads = core_count() if threads is None else arguments.whole_number(threads, "threads", 1)

    from nmfcore.factorize.models import Problem

    problem = Problem.of(matrix, start, solver, int(max_iter), float(tol))

    def job(batch: range, stop: Stop) -> list[Factorization]:
        return problem.fit([counts[i] for i in batch], [seed_list[i] for i in batch], stop)

    batched = (start, solver) == ("random", "cd")
    size = _batch_size(len(counts), model_seconds(matrix, most), threads) if batched else 1
    batches = [range(len(counts))[i : i + size] for i in range(0, len(counts), size)]
    return tuple(run_batches(job, batches, threads, progress, keep))


def _batch_size(models: int, seconds_each: float, threads: int) -> int:
    """Small models go to compiled code many at a time, so that threads seldom need the GIL."""
    share = models if threads == 1 else models / (threads * BATCHES_A_THREAD)
    return max(1, math.floor(min(share, BATCH_SECONDS / seconds_each)))


def is_compiled() -> bool:
    """False when the next fit will first have to compile the solver."""
    from nmfcore.factorize.kernel.entry import fit_batch
    from nmfcore.support.compiling import is_ready

    return is_ready(fit_batch)
