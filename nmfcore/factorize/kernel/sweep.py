"""Half an iteration of coordinate descent: update a factor X, given the other factor Y.

Rows of X don't depend on each other, so a *block* of them is updated at once, one to a lane. Each
tile of a block waits for the one before it. So the blocks of a *group* take turns, and the
processor works on one while another waits.
"""

from typing import NamedTuple

import numpy as np

from nmfcore.factorize.kernel.decorators import allocating, compiled, inlined
from nmfcore.factorize.kernel.factor import Factor
from nmfcore.factorize.kernel.operations import at_least, dot, transpose
from nmfcore.factorize.kernel.tile import (
    add_other_panels,
    add_own_panel,
    add_to_gram,
    any_positive,
    enqueue,
    projected_gradients,
)
from nmfcore.factorize.kernel.vectors import (
    BLOCK,
    PANEL,
    advance,
    aligned_zeros,
    columns,
    items,
    new_columns,
    new_rows,
    panels,
    prefetch,
    zero_row,
)

TINY = 1e-300  # a topic of less squared length has no usable reciprocal
CACHED = 2**14  # a factor of more cells is worth fetching ahead
GROUP = 32 if BLOCK == 4 else 16  # rows


class Workspace(NamedTuple):
    """The last three have a line for each *slot*, which is a block's place in its group."""

    coupling: np.ndarray  # like a gram: what a unit of topic k adds to the best value of topic t
    curvature: np.ndarray  # 2 × topics: the diagonal of YᵀY, and its reciprocal
    blocks: np.ndarray  # the block, topic by topic
    queues: np.ndarray  # its topics that are not all zero: before their update, then after it
    bounds: np.ndarray  # where each panel's topics start in the queue: before, then after


@allocating
def new_workspace(panel_count: int) -> Workspace:
    topics = panel_count * PANEL
    slots = GROUP // BLOCK
    return Workspace(
        aligned_zeros((panel_count, topics * PANEL)),
        aligned_zeros((2, topics)),
        aligned_zeros((slots, topics * BLOCK)),
        np.empty((slots, 2 * topics), np.uint32),
        np.empty((slots, 2 * panel_count + 1), np.int64),
    )


