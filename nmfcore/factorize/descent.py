"""scikit-learn's cyclic coordinate descent, from a start to its stopping rule."""

import numpy as np

from nmfcore.factorize.compiling import compiled
from nmfcore.factorize.factor import Factor, merge
from nmfcore.factorize.lanes import any_above, distance, dot, items, splat, vectors
from nmfcore.factorize.layout import Layout, Side
from nmfcore.factorize.sweep import new_workspace, sweep


@compiled
def descend(
    W: Factor, H: Factor, A: Layout, max_iter: int, tol: float, stop: np.ndarray
) -> tuple[int, float]:
    """Fit two new factors in place. Return the iterations taken and ‖A‖² - ‖A - WH‖²."""
    m, n = len(A.terms.order), len(A.sentences.order)
    work = new_workspace(len(W.rows))
    sweep(H, n, W.gram, work)  # against W's gram of zeros, this moves nothing and gives H's gram
    iterations, first = 0, 0.0
    while iterations < max_iter and not stop[0]:
        multiply(A.sentences, H, n, W.targets)
        violation = sweep(W, m, H.gram, work)
        m = merge(W, m)
        multiply(A.terms, W, m, H.targets)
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
    """Set the other factor's targets to A Y. Each non-zero vector of Y adds its share."""
    starts, links, values = items(side.starts, 0), items(side.links, 0), items(side.values, 0)
    weights, patterns = items(Y.weights, 0), items(Y.patterns, 0)
    busy = np.empty(height, np.int64)
    for panel in range(len(targets)):
        rows, sums = vectors(Y.rows, panel), vectors(targets, panel)
        for pattern in range(targets.shape[1]):
            sums[pattern] = splat(0.0)
        count = 0
        for i in range(height):  # listed first, as a branch here could not be predicted
            items(busy, 0)[count] = i
            count += any_above(distance(rows[i], 0.0), 0.0)
        for at in range(count):
            i = busy[at]
            row = rows[i] * weights[i]
            for entry in range(starts[patterns[i]], starts[patterns[i] + 1]):
                sums[links[entry]] += row * values[entry]


@compiled
def _explained(W: Factor, H: Factor, height: int) -> float:
    total = splat(0.0)
    for panel in range(len(H.rows)):
        for i in range(height):
            target = vectors(H.targets, panel)[H.patterns[i]]
            total += vectors(H.rows, panel)[i] * target * (2 * items(H.weights, 0)[i])
        for k in range(H.gram.shape[1]):
            total -= vectors(W.gram, panel)[k] * vectors(H.gram, panel)[k]
    return dot(total, 1.0)
