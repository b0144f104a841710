"""Taking results away. A file is built only when its button is clicked."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.diagnose.topics.description import Model, model_name
from nmfcore.export import document as files
from nmfcore.export import document_script as script
from nmfcore.export.report import document_report
from pages.kit import session, show


def _button(label: str, name: str, mime: str, build: Callable[[], bytes | str]) -> None:
    st.download_button(label, build, name, mime, on_click="ignore", icon=":material/download:")


def _tables(analysis: Analysis) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        format = st.radio("Format", list(files.FORMATS), format_func=str.upper, horizontal=True)
        models: list[Model] = [*range(analysis.size), "baseline", "stacking"]
        model = st.selectbox("W and H of", models, format_func=model_name, width=220)
    which = model if isinstance(model, str) else f"model-{model + 1}"

    def offer(label: str, name: str, table: Callable[[], pd.DataFrame]) -> None:
        name = f"{script.file_stem(analysis.document)}-{name}.{format}"
        mime = files.FORMATS[format]
        _button(label, name, mime, lambda: files.table_file(analysis, table(), format))

    with st.container(horizontal=True):
        offer("Sentences, scores and ranks", "sentences", lambda: files.sentence_scores(analysis))
        offer("Summaries", "summaries", lambda: files.summary_texts(analysis))
        offer("W", f"{which}-W", lambda: files.w_table(analysis, model))
        offer("H", f"{which}-H", lambda: files.h_table(analysis, model))


def _report(analysis: Analysis, combiner: str) -> None:
    name = f"{script.file_stem(analysis.document)}-report.html"
    with st.container(horizontal=True, vertical_alignment="center"):
        _button("Report", name, "text/html", lambda: document_report(analysis, combiner))
        show.aside("One HTML file with the summaries, the diagnosis and charts. It opens offline.")


def _script(chosen: session.Choice) -> None:
    document = chosen.document
    with st.container(horizontal=True, vertical_alignment="center"):
        name = script.document_file_name(document)
        _button("Document", name, files.FORMATS["json"], lambda: script.document_file(document))
        show.aside("Save it, and these lines give the same summary in Python.")
    show.code(script.reproduction(document, chosen.settings, chosen.combiner))


def draw() -> None:
    chosen = session.choice()
    # A click builds its file outside the script's thread, where no progress bar can be drawn.
    analysis = session.fitted(session.analysis()).replaced(progress=None)
    _ = analysis.scores  # a failed fit is refused here, with its message
    _tables(analysis)
    _report(analysis, chosen.combiner)
    _script(chosen)
