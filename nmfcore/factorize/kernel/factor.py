"""A factor while it is being fitted: laying it out, merging its rows, and reading it back."""

from typing import NamedTuple

import numpy as np

from nmfcore.factorize.kernel.lanes import (
    LANES,
    Pointer,
    aligned_zeros,
    any_above,
    distance,
    items,
    splat,
    vectors,
)
from nmfcore.factorize.kernel.layout import Side
from nmfcore.support.compiling import allocating, compiled, inlined

# Rows this close, relatively, have met. Their mean takes their place, which changes the other
# factor only by the square of the gap.
MET = 1e-8
STRIP = 4 * LANES  # the topics that a sparse product takes in one pass over A


class Factor(NamedTuple):
    """X, which is W or H transposed; Y is the other. Topics come in *panels* of eight.

    Padding rows and topics hold zeros. Padding rows have a last pattern, whose target is zero.
    """

    rows: np.ndarray  # rows × topics, in the side's order
    weights: np.ndarray  # 1 × rows: how many of A's rows each row stands for
    patterns: np.ndarray  # each row's pattern
    targets: np.ndarray  # patterns × topics: A Y
    pooled: np.ndarray  # patterns × one strip: the sum of each pattern's rows
    gram: np.ndarray  # XᵀX, a line for each panel, holding a vector for each topic


@inlined
def padded(size: int, multiple: int) -> int:
    return -(-size // multiple) * multiple


@allocating
def new_factor(side: Side, topics: int) -> Factor:
    size, padding = len(side.order), len(side.starts) - 1
    height, width = padded(size, LANES), padded(topics, LANES)
    weights, patterns = aligned_zeros((1, height)), np.empty(height, np.int64)
    for i in range(height):
        items(weights, 0)[i] = i < size
        patterns[i] = side.patterns[i] if i < size else padding
    return Factor(
        aligned_zeros((height, width)),
        weights,
        patterns,
        aligned_zeros((padding + 1, padded(topics, STRIP))),
        aligned_zeros((padding, STRIP)),
        aligned_zeros((width // LANES, width * LANES)),
    )


@compiled
def fill(
    X: Factor, side: Side, start: np.ndarray, topics: int, steps: tuple[int, int], scale: float
) -> None:
    """Set a new factor to `scale` times a matrix whose rows and topics lie `steps` apart."""
    for i in range(len(side.order)):
        row, given = items(X.rows, i), items(start, side.order[i] * steps[0])
        for topic in range(topics):
            row[topic] = scale * given[topic * steps[1]]


@compiled
def merge(X: Factor, height: int) -> int:
    """Join neighbours that have one pattern and have met, and return the rows that remain."""
    weights, patterns = items(X.weights, 0), items(X.patterns, 0)
    panels, padding = len(X.gram), len(X.pooled)
    if height == padding:
        return height
    last = 0
    for i in range(1, height):
        kept, row = vectors(X.rows, last), vectors(X.rows, i)
        if patterns[i] == patterns[last] and _have_met(kept, row, panels):
            weights[last] += weights[i]
            for panel in range(panels):
                kept[panel] += (row[panel] - kept[panel]) * (weights[i] / weights[last])
            continue
        last += 1
        if last < i:
            weights[last], patterns[last] = weights[i], patterns[i]
            for panel in range(panels):
                vectors(X.rows, last)[panel] = row[panel]
    for i in range(last + 1, height):
        weights[i], patterns[i] = 0.0, padding
        for panel in range(panels):
            vectors(X.rows, i)[panel] = splat(0.0)
    return last + 1


@inlined
def _have_met(a: Pointer, b: Pointer, panels: int) -> bool:
    apart = 0
    for panel in range(panels):
        apart += any_above(distance(a[panel], b[panel]), a[panel] * MET)
    return apart == 0


@allocating
def packed(X: Factor, side: Side, topics: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The non-zeros topic by topic, unmerged and in A's order: their counts, rows and values."""
    places, counts = np.empty(len(side.order), np.int64), np.empty(topics, np.int64)
    room = _locate(X, side, items(places, 0)) + 1
    rows, values = np.empty(room, np.int32), np.empty(room)
    size = 0
    for topic in range(topics):
        before = size
        for i in range(len(places)):
            value = items(X.rows, places[i])[topic]
            items(rows, 0)[size], items(values, 0)[size] = i, value
            size += value != 0
        counts[topic] = size - before
    return counts, rows[:size], values[:size]


@compiled
def _locate(X: Factor, side: Side, places: Pointer) -> int:
    """Note which row now stands for each of A's, and count the non-zeros of them all."""
    done = size = row = 0
    while done < len(side.order):
        copies = int(items(X.weights, 0)[row])
        for i in range(done, done + copies):
            places[side.order[i]] = row
        for topic in range(X.rows.shape[1]):
            size += copies * (items(X.rows, row)[topic] != 0)
        done, row = done + copies, row + 1
    return size
