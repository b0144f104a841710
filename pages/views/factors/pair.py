"""Two models in one picture, with their topics in pairs."""

import streamlit as st

from nmfcore.analysis import Analysis, Model
from nmfcore.diagnose.topics import claims
from nmfcore.diagnose.topics.description import model_label
from nmfcore.diagnose.topics.excerpt import excerpt
from nmfcore.diagnose.topics.matching import match_topics
from nmfcore.diagnose.topics.tables import excerpt_table, pair_table
from nmfcore.figures.factors import paired_heatmaps
from pages.kit import address, factor_player, selected, session, show
from pages.views.factors.window import selected_place, topic_window, with_selected_sentence

SPLIT = (
    "Each column is a pair of topics: the first model's on the left, and the second's on the "
    "right. The numbers are the first model's."
)


def _other(analysis: Analysis, first: Model) -> Model:
    models: list[Model] = [*range(analysis.size), *session.NAMED_MODELS]
    by_name = {str(each + 1) if isinstance(each, int) else each: each for each in models}
    labels = {name: model_label(model) for name, model in by_name.items()}
    usual = next(name for name, model in by_name.items() if model != first)
    return by_name[address.select("Second model", "other", labels, usual, width=170)]


def pair(analysis: Analysis) -> None:
    opening = st.container()
    main, side = show.beside()
    with main:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            first = selected.model_picker(analysis, "First model", width=170)
            models = (first, _other(analysis, first))
            window = topic_window(analysis, models, selected_place(analysis, models))
        window = with_selected_sentence(analysis, models, window)
        with opening:
            show.claim(claims.two_models(analysis, *models), lead=True)
        part = excerpt(analysis, models, **window)
        factor_player.draw(analysis, models, is_pair=True, **window)
        show.chart_downloads(
            lambda: paired_heatmaps(analysis, part),
            "Two models",
            lambda: excerpt_table(analysis, part, [0, 1]),
        )
        show.aside(SPLIT)
        show.heading("These pairs, the least alike first")
        start = window.get("first", 0)
        pairs = match_topics(analysis, *models)[start : start + part.aligned.places]
        ordered = sorted(pairs, key=lambda each: each.similarity)
        topics = [each.first.index if each.first else None for each in ordered]
        show.figures(pair_table(analysis, ordered), selects={"topic": topics})
    with side, show.refusals():
        selected.panel(analysis, "topic", "sentence", "model", model=0)
