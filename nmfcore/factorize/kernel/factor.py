"""A factor while it is being fitted: laying it out, merging its rows, and reading it back."""

from typing import NamedTuple

import numpy as np

from nmfcore.factorize.kernel.decorators import allocating, compiled, inlined
from nmfcore.factorize.kernel.layout import Side
from nmfcore.factorize.kernel.operations import any_above, distance
from nmfcore.factorize.kernel.vectors import (
    BLOCK,
    PANEL,
    Pointer,
    aligned_zeros,
    items,
    panels,
    zero_row,
)

# Rows this close, relatively, have converged. Their mean takes their place, which changes the
# other factor only by the square of the gap.
MERGE_GAP = 1e-8
STRIP = 4  # the panels that a sparse product takes in one pass over A


class Factor(NamedTuple):
    """X, which is W or H transposed; Y is the other. Topics come in *panels* of eight.

    Padding rows and topics hold zeros. Padding rows have a last pattern, whose target is zero.
    """

    rows: np.ndarray  # rows × topics, in the side's order
    weights: np.ndarray  # 1 × rows: how many of A's rows each row stands for
    patterns: np.ndarray  # each row's pattern
    targets: np.ndarray  # patterns × topics: A Y, minus the penalty
    pooled: np.ndarray  # patterns × one strip: the sum of each pattern's rows
    gram: np.ndarray  # XᵀX, a line for each panel, holding a vector for each topic


@inlined
def _padded(size: int, multiple: int) -> int:
    return (size + multiple - 1) // multiple * multiple


@allocating
def new_factor(side: Side, topics: int) -> Factor:
    size = len(side.order)
    pattern_count = len(side.starts) - 1
    height = _padded(size, BLOCK)
    width = _padded(topics, PANEL)
    weights = aligned_zeros((1, height))
    patterns = np.empty(height, np.int64)
    for i in range(height):
        items(weights, 0)[i] = 1.0 if i < size else 0.0
        patterns[i] = side.patterns[i] if i < size else pattern_count
    return Factor(
        aligned_zeros((height, width)),
        weights,
        patterns,
        aligned_zeros((pattern_count + 1, width)),
        aligned_zeros((pattern_count, STRIP * PANEL)),
        aligned_zeros((width // PANEL, width * PANEL)),
    )


@compiled
def fill(
    X: Factor, side: Side, start: np.ndarray, topics: int, steps: tuple[int, int], scale: float
) -> None:
    """Set a new factor to `scale` times a matrix whose rows and topics lie `steps` apart."""
    row_step, topic_step = steps
    for i in range(len(side.order)):
        row = items(X.rows, i)
        given = items(start, side.order[i] * row_step)
        for topic in range(topics):
            row[topic] = scale * given[topic * topic_step]


@compiled
def merge(X: Factor, height: int) -> int:
    """Join neighbours that have one pattern and have converged, and return the rows that remain."""
    pattern_count = len(X.pooled)
    if height == pattern_count:
        return height
    weights = items(X.weights, 0)
    patterns = items(X.patterns, 0)
    panel_count = len(X.gram)
    last = 0
    for i in range(1, height):
        kept = panels(X.rows, last)
        row = panels(X.rows, i)
        if patterns[i] == patterns[last] and _are_close(kept, row, panel_count):
            weights[last] += weights[i]
            for panel in range(panel_count):
                kept[panel] += (row[panel] - kept[panel]) * (weights[i] / weights[last])
            continue
        last += 1
        if last < i:
            weights[last] = weights[i]
            patterns[last] = patterns[i]
            for panel in range(panel_count):
                panels(X.rows, last)[panel] = row[panel]
    for i in range(last + 1, height):
        weights[i] = 0.0
        patterns[i] = pattern_count
        for panel in range(panel_count):
            panels(X.rows, i)[panel] = zero_row()
    return last + 1


@inlined
def _are_close(a: Pointer, b: Pointer, panel_count: int) -> bool:
    apart = False
    for panel in range(panel_count):
        apart |= any_above(distance(a[panel], b[panel]), a[panel] * MERGE_GAP)
    return not apart


@allocating
def packed(X: Factor, side: Side, topics: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The non-zeros topic by topic, unmerged and in A's order: their counts, rows and values."""
    places = np.empty(len(side.order), np.int64)
    counts = np.empty(topics, np.int64)
    # Every value is written and only non-zeros are kept, which needs no branch but one spare place.
    room = _locate(X, side, items(places, 0)) + 1
    rows = np.empty(room, np.int32)
    values = np.empty(room)
    size = 0
    for topic in range(topics):
        before = size
        for i in range(len(places)):
            value = items(X.rows, places[i])[topic]
            items(rows, 0)[size] = i
            items(values, 0)[size] = value
            size += value != 0
        counts[topic] = size - before
    return counts, rows[:size], values[:size]


@compiled
def _locate(X: Factor, side: Side, places: Pointer) -> int:
    """Note which row now stands for each of A's, and count the non-zeros of them all."""
    located = non_zeros = row = 0
    while located < len(side.order):
        copies = int(items(X.weights, 0)[row])
        for i in range(located, located + copies):
            places[side.order[i]] = row
        for topic in range(X.rows.shape[1]):
            non_zeros += copies if items(X.rows, row)[topic] != 0 else 0
        located += copies
        row += 1
    return non_zeros