@compiled
def sweep(X: Factor, height: int, other_gram: np.ndarray, work: Workspace, enough: float) -> float:
    """Minimize over each coordinate in turn, renew XᵀX, and sum the projected gradients.

    The sum only decides when to stop, so it is left unfinished once it is over `enough`.
    """
    _couple(other_gram, work)
    for k in range(X.gram.size // PANEL):
        panels(X.gram, 0)[k] = zero_row()
    violation = 0.0
    for start in range(0, height, GROUP):
        slots = (min(GROUP, height - start) + BLOCK - 1) // BLOCK
        for slot in range(slots):
            _load_block(X, start + slot * BLOCK, work, slot)
        for panel in range(len(X.gram)):
            for slot in range(slots):
                measuring = violation <= enough
                violation += _update_tile(X, start + slot * BLOCK, panel, work, slot, measuring)
        for panel in range(len(X.gram)):
            for slot in range(slots):
                _add_tile_to_gram(X, start + slot * BLOCK, panel, work, slot)
    _mirror(X.gram)
    return violation


@inlined
def _load_block(X: Factor, top: int, work: Workspace, slot: int) -> None:
    """Copy the block that starts at row `top` to a slot, and queue its topics."""
    bounds = items(work.bounds, slot)
    rows = new_rows()
    bounds[0] = tail = np.int64(0)
    for panel in range(len(X.gram)):
        for i in range(BLOCK):
            rows[i] = panels(X.rows, top + i)[panel]
        if X.rows.size > CACHED:
            _fetch_ahead(X, top, panel)
        transpose(rows, advance(columns(work.blocks, slot), panel * PANEL))
        bounds[panel + 1] = tail = enqueue(rows, panel, items(work.queues, slot), tail)


@inlined
def _fetch_ahead(X: Factor, top: int, panel: int) -> None:
    """The targets will be read panel by panel, in an order that the processor cannot foresee."""
    for i in range(BLOCK):
        prefetch(panels(X.targets, items(X.patterns, top)[i]), panel)


@inlined
def _update_tile(
    X: Factor, top: int, panel: int, work: Workspace, slot: int, measuring: bool
) -> float:
    """Update a tile in its slot and in X. If `measuring`, return its part of the violation."""
    block = columns(work.blocks, slot)
    queue = items(work.queues, slot)
    old_bounds = advance(items(work.bounds, slot), panel)
    new_bounds = advance(old_bounds, len(X.gram))
    coupling = items(work.coupling, panel)
    rows = new_rows()
    tile = new_columns()
    for i in range(BLOCK):
        target = panels(X.targets, items(X.patterns, top)[i])[panel]
        rows[i] = target * panels(work.curvature, 1)[panel]
    transpose(rows, tile)
    tail = new_bounds[0]
    add_other_panels(tile, block, coupling, queue, old_bounds[1], tail)
    if old_bounds[0] == old_bounds[1] and not any_positive(tile):
        new_bounds[1] = tail  # it was all zero, and stays so
        return 0.0

    first = panel * PANEL
    values = advance(block, first)
    add_own_panel(tile, values, advance(coupling, first * PANEL))
    violation = 0.0
    if measuring:
        gradients = projected_gradients(tile, values, advance(items(work.curvature, 0), first))
        violation = dot(gradients, columns(X.weights, 0)[top // BLOCK])
    for j in range(PANEL):
        values[j] = tile[j] = at_least(tile[j], 0.0)
    transpose(tile, rows)
    new_bounds[1] = enqueue(rows, panel, queue, tail)
    for i in range(BLOCK):
        panels(X.rows, top + i)[panel] = rows[i]
    return violation


@inlined
def _add_tile_to_gram(X: Factor, top: int, panel: int, work: Workspace, slot: int) -> None:
    """A tile meets only the topics up to its own. `_mirror` fills in the rest."""
    bounds = advance(items(work.bounds, slot), len(X.gram))
    if bounds[panel] == bounds[panel + 1]:
        return
    rows = new_rows()
    for i in range(BLOCK):
        rows[i] = panels(X.rows, top + i)[panel] * advance(items(X.weights, 0), top)[i]
    cells = items(work.blocks, slot)
    queue = items(work.queues, slot)
    add_to_gram(panels(X.gram, panel), rows, cells, queue, bounds[0], bounds[panel + 1])


@compiled
def _couple(gram: np.ndarray, work: Workspace) -> None:
    """Divide YᵀY by its diagonal, so that a coordinate's best value is a plain sum."""
    diagonal = items(work.curvature, 0)
    inverse = items(work.curvature, 1)
    topics = len(gram) * PANEL
    for t in range(topics):
        diagonal[t] = items(gram, t // PANEL)[t * PANEL + t % PANEL]
        inverse[t] = 0.0 if diagonal[t] < TINY else 1 / diagonal[t]
    for panel in range(len(gram)):
        scale = 0.0 - panels(work.curvature, 1)[panel]
        for k in range(topics):
            panels(work.coupling, panel)[k] = panels(gram, panel)[k] * scale
    for t in range(topics):
        # A topic's old value counts only if Y has lost the topic. Then it stays as it is.
        items(work.coupling, t // PANEL)[t * PANEL + t % PANEL] = inverse[t] == 0


@compiled
def _mirror(gram: np.ndarray) -> None:
    square = new_rows()
    for panel in range(len(gram)):
        for earlier in range(panel):
            for j in range(PANEL):
                square[j] = panels(gram, panel)[earlier * PANEL + j]
            transpose(square, advance(panels(gram, earlier), panel * PANEL))
