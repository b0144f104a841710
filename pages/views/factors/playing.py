"""W and H, played through the models, with the selected model's topics listed below."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nmfcore.analysis import Analysis, Model
from nmfcore.diagnose.topics import claims, description
from nmfcore.diagnose.topics.excerpt import MOST_TERMS, excerpt
from nmfcore.diagnose.topics.matching import NO_TOPIC, TWIN, align
from nmfcore.diagnose.topics.tables import excerpt_table, topic_table
from nmfcore.figures.factors import excerpt_heatmaps
from pages.kit import address, factor_player, selected, session, show
from pages.views.factors.window import selected_place, topic_window, with_selected_sentence

ALIGNED = (
    "Each column is one topic. Every model's topics stand under their partners in model 1, and "
    f"keep their own numbers. Two topics match if their columns of W have a cosine of {TWIN} or "
    "more. H is turned on its side, so that its sentences can be read."
)
ALONE = "Each column is one topic. Choose a base model to play through the ensemble."
NO_H = " Stacking's H ranges over the base models' topics, not over sentences, so it is not drawn."


def _sought_term(analysis: Analysis) -> tuple[str, int | None]:
    typed = address.get("sought_term") or ""
    # A new search goes to its term's page of topics.
    bound = address.control(
        "sought_term", typed, lambda new: {"sought_term": new or None, "topic_window": None}
    )
    st.text_input("Find a term", width=170, **bound)
    return typed, description.find_term(analysis, typed)


def _term_place(
    analysis: Analysis, models: tuple[Model, ...], model: Model, term: int
) -> int | None:
    topic = description.strongest_topic(analysis, model, term)
    return align(analysis, models).place_of(models.index(model), topic.index) if topic else None


def _topic_list(analysis: Analysis, model: Model, indices: list[int]) -> None:
    topics = description.topics_by_index(analysis, model)
    shown = [index for index in indices if index != NO_TOPIC]
    table = topic_table(analysis, (topics[index] for index in shown))
    show.figures(table, selects={"topic": shown})


def _controls(
    analysis: Analysis, models: tuple[Model, ...], model: Model, above: DeltaGenerator
) -> dict[str, Any]:
    """The widgets under the picture and the one `above` it. Returns the keywords of `excerpt`."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        selected.model_picker(analysis, "Selected model", width=170)
        typed, term = _sought_term(analysis)
        is_long = address.toggle("More terms", "more_terms")
    with st.container():
        if term is not None:
            show.claim(claims.term_weight(analysis, model, term))
        elif typed.strip():
            show.problem(f"No term begins with “{typed}”. Stop words and numbers are not terms.")
    if term is None:
        place = selected_place(analysis, models)
    else:
        place = _term_place(analysis, models, model, term)
    with above:
        window = topic_window(analysis, models, place)
    terms = {"term": term, "terms": MOST_TERMS if is_long else None}
    return with_selected_sentence(analysis, models, {**window, **terms})


def playing(analysis: Analysis) -> None:
    model = session.selection().any_model or 0
    is_base = isinstance(model, int)
    models = tuple(range(analysis.size)) if is_base else (model,)
    opening = (
        claims.pattern_and_scale(analysis) if is_base else claims.model_topics(analysis, model)
    )
    show.claim(opening, lead=True)
    main, side = show.beside()
    with main:
        above = st.container()
        picture = st.container()
        window = _controls(analysis, models, model, above)
        part = excerpt(analysis, models, **window)
        at = models.index(model)
        with picture:
            factor_player.draw(analysis, models, **window)
            show.chart_downloads(
                lambda: excerpt_heatmaps(analysis, part, at),
                "W and H of the selected model",
                lambda: excerpt_table(analysis, part, [at]),
            )
        show.aside(ALIGNED if is_base else ALONE + ("" if part.sentences else NO_H))
        show.heading(f"The topics of {description.model_name(model)}")
        if is_base:
            show.claim(claims.model_topics(analysis, model))
        _topic_list(analysis, model, part.aligned.topics[at].tolist())
    with side, show.refusals():
        selected.panel(analysis, "topic", "sentence", "model", model=0)
