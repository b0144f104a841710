"""The product of the sparse A and a factor."""

import numpy as np

from nmfcore.factorize.kernel.decorators import compiled, inlined
from nmfcore.factorize.kernel.factor import STRIP, Factor
from nmfcore.factorize.kernel.layout import Side
from nmfcore.factorize.kernel.vectors import advance, items, new_rows, panels, zero_row


@compiled
def multiply(side: Side, Y: Factor, height: int, targets: np.ndarray, penalty: float) -> None:
    """Set the side's targets to A Y - penalty, a strip at a time so that Y's part stays cached."""
    for first in range(0, len(Y.gram), STRIP):
        width = len(Y.gram) - first
        # The same code four times: with a width that it knows, LLVM drops every test of it.
        if width == 1:
            _multiply_strip(side, Y, height, targets, penalty, first, np.int64(1))
        elif width == 2:
            _multiply_strip(side, Y, height, targets, penalty, first, np.int64(2))
        elif width == 3:
            _multiply_strip(side, Y, height, targets, penalty, first, np.int64(3))
        else:
            _multiply_strip(side, Y, height, targets, penalty, first, np.int64(STRIP))


@inlined
def _multiply_strip(
    side: Side, Y: Factor, height: int, targets: np.ndarray, penalty: float, first: int, width: int
) -> None:
    """The product for `width` panels, from the `first`."""
    _pool(Y, height, first, width)
    starts = items(side.starts, 0)
    links = items(side.links, 0)
    values = items(side.values, 0)
    sums = new_rows()
    for pattern in range(len(targets) - 1):
        for j in range(STRIP):
            sums[j] = zero_row()
        for entry in range(starts[pattern], starts[pattern + 1]):
            pooled = advance(panels(Y.pooled, 0), links[entry] * width)
            for j in range(STRIP):
                if j < width:
                    sums[j] += pooled[j] * values[entry]
        for j in range(STRIP):
            if j < width:
                advance(panels(targets, pattern), first)[j] = sums[j] - penalty


@inlined
def _pool(Y: Factor, height: int, first: int, width: int) -> None:
    """Sum the weighted rows of each pattern. They are neighbours."""
    weights = items(Y.weights, 0)
    patterns = items(Y.patterns, 0)
    sums = new_rows()
    for j in range(STRIP):
        sums[j] = zero_row()
    previous = -1
    for i in range(height):
        row = advance(panels(Y.rows, i), first)
        carried = np.float64(patterns[i] == previous)  # a branch here would be mispredicted
        previous = patterns[i]
        for j in range(STRIP):
            if j < width:
                sums[j] = sums[j] * carried + row[j] * weights[i]
                advance(panels(Y.pooled, 0), previous * width)[j] = sums[j]
