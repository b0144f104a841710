"""The compiled functions that Python calls."""

import numpy as np

from nmfcore.factorize.kernel.decorators import entry_point
from nmfcore.factorize.kernel.descent import Options, descend
from nmfcore.factorize.kernel.factor import Factor, fill, new_factor, packed
from nmfcore.factorize.kernel.gaussians import half_normals
from nmfcore.factorize.kernel.layout import Layout, Side
from nmfcore.factorize.kernel.products import multiply
from nmfcore.factorize.kernel.sweep import new_workspace
from nmfcore.factorize.kernel.vectors import items


@entry_point
def fit_batch(
    A: Layout,
    counts: np.ndarray,
    seeds: np.ndarray,
    mean: float,
    given: np.ndarray,
    options: Options,
) -> list[tuple]:
    """For each model: W and H packed, the iterations taken, and ‖A‖² - ‖A - WH‖².

    `given` is the start, H and then W flattened. If it is empty, each model draws its own, and
    scales it to A's `mean`.
    """
    terms = len(A.terms.order)
    sentences = len(A.sentences.order)
    one = np.int64(1)  # a literal would compile `fill` twice
    fits = []
    for model in range(len(seeds)):
        topics = counts[model]
        start = given if len(given) else half_normals(seeds[model], topics * (terms + sentences))
        scale = 1.0 if len(given) else np.sqrt(mean / topics)
        W = new_factor(A.terms, topics)
        H = new_factor(A.sentences, topics)
        fill(H, A.sentences, start, topics, (one, sentences), scale)
        fill(W, A.terms, start[topics * sentences :], topics, (topics, one), scale)
        iterations, explained = descend(W, H, A, new_workspace(len(W.gram)), options)
        W_packed = packed(W, A.terms, topics)
        H_packed = packed(H, A.sentences, topics)
        fits.append((W_packed, H_packed, iterations, explained))
    return fits


@entry_point
def scratch(side: Side, width: int) -> Factor:
    """Room for the products of one side."""
    return new_factor(side, width)


@entry_point
def product(A: Layout, source: Factor, target: Factor, X: np.ndarray, result: np.ndarray) -> None:
    """Write A @ X to `result`, using the scratch of A's sentences and of its terms."""
    width = X.shape[1]
    fill(source, A.sentences, X.reshape(-1), width, (width, np.int64(1)), 1.0)
    multiply(A.terms, source, len(X), target.targets, 0.0)
    for i in range(len(result)):
        row = items(result, A.terms.order[i])
        sums = items(target.targets, A.terms.patterns[i])
        for column in range(width):
            row[column] = sums[column]
