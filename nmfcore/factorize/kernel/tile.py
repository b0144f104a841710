"""The arithmetic on one tile: a block of rows by a panel of topics.

`tile[j]` holds topic j of every row. It starts as the topic's target over its curvature, and
gains what every other topic adds, until it is the topic's best value. That may be negative.
"""

import numpy as np

from nmfcore.factorize.kernel.decorators import inlined
from nmfcore.factorize.kernel.operations import (
    any_above,
    at_least,
    distance,
    list_positive,
    zero_unless,
)
from nmfcore.factorize.kernel.vectors import BLOCK, PANEL, Pointer, Vector, advance, zero_column


@inlined
def enqueue(rows: Pointer, panel: int, queue: Pointer, tail: int) -> int:
    """Queue a tile's topics that are not zero in every row, and return the queue's new tail."""
    total = rows[0]
    for i in range(1, BLOCK):
        total += rows[i]
    return tail + list_positive(total, panel * PANEL, advance(queue, tail))


@inlined
def add_other_panels(
    tile: Pointer, block: Pointer, coupling: Pointer, queue: Pointer, head: int, tail: int
) -> None:
    while head < tail:
        k = np.int64(queue[head])
        for j in range(PANEL):
            tile[j] += block[k] * advance(coupling, k * PANEL)[j]
        head += 1


@inlined
def any_positive(tile: Pointer) -> bool:
    largest = tile[0]
    for j in range(1, PANEL):
        largest = at_least(largest, tile[j])
    return any_above(largest, 0.0)


@inlined
def add_own_panel(tile: Pointer, old: Pointer, coupling: Pointer) -> None:
    """Topics are updated in turn: each sees the later ones as they were, the earlier ones anew."""
    for k in range(PANEL):
        for j in range(PANEL):
            if j <= k:
                tile[j] += old[k] * coupling[k * PANEL + j]
    # Written out, as LLVM would not unroll this loop, and would then keep the tile in memory.
    _add_to_later_topics(tile, coupling, 0)
    _add_to_later_topics(tile, coupling, 1)
    _add_to_later_topics(tile, coupling, 2)
    _add_to_later_topics(tile, coupling, 3)
    _add_to_later_topics(tile, coupling, 4)
    _add_to_later_topics(tile, coupling, 5)
    _add_to_later_topics(tile, coupling, 6)


@inlined
def _add_to_later_topics(tile: Pointer, coupling: Pointer, k: int) -> None:
    new = at_least(tile[k], 0.0)
    for j in range(PANEL):
        if j > k:
            tile[j] += new * coupling[k * PANEL + j]


@inlined
def projected_gradients(tile: Pointer, old: Pointer, curvature: Pointer) -> Vector:
    """Their summed sizes, for each row. A value that was zero and stays zero has none."""
    total = zero_column()
    for j in range(PANEL):
        old_and_new = old[j] + at_least(tile[j], 0.0)
        total += zero_unless(old_and_new, distance(tile[j], old[j])) * curvature[j]
    return total


@inlined
def add_to_gram(
    gram: Pointer, rows: Pointer, cells: Pointer, queue: Pointer, head: int, tail: int
) -> None:
    """Add the products of a tile's rows with the queued topics of their block."""
    while head < tail:
        k = np.int64(queue[head])
        total = gram[k]
        for i in range(BLOCK):
            total += rows[i] * advance(cells, k * BLOCK)[i]
        gram[k] = total
        head += 1
