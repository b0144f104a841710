"""The sidebar that every page shares. Its values live in the URL."""

from functools import partial
from itertools import islice
from typing import Any

import streamlit as st

from nmfcore.document import Corpus, Document
from nmfcore.methods import COMBINERS, METHODS
from nmfcore.metrics import ROUGE_METRICS
from nmfcore.settings import (
    DIVERSITIES,
    INGREDIENTS,
    RANKING_KS,
    SOLVERS,
    STARTS,
    TIE_ORDERS,
    Budget,
    Settings,
)
from pages.kit import library, session, show

PICKER_OPTIONS = 2000
TEACHING = {"topics": 2, "budget": 2, "unit": "sentences"}
USUAL = {"topics": None, "budget": Budget().size, "unit": "words"}
MORE = (
    "start",
    "solver",
    "stem",
    "stop_words",
    "cut",
    "best_metric",
    "ranking_k",
    "ranking_ties",
    "coverage_without",
)


def _bound(key: str, help: str | None = None) -> dict[str, Any]:
    return {"key": key, "bind": "query-params", "help": help}


def _explained(choices: dict[str, str]) -> str:
    return "\n".join(f"- **{name}**: {meaning}" for name, meaning in choices.items())


def draw() -> None:
    st.session_state.update(st.session_state.pop("pending", {}))
    with st.sidebar:
        source, document = _document()
        settings, combiner = _settings()
    st.session_state["choice"] = session.Choice(source, document, settings, combiner)


def _follow_picker() -> None:
    state = st.session_state
    was, state["doc"] = state["choice"].document.id, state["picker"]
    # The teaching text is made for its own settings, which would suit no other document.
    if state["choice"].source == library.SAMPLES and state["doc"] == library.TEACHING_SAMPLE:
        state.update(TEACHING)
    elif was == library.TEACHING_SAMPLE and all(state[k] == v for k, v in TEACHING.items()):
        state.update(USUAL)


def _document() -> tuple[str, Document]:
    collections = library.collections()
    source = next(iter(collections))
    if len(collections) > 1:
        clear = partial(st.session_state.update, doc="")
        source = st.selectbox("Collection", list(collections), on_change=clear, **_bound("source"))
    corpus = collections[source]
    # The picker shows titles, and a bound widget puts its labels in the URL: bind the id, unseen.
    wanted = st.text_input("Document id", **_bound("doc"))
    first = library.FIRST_SAMPLE if source == library.SAMPLES else next(iter(corpus))
    document = corpus.get(wanted) or corpus[first]
    st.session_state["picker"] = document.id
    st.selectbox(
        "Document",
        _offered(corpus, document),
        format_func=lambda id: f"{id} · {corpus[id].title[:80]}" if corpus[id].title else id,
        key="picker",
        on_change=_follow_picker,
    )
    if wanted and wanted not in corpus:
        show.problem(f"The link names “{wanted}”, which isn't loaded here. This is {document.id}.")
    return source, document


def _offered(corpus: Corpus, current: Document) -> list[str]:
    if len(corpus) <= PICKER_OPTIONS:
        return list(corpus)
    query = st.text_input(f"Search {len(corpus):,} ids and titles", key="search").casefold()
    found = (d.id for d in corpus.values() if query in f"{d.id} {d.title}".casefold())
    return list(dict.fromkeys([current.id, *islice(found, PICKER_OPTIONS)]))


def _settings() -> tuple[Settings, str]:
    combiner = st.selectbox(
        "Combiner", COMBINERS, format_func=lambda name: METHODS[name].label, **_bound("combiner")
    )
    # A bound number outside a widget's range would silently fall back, so Settings has the limits.
    left, right = st.columns(2)
    swept = st.session_state.get("diversity") == "sweep"
    values = {
        "models": left.number_input("Models", 1, value=100, disabled=swept, **_bound("models")),
        "topics": right.number_input(
            "Topics", 1, value=None, placeholder="auto", **_bound("topics")
        ),
        "budget": Budget(
            left.number_input("Budget", 1, value=Budget().size, **_bound("budget")),
            right.selectbox(
                "In", ("words", "sentences"), on_change=_reset_budget, **_bound("unit")
            ),
        ),
        "seed": left.number_input("Seed", 0, **_bound("seed")),
        "run": right.number_input("Run", 0, **_bound("run")),
        "diversity": st.selectbox(
            "Diversity", list(DIVERSITIES), **_bound("diversity", _explained(DIVERSITIES))
        ),
        "rescale": st.toggle(
            "Rescale topics",
            **_bound("rescale", "Give each row of H unit length. Brings stability, not quality."),
        ),
    }
    with (more := st.expander("More settings", key="more", on_change="rerun")):
        # Every widget slows every click, so these exist only once they are wanted.
        if more.open or any(name in st.query_params or name in st.session_state for name in MORE):
            values |= _more_settings()
    budget = values.pop("budget")
    return Settings().changed(**values, **{budget.unit: budget.size}), combiner


def _reset_budget() -> None:
    st.session_state["budget"] = Budget().size if st.session_state["unit"] == "words" else 4


def _more_settings() -> dict[str, Any]:
    start: str | float = st.selectbox("Start", (*STARTS, "constant"), **_bound("start"))
    if start == "constant":
        start = st.number_input("Constant", 1e-12, value=0.5, format="%g", **_bound("constant"))
    ties = _bound("ranking_ties", _explained(TIE_ORDERS))
    return {
        "start": start,
        "solver": st.selectbox("Solver", SOLVERS, **_bound("solver")),
        "stem": st.checkbox("Stem terms", **_bound("stem")),
        "stop_words": st.checkbox("Drop stop words", True, **_bound("stop_words")),
        "cut": st.checkbox("Cut at the word budget for ROUGE", True, **_bound("cut")),
        "best_metric": st.selectbox(
            "Best base by",
            list(ROUGE_METRICS),
            format_func=ROUGE_METRICS.__getitem__,
            **_bound("best_metric"),
        ),
        "ranking_k": st.selectbox(
            "Ranking's k", list(RANKING_KS), **_bound("ranking_k", _explained(RANKING_KS))
        ),
        "ranking_ties": st.selectbox(
            "Ranking's ties", list(TIE_ORDERS), None, placeholder="auto", **ties
        ),
        "coverage_without": st.multiselect(
            "Coverage without",
            list(INGREDIENTS),
            placeholder="nothing",
            **_bound("coverage_without", _explained(INGREDIENTS)),
        ),
    }
