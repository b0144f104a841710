"""The compiled functions that Python calls."""

import numpy as np

from nmfcore.factorize.kernel.descent import descend, multiply
from nmfcore.factorize.kernel.factor import Factor, fill, new_factor, packed
from nmfcore.factorize.kernel.gaussians import half_normals
from nmfcore.factorize.kernel.lanes import items
from nmfcore.factorize.kernel.layout import Layout, Side
from nmfcore.factorize.kernel.sweep import new_workspace
from nmfcore.support.compiling import entry_point


@entry_point
def fit_batch(
    A: Layout,
    mean: float,
    counts: np.ndarray,
    seeds: np.ndarray,
    given: np.ndarray,
    max_iter: int,
    tol: float,
    stop: np.ndarray,
) -> list[tuple]:
    """For each model: W and H packed, the iterations taken, and ‖A‖² - ‖A - WH‖².

    `given` is the start, H and then W flattened. If it is empty, each model draws its own.
    """
    m, n = len(A.terms.order), len(A.sentences.order)
    one = np.int64(1)  # a literal would compile `fill` twice
    fits = []
    for model in range(len(seeds)):
        r = counts[model]
        start, scale = given, 1.0
        if not len(given):
            start, scale = half_normals(seeds[model], r * (m + n)), np.sqrt(mean / r)
        W, H = new_factor(A.terms, r), new_factor(A.sentences, r)
        fill(H, A.sentences, start, r, (one, n), scale)
        fill(W, A.terms, start[r * n :], r, (r, one), scale)
        iterations, explained = descend(W, H, A, new_workspace(len(W.gram)), max_iter, tol, stop)
        fits.append((packed(W, A.terms, r), packed(H, A.sentences, r), iterations, explained))
    return fits


@entry_point
def scratch(side: Side, width: int) -> Factor:
    """Room for the products of one side. Fresh memory for each would cost more than they do."""
    return new_factor(side, width)


@entry_point
def product(
    A: Layout, source: Factor, target: Factor, X: np.ndarray, result: np.ndarray
) -> np.ndarray:
    """Write A @ X to `result`, using the scratch of A's sentences and of its terms."""
    width = X.shape[1]
    fill(source, A.sentences, X.reshape(-1), width, (width, np.int64(1)), 1.0)
    multiply(A.terms, source, len(X), target.targets)
    for i in range(len(result)):
        row, sums = items(result, A.terms.order[i]), items(target.targets, A.terms.patterns[i])
        for t in range(width):
            row[t] = sums[t]
    return result
