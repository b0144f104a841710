"""Half an iteration of coordinate descent: update a factor X, given the other factor Y.

Rows of X don't depend on each other, so a *block* of eight is updated at once, one to a lane. A
block's part of one panel is a *tile*, which stays in registers while it is solved.
"""

from typing import Any, NamedTuple

import numpy as np

from nmfcore.factorize.compiling import compiled, inlined
from nmfcore.factorize.factor import Factor
from nmfcore.factorize.lanes import (
    LANES,
    aligned_zeros,
    any_above,
    at_least,
    distance,
    dot,
    items,
    new_tile,
    prefetch,
    splat,
    transpose,
    vectors,
    zero_unless,
)

TINY = 1e-300  # a topic of less squared length has no usable reciprocal
Pointer = Any


class Workspace(NamedTuple):
    coupling: np.ndarray  # like a gram: what a unit of topic k adds to the best value of topic t
    curvature: np.ndarray  # 2 × panels × 8: the diagonal of YᵀY, and its reciprocal
    block: np.ndarray  # 1 × topics × 8: the block in hand, a vector for each topic
    queue: np.ndarray  # its topics that are not all zero: before their update, then after it
    heads: np.ndarray  # where each panel's topics end in the first part of the queue


@compiled
def new_workspace(panels: int) -> Workspace:
    return Workspace(
        aligned_zeros(panels, panels * LANES),
        aligned_zeros(np.int64(2), panels),
        aligned_zeros(np.int64(1), panels * LANES),
        np.empty(2 * panels * LANES + 1, np.int64),
        np.empty(panels, np.int64),
    )


@compiled
def sweep(X: Factor, height: int, other_gram: np.ndarray, work: Workspace) -> float:
    """Minimize over each coordinate in turn, renew XᵀX, and sum the projected gradients."""
    _couple(other_gram, work)
    panels = len(X.rows)
    block, queue, heads = vectors(work.block, 0), items(work.queue, 0), items(work.heads, 0)
    for k in range(panels * panels * LANES):
        vectors(X.gram, 0)[k] = splat(0.0)
    violation = 0.0
    for top in range(0, height, LANES):
        tail, patterns, tile = np.int64(0), items(X.patterns, top), new_tile()
        for panel in range(panels):
            transpose(vectors(X.rows, panel), top, block, panel * LANES)
            tail = heads[panel] = _enqueue(queue, tail, block, panel)
        renewed, gradients = tail, splat(0.0)
        for panel in range(panels):
            rows, targets = vectors(X.rows, panel), vectors(X.targets, panel)
            for i in range(LANES):
                tile[i] = targets[patterns[i]] * vectors(work.curvature, 1)[panel]
                prefetch(targets, patterns[LANES - 1] + 1 + i)
                prefetch(rows, top + LANES + i)
            transpose(tile, 0, tile, 0)
            coupling = items(work.coupling, panel)
            _add_other_panels(tile, block, coupling, queue, heads[panel], tail)
            gradients += _solve(tile, block, coupling, items(work.curvature, 0), panel)
            tail = _enqueue(queue, tail, block, panel)
            transpose(tile, 0, tile, 0)
            for i in range(LANES):
                rows[top + i] = tile[i]
                tile[i] = tile[i] * items(X.weights, 0)[top + i]
            _add_to_gram(vectors(X.gram, panel), tile, items(work.block, 0), queue, renewed, tail)
        violation += dot(gradients, vectors(X.weights, 0)[top // LANES])
    _mirror(X.gram)
    return violation


@compiled
def _couple(gram: np.ndarray, work: Workspace) -> None:
    """Divide YᵀY by its diagonal, so that a coordinate's best value is a plain sum."""
    diagonal, inverse = items(work.curvature, 0), items(work.curvature, 1)
    for panel in range(len(gram)):
        for j in range(LANES):
            t = panel * LANES + j
            diagonal[t] = items(gram, panel)[t * LANES + j]
            inverse[t] = 0.0 if diagonal[t] < TINY else 1 / diagonal[t]
    for panel in range(len(gram)):
        scale = 0.0 - vectors(work.curvature, 1)[panel]
        for k in range(gram.shape[1]):
            vectors(work.coupling, panel)[k] = vectors(gram, panel)[k] * scale
        for j in range(LANES):
            t = panel * LANES + j
            # A topic's old value counts only if Y has lost the topic. Then it stays as it is.
            items(work.coupling, panel)[t * LANES + j] = inverse[t] == 0


@inlined
def _enqueue(queue: Pointer, tail: int, block: Pointer, panel: int) -> int:
    for j in range(LANES):
        queue[tail] = panel * LANES + j
        tail += any_above(block[panel * LANES + j], 0.0)
    return tail


@inlined
def _add_other_panels(
    tile: Pointer, block: Pointer, coupling: Pointer, queue: Pointer, head: int, tail: int
) -> None:
    for at in range(head, tail):
        k = queue[at]
        for j in range(LANES):
            tile[j] += block[k] * coupling[k * LANES + j]


@inlined
def _solve(tile: Pointer, block: Pointer, coupling: Pointer, diagonal: Pointer, panel: int) -> Any:
    """Update a panel's topics in turn, in the tile and the block. Return projected gradients."""
    first, gradients = panel * LANES, splat(0.0)
    for k in range(LANES):
        for j in range(LANES):
            if j <= k:
                tile[j] += block[first + k] * coupling[(first + k) * LANES + j]
    for k in range(LANES):
        old, new = block[first + k], at_least(tile[k], 0.0)
        for j in range(LANES):
            if j > k:
                tile[j] += new * coupling[(first + k) * LANES + j]
        gradients += zero_unless(old + new, distance(tile[k], old)) * diagonal[first + k]
        tile[k] = block[first + k] = new
    return gradients


@inlined
def _add_to_gram(
    gram: Pointer, tile: Pointer, cells: Pointer, queue: Pointer, head: int, tail: int
) -> None:
    for at in range(head, tail):
        k = queue[at]
        total = gram[k]
        for i in range(LANES):
            total += tile[i] * cells[k * LANES + i]
        gram[k] = total


@compiled
def _mirror(gram: np.ndarray) -> None:
    """A panel met only the topics up to its own. The rest follows by symmetry."""
    for panel in range(len(gram)):
        for earlier in range(panel):
            transpose(vectors(gram, panel), earlier * LANES, vectors(gram, earlier), panel * LANES)
