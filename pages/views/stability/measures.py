"""The field's measures of stability, for experts."""

import math

from nmfcore.analysis import Analysis
from nmfcore.diagnose.stability import agreement, claims
from nmfcore.diagnose.stability.scale import SIDES
from nmfcore.figures.scale import error_quality_chart
from nmfcore.figures.stability import CONSENSUS_WINDOW, consensus_heatmap
from pages.kit import selected, show


def _written(value: float) -> str:
    return "–" if math.isnan(value) else f"{value:.3f}".removesuffix(".000")


def _table(analysis: Analysis) -> None:
    table = agreement.stability_table(analysis)
    for side in SIDES.values():
        table[side] = table[side].map(_written)
    show.figures(table)
    show.aside(
        "“Models” says how many were read: all, or an even sample. A sentence's strongest topic "
        "is always found after rescaling. A dash is undefined."
    )


def _consensus(analysis: Analysis) -> None:
    show.heading("Which sentences share a topic?")
    show.claim(claims.consensus(analysis))
    total = len(analysis.document.sentences)
    first = show.window("Places in the tree", total, CONSENSUS_WINDOW, "consensus_window")
    show.chart(consensus_heatmap(analysis, first), "Consensus matrix")
    show.aside(
        "The sentences are in the order of an average-linkage tree. A solid block is a group that "
        "every model finds, and a pale one comes and goes. Fewer topics give larger groups."
    )


def _better_fit(analysis: Analysis) -> None:
    show.heading("Does a better fit write a better summary?")
    show.claim(claims.better_fit(analysis))
    show.chart(error_quality_chart(analysis), "Error against quality")


def measures(analysis: Analysis) -> None:
    show.claim(claims.measured(analysis), lead=True)
    if analysis.size == 1:
        return
    _table(analysis)
    main, side = show.beside()
    with main:
        for draw in (_consensus, _better_fit):
            with show.refusals():
                draw(analysis)
    with side, show.refusals():
        selected.panel(analysis, "sentence", "model")
