"""How many topics a matrix gets, how large an ensemble may be, and how long it will take."""

import math
from collections.abc import Iterable

from scipy import sparse

from nmfcore.factorize.arguments import Matrix, as_counts, as_matrix, whole_number
from nmfcore.support.threads import core_count
from nmfcore.support.validation import InputError

MAX_MODELS = 1_000
MAX_CELLS = 10**9


def topic_count(A: Matrix) -> int:
    """Aliguliyev's r = ceil(n m / sum(A)), at most min(m, n)."""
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
    """Roughly the wall time of fitting `models` randomly started models on every core."""
    matrix = as_matrix(A)
    seconds = sum(model_seconds(matrix, count) for count in as_counts(topics, models))
    if solver == "mu" or loss == "kl" or sparsity:
        seconds *= 20
    return seconds / max(1, min(models, core_count()))


def model_seconds(A: sparse.csr_array, topics: int) -> float:
    """One model's time on one core, from a curve fitted to news articles and long reports."""
    iterations = min(200, 6 * math.sqrt(min(A.shape)))
    sweeps = sum(A.shape) * (topics + 6) * (1 + topics / 60)
    products = A.nnz * math.ceil(topics / 32)
    return 3e-5 + iterations * (sweeps + products) * 1e-9
