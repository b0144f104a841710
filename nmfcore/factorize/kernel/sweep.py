"""Half an iteration of coordinate descent: update a factor X, given the other factor Y.

Rows of X don't depend on each other, so a *block* of eight is updated at once, one to a lane. A
block's part of one panel is a *tile*, which stays in registers while it is solved.
"""

from typing import Any, NamedTuple

import numpy as np

from nmfcore.factorize.kernel.factor import Factor
from nmfcore.factorize.kernel.lanes import (
    LANES,
    Pointer,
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
from nmfcore.support.compiling import allocating, compiled, inlined

TINY = 1e-300  # a topic of less squared length has no usable reciprocal
CACHED = 2**17  # a factor of more cells is worth fetching ahead


class Workspace(NamedTuple):
    coupling: np.ndarray  # like a gram: what a unit of topic k adds to the best value of topic t
    curvature: np.ndarray  # 2 × topics: the diagonal of YᵀY, and its reciprocal
    block: np.ndarray  # topics × 8: the block in hand
    queue: np.ndarray  # its topics that are not all zero: before their update, then after it
    heads: np.ndarray  # where each panel's topics end in the first part of the queue


@allocating
def new_workspace(panels: int) -> Workspace:
    topics = panels * LANES
    return Workspace(
        aligned_zeros((panels, topics * LANES)),
        aligned_zeros((2, topics)),
        aligned_zeros((topics, LANES)),
        np.empty(2 * topics + 1, np.int64),
        np.empty(panels, np.int64),
    )


@compiled
def sweep(X: Factor, height: int, other_gram: np.ndarray, work: Workspace) -> float:
    """Minimize over each coordinate in turn, renew XᵀX, and sum the projected gradients."""
    _couple(other_gram, work)
    for k in range(X.gram.size // LANES):
        vectors(X.gram, 0)[k] = splat(0.0)
    violation = 0.0
    for top in range(0, height, LANES):
        violation += _sweep_block(X, top, work)
    _mirror(X.gram)
    return violation


@inlined
def _sweep_block(X: Factor, top: int, work: Workspace) -> float:
    block, queue, heads = vectors(work.block, 0), items(work.queue, 0), items(work.heads, 0)
    patterns, weights = items(X.patterns, top), items(X.weights, 0)
    tail, tile = np.int64(0), new_tile()
    for panel in range(len(X.gram)):
        for i in range(LANES):
            tile[i] = vectors(X.rows, top + i)[panel]
        transpose(tile)
        tail = heads[panel] = _keep(tile, block, panel, queue, tail)
    renewed, gradients = tail, splat(0.0)
    for panel in range(len(X.gram)):
        _fetch_next_block(X, top, panel)
        for i in range(LANES):
            tile[i] = vectors(X.targets, patterns[i])[panel] * vectors(work.curvature, 1)[panel]
        transpose(tile)
        coupling = items(work.coupling, panel)
        _add_other_panels(tile, block, coupling, queue, heads[panel], tail)
        gradients += _solve(tile, block, coupling, items(work.curvature, 0), panel)
        tail = _keep(tile, block, panel, queue, tail)
        transpose(tile)
        for i in range(LANES):
            vectors(X.rows, top + i)[panel] = tile[i]
            tile[i] = tile[i] * weights[top + i]
        _add_to_gram(vectors(X.gram, panel), tile, items(work.block, 0), queue, renewed, tail)
    return dot(gradients, vectors(X.weights, 0)[top // LANES])


@compiled
def _couple(gram: np.ndarray, work: Workspace) -> None:
    """Divide YᵀY by its diagonal, so that a coordinate's best value is a plain sum."""
    diagonal, inverse = items(work.curvature, 0), items(work.curvature, 1)
    topics = len(work.block)
    for t in range(topics):
        diagonal[t] = items(gram, t // LANES)[t * LANES + t % LANES]
        inverse[t] = 0.0 if diagonal[t] < TINY else 1 / diagonal[t]
    for panel in range(len(gram)):
        scale = 0.0 - vectors(work.curvature, 1)[panel]
        for k in range(topics):
            vectors(work.coupling, panel)[k] = vectors(gram, panel)[k] * scale
    for t in range(topics):
        # A topic's old value counts only if Y has lost the topic. Then it stays as it is.
        items(work.coupling, t // LANES)[t * LANES + t % LANES] = inverse[t] == 0


@inlined
def _fetch_next_block(X: Factor, top: int, panel: int) -> None:
    """A block's rows lie together, and so do their targets. Fetch a tile's worth of each."""
    if X.rows.size > CACHED:
        following = items(X.patterns, top)[LANES - 1] + 1
        for i in range(LANES):
            prefetch(vectors(X.rows, top + LANES), panel * LANES + i)
            prefetch(vectors(X.targets, following), panel * LANES + i)


@inlined
def _keep(tile: Pointer, block: Pointer, panel: int, queue: Pointer, tail: int) -> int:
    """Copy a tile to the block, queue its topics that are not all zero, and return the new tail."""
    for j in range(LANES):
        block[panel * LANES + j] = tile[j]
        queue[tail] = panel * LANES + j
        tail += any_above(tile[j], 0.0)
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
    """Update a panel's topics in turn, and return the sizes of their projected gradients."""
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
        tile[k] = new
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
    tile = new_tile()
    for panel in range(len(gram)):
        for earlier in range(panel):
            for j in range(LANES):
                tile[j] = vectors(gram, panel)[earlier * LANES + j]
            transpose(tile)
            for j in range(LANES):
                vectors(gram, earlier)[panel * LANES + j] = tile[j]
