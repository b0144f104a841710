"""What did a model find, and did another find the same?"""

import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.diagnose.ensemble import tables
from nmfcore.diagnose.topics import description as topics
from nmfcore.diagnose.topics.description import Model
from nmfcore.figures import factors, style
from nmfcore.support.wording import counted
from pages.kit import session, show

SPECIAL = {"baseline": "NMF-TR baseline", "stacking": "Stacking"}


def pick_model(analysis: Analysis, label: str, key: str, index: int = 0) -> Model:
    models: list[Model] = [*SPECIAL, *range(analysis.size)]
    return st.selectbox(
        label,
        models,
        len(SPECIAL) + index if index < analysis.size else 0,
        lambda model: SPECIAL[model] if isinstance(model, str) else f"Model {model + 1}",
        key=key,
        bind="query-params",
        width=180,
        label_visibility="collapsed",
    )


def describe(analysis: Analysis, model: Model) -> str:
    found = topics.describe_topics(analysis, model)
    heaviest = max(found, key=lambda topic: topic.share)
    return (
        f"In {topics.model_name(model)}, {sum(topic.is_sentence for topic in found)} of "
        f"{counted(len(found), 'topic')} are a single sentence. The heaviest "
        f"({heaviest.label}) holds {heaviest.share:.0%} of W."
        + " Topics are rescaled."
        * analysis.settings.rescale
    )


def one_model(analysis: Analysis) -> None:
    headline = st.empty()
    with st.container(horizontal=True, vertical_alignment="center"):
        model = pick_model(analysis, "Model", "model")
        query = st.text_input(
            "Find a term", placeholder="Find a term", width=200, label_visibility="collapsed"
        )
        terms = factors.MOST_TERMS if st.toggle("Show light terms too") else factors.TERMS
    with headline:
        show.lead(describe(analysis, model))
    found, term = topics.describe_topics(analysis, model), topics.find_term(analysis, query)
    if term is None:
        if query.strip():
            show.problem(f"No term begins with “{query}”. Stop words and numbers are not terms.")
        first = show.window("Topics", len(found), factors.TOPIC_WINDOW, "topic_window")
    else:
        home = topics.strongest_topic(analysis, model, term)
        name = analysis.matrix.terms[term]
        show.aside(f"“{name}” weighs most in topic {home.index + 1} ({home.label}).")
        first = max(0, min(found.index(home), len(found) - factors.TOPIC_WINDOW))
    show.chart(factors.factor_heatmaps(analysis, model, first, terms, term))
    show.aside(
        "Each row is a topic, in the order of their strongest sentences. Its terms are in W, shown "
        "transposed"
        + (
            "; Stacking has no H over sentences."
            if model == "stacking"
            else ", its sentences in H."
        )
    )


def two_models(analysis: Analysis) -> None:
    headline = st.empty()
    with st.container(horizontal=True, vertical_alignment="center"):
        left = pick_model(analysis, "Left", "model")
        right = pick_model(analysis, "Right", "other", 1)
        factor = st.radio("Factor", ("W", "H"), horizontal=True, label_visibility="collapsed")
    pairs = topics.match_topics(analysis, left, right)
    ratios = [pair.share_ratio for pair in pairs if pair.twins]
    with headline:
        show.lead(
            f"{len(ratios)} of {counted(len(pairs), 'topic')} are the same in both models "
            f"(cosine {topics.TWIN} or more)."
            + (f" Their shares of W differ by up to {max(ratios):.1f} times." if ratios else "")
        )
    first = show.window("Topics", len(pairs), factors.TOPIC_WINDOW, "pair_window")
    show.chart(factors.matched_heatmaps(analysis, left, right, factor, first))
    show.table(tables.pair_table(analysis, left, right))


def reconstruction(analysis: Analysis) -> None:
    headline = st.empty()
    model = pick_model(analysis, "Model", "model")
    first = show.window("Sentences", analysis.matrix.A.shape[1], style.WINDOW, "product_window")
    show.chart(factors.reconstruction_heatmaps(analysis, model, first))
    fit = topics.model_of(analysis, model)
    with headline:
        show.lead(
            f"WH reproduces {topics.explained_share(analysis, model):.1%} of A's squared length. "
            f"The error is {fit.error:.3f} after {counted(fit.iterations, 'iteration')}."
        )


def topic_list(analysis: Analysis) -> None:
    headline = st.empty()
    model = pick_model(analysis, "Model", "model")
    with headline:
        show.lead(describe(analysis, model))
    show.table(tables.topic_table(analysis, model))


show.question("What did a model find, and did another find the same?")
VIEWS = {
    "W and H": one_model,
    "Two models": two_models,
    "A against WH": reconstruction,
    "Topic list": topic_list,
}
show.views("factors_view", VIEWS, session.ensemble())
