"""Checks on what callers pass to the solver."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

import numpy as np
from scipy import sparse

from nmfcore.settings import LOSSES, SOLVERS, STARTS
from nmfcore.support.validation import InputError, is_number

Matrix = Any  # dense or scipy sparse
LARGEST = 1e100  # sums of squares must not overflow


def as_matrix(A: Matrix) -> sparse.csr_array:
    """A as floats in sorted sparse rows with no stored zero. The caller's A is left as it is."""
    try:
        given = A if sparse.issparse(A) else np.asarray(A)
    except ValueError:
        raise InputError("The rows of the matrix must be of equal length.") from None
    if given.dtype.kind not in "biuf":
        raise InputError(f"The matrix must hold real numbers, not {given.dtype}.")
    if given.ndim != 2 or 0 in given.shape:
        raise InputError(f"The matrix must have rows and columns, but its shape is {given.shape}.")
    matrix = sparse.csr_array(given.astype(float, copy=False))
    if not (matrix.has_canonical_format and matrix.data.all()):
        matrix = matrix.copy()
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
    for value in (matrix.data.min(initial=0), matrix.data.max(initial=0)):
        if not 0 <= value <= LARGEST:
            raise InputError(f"The matrix must hold values from 0 to {LARGEST:g}, not {value:g}.")
    return matrix


def whole_number(value: Any, name: str, least: int, most: int = 2**31 - 1) -> int:
    is_whole = type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))
    if not is_whole or not least <= value <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}.")
    return int(value)


def as_seeds(seeds: Iterable[int]) -> list[int]:
    if not np.iterable(seeds):
        raise InputError(f"Seeds must be a sequence of whole numbers, not {seeds!r}.")
    return [whole_number(seed, "A seed", 0, 2**32 - 1) for seed in seeds]


def as_counts(topics: Any, models: int) -> list[int]:
    """A topic count for each model."""
    if not np.iterable(topics):
        return [whole_number(topics, "The topic count", 1)] * models
    counts = [whole_number(count, "A topic count", 1) for count in topics]
    if len(counts) != models:
        raise InputError(f"There are {len(counts)} topic counts for {models} models.")
    return counts


def check_start(start: Any, shape: tuple[int, int], topics: int) -> None:
    is_named = isinstance(start, str) and start in STARTS
    if not (is_named or (is_number(start) and start > 0)):
        raise InputError(f"The start must be random, nndsvd or a positive number, not {start!r}.")
    if start == "nndsvd" and topics > min(shape):
        raise InputError(
            f"NNDSVD finds at most {min(shape)} topics in a matrix of {shape[0]} by {shape[1]}, "
            f"not {topics}."
        )


def check_objective(solver: Any, loss: Any, sparsity: Any) -> None:
    if not (isinstance(solver, str) and solver in SOLVERS):
        raise InputError(f"The solver must be cd or mu, not {solver!r}.")
    if not (isinstance(loss, str) and loss in LOSSES):
        raise InputError(f"The loss must be frobenius or kl, not {loss!r}.")
    if not (is_number(sparsity) and 0 <= sparsity <= LARGEST):
        raise InputError(f"The sparsity must be a number from 0 to {LARGEST:g}, not {sparsity!r}.")


def check_stopping(max_iter: Any, tol: Any) -> None:
    whole_number(max_iter, "max_iter", 1)
    if not (is_number(tol) and tol >= 0):
        raise InputError(f"tol must be a number of at least 0, not {tol!r}.")
