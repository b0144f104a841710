"""scikit-learn's cyclic coordinate descent, from a start to its stopping rule."""

from typing import NamedTuple

import numpy as np

from nmfcore.factorize.kernel.decorators import compiled
from nmfcore.factorize.kernel.factor import Factor, merge
from nmfcore.factorize.kernel.layout import Layout
from nmfcore.factorize.kernel.operations import dot
from nmfcore.factorize.kernel.products import multiply
from nmfcore.factorize.kernel.sweep import Workspace, sweep
from nmfcore.factorize.kernel.vectors import items, panels, zero_row


class Options(NamedTuple):
    """What is minimized, and when to stop."""

    W_penalty: float  # the weight of the sum of W in the objective
    H_penalty: float
    max_iter: int
    tol: float
    stop: np.ndarray  # one integer, which another thread sets to end the fit


@compiled
def descend(
    W: Factor, H: Factor, A: Layout, work: Workspace, options: Options
) -> tuple[int, float]:
    """Fit two new factors in place. Return the iterations taken and ‖A‖² - ‖A - WH‖²."""
    W_height = len(A.terms.order)
    H_height = len(A.sentences.order)
    # Against W's gram of zeros, this moves nothing and gives H's gram.
    sweep(H, H_height, W.gram, work, 0.0)
    iterations = 0
    first = 0.0
    enough = np.inf  # a violation that surely goes on, whatever the rounding
    while iterations < options.max_iter and not options.stop[0]:
        multiply(A.terms, H, H_height, W.targets, options.W_penalty)
        violation = sweep(W, W_height, H.gram, work, enough)
        if options.W_penalty:
            violation += options.W_penalty * _stranded(W, W_height, work)
        W_height = merge(W, W_height)

        multiply(A.sentences, W, W_height, H.targets, options.H_penalty)
        violation += sweep(H, H_height, W.gram, work, enough - violation)
        if options.H_penalty:
            violation += options.H_penalty * _stranded(H, H_height, work)
        H_height = merge(H, H_height)

        iterations += 1
        if iterations == 1:
            first = violation
            enough = 1.001 * options.tol * first
        if first == 0 or violation / first <= options.tol:
            break
    return iterations, _explained(W, H, H_height, options.H_penalty)


@compiled
def _stranded(X: Factor, height: int, work: Workspace) -> float:
    """Count the positive values in topics that the other factor has lost.

    They never move, but the penalty is still their gradient.
    """
    count = 0.0
    for topic in range(X.rows.shape[1]):
        if items(work.curvature, 1)[topic] == 0:
            for i in range(height):
                if items(X.rows, i)[topic] > 0:
                    count += items(X.weights, 0)[i]
    return count


@compiled
def _explained(W: Factor, H: Factor, height: int, penalty: float) -> float:
    total = zero_row()
    for panel in range(len(H.gram)):
        for i in range(height):
            target = panels(H.targets, H.patterns[i])[panel] + penalty
            total += panels(H.rows, i)[panel] * target * (2 * items(H.weights, 0)[i])
        for k in range(H.rows.shape[1]):
            total -= panels(W.gram, panel)[k] * panels(H.gram, panel)[k]
    return dot(total, 1.0)
