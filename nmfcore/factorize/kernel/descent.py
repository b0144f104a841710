"""scikit-learn's cyclic coordinate descent, from a start to its stopping rule."""

import numpy as np

from nmfcore.factorize.kernel.factor import STRIP, Factor, merge
from nmfcore.factorize.kernel.lanes import LANES, dot, items, new_tile, splat, vectors
from nmfcore.factorize.kernel.layout import Layout, Side
from nmfcore.factorize.kernel.sweep import Workspace, sweep
from nmfcore.support.compiling import compiled

WIDE = STRIP // LANES  # the vectors in a strip


@compiled
def descend(
    W: Factor, H: Factor, A: Layout, work: Workspace, max_iter: int, tol: float, stop: np.ndarray
) -> tuple[int, float]:
    """Fit two new factors in place. Return the iterations taken and ‖A‖² - ‖A - WH‖²."""
    m, n = len(A.terms.order), len(A.sentences.order)
    sweep(H, n, W.gram, work)  # against W's gram of zeros, this moves nothing and gives H's gram
    iterations, first = 0, 0.0
    while iterations < max_iter and not stop[0]:
        multiply(A.terms, H, n, W.targets)
        violation = sweep(W, m, H.gram, work)
        m = merge(W, m)
        multiply(A.sentences, W, m, H.targets)
        violation += sweep(H, n, W.gram, work)
        n = merge(H, n)
        iterations += 1
        if iterations == 1:
            first = violation
        if first == 0 or violation / first <= tol:
            break
    return iterations, _explained(W, H, n)


@compiled
def multiply(side: Side, Y: Factor, height: int, targets: np.ndarray) -> None:
    """Set the side's targets to A Y, a strip of topics at a time so that Y's part stays cached."""
    starts, links, values = items(side.starts, 0), items(side.links, 0), items(side.values, 0)
    pooled, sums = vectors(Y.pooled, 0), new_tile()
    for first in range(0, len(Y.gram), WIDE):
        _pool(Y, height, first)
        for pattern in range(len(targets) - 1):
            for j in range(WIDE):
                sums[j] = splat(0.0)
            for entry in range(starts[pattern], starts[pattern + 1]):
                for j in range(WIDE):
                    sums[j] += pooled[links[entry] * WIDE + j] * values[entry]
            for j in range(WIDE):
                vectors(targets, pattern)[first + j] = sums[j]


@compiled
def _pool(Y: Factor, height: int, first: int) -> None:
    """Sum each pattern's rows, over one strip. Past the last panel, that panel is repeated."""
    weights, patterns, sums = items(Y.weights, 0), items(Y.patterns, 0), new_tile()
    for j in range(WIDE):
        sums[j] = splat(0.0)
    previous = -1
    for i in range(height):
        row, carried = vectors(Y.rows, i), np.float64(patterns[i] == previous)
        previous = patterns[i]
        for j in range(WIDE):
            sums[j] = sums[j] * carried + row[min(first + j, len(Y.gram) - 1)] * weights[i]
            vectors(Y.pooled, previous)[j] = sums[j]


@compiled
def _explained(W: Factor, H: Factor, height: int) -> float:
    total = splat(0.0)
    for panel in range(len(H.gram)):
        for i in range(height):
            target = vectors(H.targets, H.patterns[i])[panel]
            total += vectors(H.rows, i)[panel] * target * (2 * items(H.weights, 0)[i])
        for k in range(H.rows.shape[1]):
            total -= vectors(W.gram, panel)[k] * vectors(H.gram, panel)[k]
    return dot(total, 1.0)
