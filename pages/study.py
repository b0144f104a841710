"""Does it hold over a corpus, and which documents should I open?"""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from nmfcore.export.study import REPORT, study_archive, study_report
from nmfcore.export.study_tables import formatted
from nmfcore.figures import study as figures
from nmfcore.metrics import ROUGE_METRICS
from nmfcore.studies import Study, findings, tables
from nmfcore.studies.design import PUBLISHED_RANKING, label_of, variant
from nmfcore.studies.orders import ORDERS, document_table
from nmfcore.studies.results import Results
from pages.kit import session, show
from pages.views.study import studies

MOST_ROWS = 5_000


def gains(results: Results, method: str, metric: str) -> None:
    show.chart(figures.gain_heatmap(results, metric))
    show.aside(
        "Blue is better than NMF-TR and orange worse, in points of recall. Ranking follows the "
        "paper's text; “k = r” follows its published code."
    )


def by_size(results: Results, method: str, metric: str) -> None:
    combiners = results.study.design.combiners
    usual = [name for name in combiners if name != PUBLISHED_RANKING or name == method]
    shown = st.pills(
        "Combiners",
        combiners,
        selection_mode="multi",
        default=usual,
        format_func=label_of,
        label_visibility="collapsed",
    )
    show.chart(figures.gain_by_size(results, metric, shown))
    show.aside("An interval that crosses the dashed line is no evidence of a difference.")


def wins(results: Results, method: str, metric: str) -> None:
    sizes, headline = results.study.design.sizes, st.empty()
    size = st.radio("Models in the ensemble", sizes, len(sizes) - 1, horizontal=True)
    with headline:
        show.lead(findings.against_best(results, method, metric, size))
    show.chart(figures.wins_and_losses(results, metric, size))


def tests(results: Results, method: str, metric: str) -> None:
    with st.spinner("Resampling the documents"):
        table = tables.table(results, "7-tests")
    show.lead(findings.verdicts(results, metric))
    cells = formatted(table)
    show.figures(cells[cells["Metric"] == ROUGE_METRICS[metric]].drop(columns="Metric"))
    show.aside(table.caption)


def clicked(what: str) -> Callable[[], None]:
    """A selection outlasts its click, so note which one is new."""
    return lambda: st.session_state.update(study_click=what)


def documents(results: Results, method: str, metric: str) -> None:
    study, design = results.study, results.study.design
    with st.container(horizontal=True, vertical_alignment="bottom"):
        order = st.selectbox("Order", list(ORDERS), width=320)
        size = st.selectbox("Ensemble size", design.sizes, len(design.sizes) - 1, width=120)
        run = st.selectbox("Of run", range(design.runs), width=100)
        show.aside("Click a cell or a point to open its document with these settings.")
    found = results.documents(method, metric, size, run)
    frame = document_table(found, method, order)[:MOST_ROWS]
    notice, (left, right) = st.container(), st.columns([3, 2])
    with left:
        cells = show.table(
            frame, height=320, on_select=clicked("cell"), selection_mode="single-cell"
        )
    with right:
        picture = figures.document_scatter(found, method, metric, ORDERS[order][0])
        points = show.chart(picture, on_select=clicked("point"), selection_mode="points")
    places = [point["customdata"] for point in points.selection.points if "customdata" in point]
    picked = {
        "cell": [frame["Document"][row] for row, _ in cells.selection.cells],
        "point": list(found.index[places]),
    }.get(st.session_state.pop("study_click", ""))
    if len(found) > figures.MOST_POINTS:
        show.aside(f"The chart shows a sample, and the table the first {len(frame):,}.")
    if picked:
        settings = study.settings_of(method, size, run).changed(cut=results.cut, best_metric=metric)
        with notice:
            studies.open_document(study, picked[0], settings, variant(method)[0])


def paper_tables(results: Results, method: str, metric: str) -> None:
    titles = {name: tables.TITLES[name] for name in tables.available(results)}
    name = st.selectbox("Table", list(titles), format_func=titles.__getitem__)
    with st.spinner("Resampling the documents"):
        table = tables.table(results, name)
    if name == "figure-1-starts":
        show.chart(figures.winning_starts(results))
    show.aside(table.caption)
    show.figures(formatted(table))


def downloads(results: Results, method: str, metric: str) -> None:
    study = results.study
    st.download_button(
        "Report", lambda: study_report(study), REPORT, "text/html", on_click="ignore"
    )
    show.aside("One HTML file with every table and figure. It opens offline.")
    archive = ("study.zip", "application/zip")
    st.download_button("Everything", lambda: study_archive(study), *archive, on_click="ignore")
    show.aside(
        "The report, the tables as CSV, Markdown and LaTeX, and the rows for pandas. Unpacked, it "
        "is a stored study, which “nmfcore app --studies” can offer."
    )


def unfinished(name: str) -> None:
    """A visitor's own study, while it runs or after it has stopped early."""
    job = studies.own()[name]
    if job.running:
        show.lead("The study is running. The other pages stay usable meanwhile.")
        studies.progress(job)
        raise show.PageEnd
    if job.done < job.total:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Go on", on_click=job.start, key="resume_study")
            show.problem(f"Stopped at {job.done:,} of {job.total:,}: {job.error or 'cancelled'}.")
        if not job.done:
            raise show.PageEnd


def failures(study: Study) -> None:
    if study.failures:
        with st.expander(f"Left out: {len(study.failures):,}", expanded=not study.finished):
            show.table(pd.DataFrame(study.failures.items(), columns=["Document", "Cause"]))


def chosen_method(study: Study) -> str:
    """The sidebar's combiner, as far as the study holds it."""
    chosen, held = session.choice(), study.design.combiners
    published = chosen.combiner == "ranking" and chosen.settings.ranking_k == "topics"
    method = PUBLISHED_RANKING if published else chosen.combiner
    return method if method in held else held[0]


def results_of(study: Study) -> None:
    settings = study.design.settings
    with bar:
        first = list(ROUGE_METRICS).index(settings.best_metric)
        metric = st.selectbox(
            "Metric", list(ROUGE_METRICS), first, ROUGE_METRICS.__getitem__, width=130, **BARE
        )
        whole = st.toggle("Whole summaries", not settings.cut, disabled=not settings.budget.words)
    results, method = Results(study, not whole), chosen_method(study)
    if not study.finished:
        failures(study)
    with st.spinner("Reading the study"):
        headline = findings.headline(results, method, metric)
    show.lead(headline)
    show.views("study_view", VIEWS, results, method, metric)
    show.aside(f"Holds {study.describe()}. {results.signature}")
    failures(study)


BARE: dict = {"label_visibility": "collapsed"}
VIEWS = {
    "Gains": gains,
    "By size": by_size,
    "Wins and losses": wins,
    "Tests": tests,
    "Documents": documents,
    "Tables": paper_tables,
    "Download": downloads,
}

show.question("Does it hold over a corpus, and which documents should I open?")
offered = studies.offered()
if not offered:
    show.lead("No study has been run yet. One repeats the paper's experiments on every document.")
    studies.starter()
    raise show.PageEnd
if "pending_study" in st.session_state:
    st.session_state["study"] = st.session_state.pop("pending_study")
bar = st.container(horizontal=True, vertical_alignment="center")
name = bar.selectbox(
    "Study", list(offered), key="study", persist_state="session", width=240, **BARE
)
with bar.popover("New study", key=f"new_study_{len(offered)}"):
    studies.starter()
if name in studies.own():
    bar.button("Remove", on_click=studies.remove, args=(name,), key="remove_study")
    unfinished(name)
results_of(studies.opened(offered[name]))
