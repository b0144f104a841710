"""A factor while it is being fitted: laying it out, merging its rows, and reading it back."""

from typing import NamedTuple

import numpy as np

from nmfcore.factorize.compiling import compiled
from nmfcore.factorize.lanes import LANES, aligned_zeros, any_above, distance, items, splat, vectors
from nmfcore.factorize.layout import Side

# Rows this close, relatively, have met. Their mean takes their place, which changes the other
# factor only by the square of the gap.
MET = 1e-8


class Factor(NamedTuple):
    """X, which is W or H transposed; Y is the other. Topics come in *panels* of eight.

    Padding rows and topics hold zeros. Padding rows have a last pattern, whose target is zero.
    """

    rows: np.ndarray  # panels × rows × 8, in the side's order
    weights: np.ndarray  # 1 × blocks × 8: how many of A's rows each row stands for
    patterns: np.ndarray  # each row's pattern
    targets: np.ndarray  # panels × patterns × 8: A Y
    gram: np.ndarray  # panels × topics × 8: XᵀX


@compiled
def new_factor(side: Side, topics: int) -> Factor:
    height, padding = len(side.order), len(side.starts) - 1
    panels, blocks = -(-topics // LANES), -(-height // LANES)
    weights, patterns = aligned_zeros(np.int64(1), blocks), np.empty(blocks * LANES, np.int64)
    for i in range(blocks * LANES):
        items(weights, 0)[i] = i < height
        patterns[i] = side.patterns[i] if i < height else padding
    return Factor(
        aligned_zeros(panels, blocks * LANES),
        weights,
        patterns,
        aligned_zeros(panels, padding + 1),
        aligned_zeros(panels, panels * LANES),
    )


@compiled
def fill(
    X: Factor, side: Side, start: np.ndarray, topics: int, steps: tuple[int, int], scale: float
) -> None:
    """Set a new factor to `scale` times a flat matrix, whose rows and topics lie `steps` apart."""
    for first in range(0, topics, LANES):
        cells = items(X.rows, first // LANES)
        for i in range(len(side.order)):
            given = items(start, side.order[i] * steps[0] + first * steps[1])
            for j in range(LANES):
                if first + j < topics:
                    cells[i * LANES + j] = scale * given[j * steps[1]]


@compiled
def merge(X: Factor, height: int) -> int:
    """Join neighbours that have one pattern and have met, and return the rows that remain."""
    weights, patterns = items(X.weights, 0), items(X.patterns, 0)
    padding = X.targets.shape[1] - 1
    if height == padding:
        return height
    last = 0
    for i in range(1, height):
        if patterns[i] == patterns[last] and _have_met(X.rows, last, i):
            weights[last] += weights[i]
            for panel in range(len(X.rows)):
                rows = vectors(X.rows, panel)
                rows[last] += (rows[i] - rows[last]) * (weights[i] / weights[last])
        else:
            last += 1
            weights[last], patterns[last] = weights[i], patterns[i]
            for panel in range(len(X.rows) if last < i else 0):
                vectors(X.rows, panel)[last] = vectors(X.rows, panel)[i]
    for i in range(last + 1, height):
        weights[i], patterns[i] = 0.0, padding
        for panel in range(len(X.rows)):
            vectors(X.rows, panel)[i] = splat(0.0)
    return last + 1


@compiled
def _have_met(rows: np.ndarray, a: int, b: int) -> bool:
    apart = False
    for panel in range(len(rows)):
        row = vectors(rows, panel)
        apart |= any_above(distance(row[a], row[b]), row[a] * MET)
    return not apart


@compiled
def packed(X: Factor, side: Side, topics: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The non-zeros topic by topic, unmerged and in A's order: their counts, rows and values."""
    places, size = _places(X, side)
    counts = np.empty(topics, np.int64)
    rows, values = np.empty(size + 1, np.int32), np.empty(size + 1)
    size = 0
    for topic in range(topics):
        before, cells = size, items(X.rows, topic // LANES)
        for i in range(len(places)):
            value = cells[places[i] + topic % LANES]
            items(rows, 0)[size], items(values, 0)[size] = i, value
            size += value != 0
        counts[topic] = size - before
    return counts, rows[:size], values[:size]


@compiled
def _places(X: Factor, side: Side) -> tuple[np.ndarray, int]:
    """Where each of A's rows now lies in a panel, and how many non-zeros they hold in all."""
    places = np.empty(len(side.order), np.int64)
    done = size = row = 0
    while done < len(places):
        copies = int(items(X.weights, 0)[row])
        for i in range(done, done + copies):
            places[side.order[i]] = row * LANES
        for panel in range(len(X.rows)):
            for j in range(LANES):
                size += copies * (items(X.rows, panel)[row * LANES + j] != 0)
        done, row = done + copies, row + 1
    return places, size
