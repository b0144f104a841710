"""The two tabs of Compare."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd
import streamlit as st

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.ensemble import comparison_claims as claims
from nmfcore.diagnose.ensemble import tables
from nmfcore.diagnose.ensemble.choices import choices
from nmfcore.diagnose.ensemble.comparison import random_control, summary_by
from nmfcore.diagnose.ensemble.score_table import scored_table
from nmfcore.figures.choices import choice_chart
from nmfcore.methods import Method
from nmfcore.metrics import MEASURES
from pages.kit import additions, address, cards, methods, rows, selected, session, show
from pages.views.compare import matrix

RIVALS = ("best-base", "nmf-tr")


def _usable(analysis: Analysis, wanted: Iterable[Method]) -> tuple[Method, ...]:
    """The methods that apply to this document, and work."""
    if not analysis.document.references:
        wanted = [method for method in wanted if not method.needs_references]
    return tuple(methods.sound(analysis, wanted))


def _added(analysis: Analysis) -> list[Method]:
    offered = {
        name: method.compared_label
        for name, method in analysis.methods.items()
        if name not in RIVALS
    }
    names = address.multiselect(
        "Add a method",
        "also",
        offered,
        placeholder="Add a method or a system to compare",
        label_visibility="collapsed",
        width=420,
    )
    return list(map(analysis.method, names))


@remembered
def _cards(analysis: Analysis, shown: Sequence[Method]) -> str:
    summaries = [summary_by(analysis, method) for method in shown]
    shared = cards.shared_sentences(summaries)
    drawn = [cards.summary_card(analysis, summary, shared) for summary in summaries]
    return cards.row(drawn) + cards.legend(analysis, len(shown) > 1)


@remembered
def _random_card(analysis: Analysis) -> str:
    summary = random_control(analysis).best
    card = cards.summary_card(analysis, summary, set(summary.indices))
    return cards.row([card])


def side_by_side(analysis: Analysis, chosen: Method) -> None:
    rows.styles(Path(__file__))
    above = st.container()
    wanted = [chosen, *map(analysis.method, RIVALS), *_added(analysis)]
    with above:
        shown = _usable(analysis, wanted)
        analysis = methods.judged(analysis, shown)
        st.html(_cards(analysis, shown))
        if supervised := claims.supervision(shown):
            show.aside(supervised.text)
    show.heading("Which sentences each base model chose")
    main, side = show.beside()
    with main:
        _matrix(analysis, shown)
    with side:
        found = choices(analysis, shown)
        selected.panel(
            analysis, "sentence", "model", sentence=found.sentences[0], model=found.first_model
        )
    if analysis.document.references:
        show.heading("The references, and the random control")
        cards.references(analysis, summary_by(analysis, shown[0]))
        st.html(_random_card(analysis))
    else:
        show.heading("Add a reference")
        additions.add_reference()


def _matrix(analysis: Analysis, shown: tuple[Method, ...]) -> None:
    if analysis.document.references:
        show.claim(claims.separation(analysis))
    sentence = session.selection().sentence
    usual = choices(analysis, shown).sentences
    including = [] if sentence is None or sentence in usual else [sentence]
    rows.draw("Choices by model", matrix.picture(analysis, shown, including))
    show.chart_downloads(
        lambda: choice_chart(analysis, shown),
        "Choices by model",
        lambda: tables.choice_table(analysis, shown),
    )
    if analysis.document.references:
        outsiders = [method for method in shown if method.kind != "oracle"]
        st.html("".join(show.claim_html(claims.position(analysis, each)) for each in outsiders))


@remembered
def _table(
    analysis: Analysis, shown: Sequence[Method], measure: str
) -> tuple[pd.DataFrame, list[str], list[str]]:
    """The scores, the messages of the metrics that failed, and each row's sentences as HTML."""
    control = [random_control(analysis).best] if analysis.document.references else []
    summaries = [*(summary_by(analysis, method) for method in shown), *control]
    chips = [rows.chips(analysis.document, summary.indices) for summary in summaries]
    return *scored_table(analysis, summaries, measure), chips


def every_method(analysis: Analysis, chosen: Method) -> None:
    rows.styles(Path(__file__))
    shown = _usable(analysis, methods.without_slow(analysis, analysis.methods.values(), chosen))
    analysis = methods.judged(analysis, shown)
    measure = analysis.settings.measure
    if analysis.document.references:
        labels = {name: label.capitalize() for name, label in MEASURES.items()}
        measure = address.segments("ROUGE's measure", "compare_measure", labels, measure)
    table, problems, chips = _table(analysis, shown, measure)
    methods.report(problems)
    main, side = show.beside()
    with main:
        show.figures(table, html={"Sentences": chips})
        if supervised := claims.supervision(shown):
            show.aside(supervised.text)
        if analysis.document.references:
            show.aside(f"Gains are over NMF-TR. {analysis.settings.signature}")
    with side:
        selected.panel(analysis, "sentence")
