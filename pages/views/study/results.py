"""The Study page's views of results: for the chosen pair, and for the whole study."""

from functools import partial

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from nmfcore.export.study import REPORT, study_archive, study_report
from nmfcore.figures import study as figures
from nmfcore.studies import findings, tables
from nmfcore.studies.results import Results
from nmfcore.studies.study import Study
from pages.kit import address, downloads, show
from pages.views.study.view import View


def failures(study: Study) -> None:
    for fault in study.faults:
        show.problem(fault)
    if study.failures:
        with st.expander(f"Left out: {len(study.failures):,}", expanded=not study.finished):
            show.table(pd.DataFrame(study.failures.items(), columns=["Document", "Cause"]))


def _chart(results: Results, figure: go.Figure, name: str) -> None:
    show.chart(figure, name, signature=results.signature)


def overview(view: View) -> None:
    results = view.results
    with st.spinner("Resampling the documents"):
        claims = findings.overview(results, view.method, view.metric)
    _chart(results, figures.gain_by_method(results, view.metric), "Gain by method")
    if (repeats := view.study.design.runs) > 1:
        show.aside(f"This tab averages all {repeats} repeats, and the sentence above it is of one.")
    for claim in claims:
        if claim not in view.claims("supervised"):  # those stand above the tabs
            show.claim(claim)


def ensembles(view: View) -> None:
    design = view.study.design
    if not design.combiners:
        show.note("This study has no combiner, so it fitted no ensembles.")
        return
    results = view.results
    show.heading("The gain at each size")
    _chart(results, figures.gain_heatmap(results, view.metric), "Gain by combiner and size")
    labels = {name: design.label(name) for name in design.combiners}
    usual = [view.method] if view.method in labels else design.combiners[:1]
    shown = address.multiselect("Combiners to draw with intervals", "study_lines", labels, usual)
    _chart(results, figures.gain_by_size(results, view.metric, shown), "Gain by size")
    show.aside("An interval that crosses the dashed line is no evidence of a difference.")
    show.heading("Against the best base summary")
    size = view.scoring["size"] or design.largest
    if view.method in labels and view.pair.count:
        show.claim(findings.against_best(results, view.method, view.metric, size))
    _chart(results, figures.wins_and_losses(results, view.metric, size), "Wins and losses")


def paper_tables(view: View) -> None:
    results = view.results
    titles = {name: tables.TITLES[name] for name in tables.available(results)}
    name = address.select("Table", "study_table", titles)
    with st.spinner("Resampling the documents"):
        table = tables.table(results, name)
    if name == "figure-1-starts":
        _chart(results, figures.winning_starts(results), "Winning starts")
    show.aside(table.caption)
    show.figures(table.formatted())


def download(view: View) -> None:
    study = view.study
    report = partial(study_report, view.results, view.method)
    downloads.button("Report", REPORT, report, needs_ensemble=False)
    show.aside("One HTML file with every table and figure. It opens offline.")
    downloads.button("Everything", "study.zip", partial(study_archive, study), needs_ensemble=False)
    show.aside(
        "The report, the tables as CSV, Markdown and LaTeX, and the rows for pandas. Unpacked, it "
        "is a stored study, which “nmfcore app --studies” can offer."
    )
