"""The two tabs of Ranks."""

from pathlib import Path

import plotly.graph_objects as go
import streamlit as st

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.ensemble import rank_claims, tables
from nmfcore.diagnose.ensemble.ranks import (
    distinct_summaries,
    most_contested,
    sentence_orders,
    widest_movers,
)
from nmfcore.diagnose.evidence import MOST_NAMED
from nmfcore.figures import ranks
from nmfcore.metrics import MEASURES
from pages.kit import methods, rows, selected, session, show
from pages.views.ranks import lineup

_path = remembered(ranks.sentence_path)
_counts = remembered(ranks.summary_counts)
_distinct = remembered(tables.distinct_table)


@remembered
def _heatmap(analysis: Analysis, shown: tuple[int, ...]) -> go.Figure:
    return ranks.heatmap_of(analysis, list(shown))


def _window(analysis: Analysis) -> tuple[str, slice, tuple[int, ...]]:
    """The order of the sentences, which both tabs share, and the part of it that is drawn."""
    sort = lineup.chosen_sort(analysis)
    order = lineup.order_of(analysis, sort)
    window = rows.page(lineup.WINDOW, order, ranks.ROWS, session.selection().sentence)
    return sort, window, order[window]


def headline(analysis: Analysis) -> None:
    rows.styles(Path(__file__))
    movers = widest_movers(analysis)[:MOST_NAMED]
    chips = "".join(show.sentence_chip(analysis.document, index) for index in movers)
    claim = show.claim_html(rank_claims.movement(analysis), lead=True)
    st.html(f'{claim}<div class="movers">{chips}</div>')


def by_sentence(analysis: Analysis) -> None:
    main, side = show.beside()
    with main:
        sort, window, shown = _window(analysis)
        marks = lineup.model_marks(analysis, shown, session.selection().model)
        rows.draw(
            "Sentence ranks", lineup.picture(analysis, sort, window.start, window.stop), marks
        )
        show.chart_downloads(
            lambda: ranks.spread_of(analysis, list(shown)),
            "Sentence ranks",
            lambda: tables.sentence_table(analysis).iloc[list(lineup.order_of(analysis, sort))],
        )
        show.claim(rank_claims.boundary(analysis))
    with side:
        mover = sentence_orders(analysis)["range"][0]
        selected.panel(analysis, "sentence", "model", sentence=mover)


def by_model(analysis: Analysis) -> None:
    analysis = methods.judged(analysis, ["best-base"])
    sentence = session.selection().sentence
    if sentence is None:
        sentence = most_contested(analysis)
    main, side = show.beside()
    with main:
        show.claim(rank_claims.sentence_ranks(analysis, sentence))
        path = _path(analysis, sentence)
        show.chart(path, "One sentence's ranks", lambda: tables.path_table(analysis, sentence))
        show.heading("Every sentence's rank in every model")
        *_, shown = _window(analysis)
        show.chart(_heatmap(analysis, shown), "Ranks by model")
        _summaries(analysis)
    with side:
        selected.panel(analysis, "sentence", "model", sentence=sentence)


def _summaries(analysis: Analysis) -> None:
    show.heading("The different summaries")
    show.claim(rank_claims.repetition(analysis))
    show.chart(_counts(analysis), "Distinct summaries", lambda: _distinct(analysis))
    found = distinct_summaries(analysis)
    models = [summary.models[0] for summary in found]
    window = rows.page("summaries_window", models, 10, None)
    chips = [rows.chips(analysis.document, summary.indices) for summary in found[window]]
    show.figures(_distinct(analysis)[window], {"model": models[window]}, {"Sentences": chips})
    if analysis.document.references:
        show.aside(
            f"ROUGE is {MEASURES[analysis.settings.measure]}. A row selects its first model."
        )
