"""How many topics a matrix gets, how large an ensemble may be, and how long it will take."""

import math
from collections.abc import Iterable

from scipy import sparse

from nmfcore.factorize.arguments import Matrix, as_counts, as_matrix, check_objective, whole_number
from nmfcore.factorize.availability import fallback_reason
from nmfcore.settings import MAX_MODELS
from nmfcore.support.threads import core_count
from nmfcore.support.validation import InputError

MAX_CELLS = 10**9


def topic_count(A: Matrix) -> int:
    """Aliguliyev's r = ceil(n m / sum(A)), at most min(m, n), for the Boolean matrix A."""
    matrix = as_matrix(A)
    if not matrix.nnz:
        raise InputError("The matrix holds only zeros, so it has no topics.")
    return math.ceil(min(math.prod(matrix.shape) / matrix.data.sum(), *matrix.shape))


def check_ensemble(shape: tuple[int, int], topics: int | Iterable[int], models: int) -> None:
    """Refuse an ensemble past the limits. `topics` is one count, or one for each model."""
    if whole_number(models, "The number of models", 1, 2**63) > MAX_MODELS:
        raise InputError(f"An ensemble may have at most {MAX_MODELS:,} models, not {models:,}.")
    cells = sum(as_counts(topics, models)) * sum(shape)
    if cells > MAX_CELLS:
        raise InputError(
            f"The ensemble is too large: models × topics × (terms + sentences) is {cells:,}, "
            f"and the limit is {MAX_CELLS:,}. Use fewer models or topics."
        )


def check_model(shape: tuple[int, int], topics: int) -> None:
    """Refuse a topic count whose factors and Gram matrices could not be held."""
    if topics > min(shape) and topics * (sum(shape) + topics) > MAX_CELLS // 10:
        raise InputError(f"{topics:,} topics are too many for a {shape[0]} by {shape[1]} matrix.")


def estimate_seconds(
    A: Matrix,
    topics: int | Iterable[int],
    models: int,
    *,
    solver: str = "cd",
    loss: str = "frobenius",
    sparsity: float = 0.0,
) -> float:
    """Roughly the wall time of fitting `models` randomly started models on every core.

    The keywords are those of `fit_many`. Sparse fits take about as long as others.
    """
    matrix = as_matrix(A)
    counts = as_counts(topics, models)
    check_objective(solver, loss, sparsity)
    cores = max(1, min(models, core_count()))
    algorithm = "kl" if loss == "kl" else solver
    if algorithm == "cd" and fallback_reason() is None:
        return sum(kernel_seconds(matrix, count) for count in counts) / cores
    return sum(_sklearn_seconds(matrix, count, algorithm, cores) for count in counts)


def kernel_seconds(A: sparse.csr_array, topics: int) -> float:
    """One model's time on one core, from a curve fitted to news articles and long reports."""
    iterations = min(200, 6 * math.sqrt(min(A.shape)))
    sweeps = sum(A.shape) * (topics + 6) * (1 + topics / 60)
    products = A.nnz * math.ceil(topics / 32)
    return 3e-5 + iterations * (sweeps + products) * 1e-9


def _sklearn_seconds(A: sparse.csr_array, topics: int, algorithm: str, cores: int) -> float:
    """One model's share of the wall time. Cores share the arithmetic, but not Python's part."""
    cells = sum(A.shape) * topics
    if algorithm == "cd":
        iterations = 12 * math.sqrt(min(A.shape))
        python = 25e-6
        arithmetic = cells * topics * 0.5e-9
    elif algorithm == "mu":
        iterations = 40 + 2.2 * topics
        python = 60e-6
        arithmetic = cells * (3 + topics / 9) * 1e-9
    else:
        iterations = 30 + 0.6 * topics
        python = 130e-6
        arithmetic = (cells * (3 + topics / 9) + A.nnz * topics * 8) * 1e-9
    return min(200, iterations) * (python + arithmetic / cores)
