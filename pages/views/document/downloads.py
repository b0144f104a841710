"""Taking results away. A file is built only when its button is clicked."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.export import document as files
from nmfcore.export import document_script as script
from nmfcore.export.report import document_report
from pages.kit import address, downloads, selected, session, show


def _tables(analysis: Analysis) -> None:
    formats = {format: format.upper() for format in files.FORMATS}
    format = address.segments("Tables as", "download_format", formats)

    def offer(label: str, name: str, table: Callable[[], pd.DataFrame]) -> None:
        name = f"{script.file_stem(analysis.document)}-{name}.{format}"
        mime = files.FORMATS[format]
        downloads.button(label, name, lambda: files.table_file(analysis, table(), format), mime)

    offer("Sentences, scores and ranks", "sentences", lambda: files.sentence_scores(analysis))
    offer("Summaries", "summaries", lambda: files.summary_texts(analysis))
    model = selected.model_picker(analysis, "W and H of")
    which = model if isinstance(model, str) else f"model-{model + 1}"
    with st.container(horizontal=True):
        offer("W", f"{which}-W", lambda: files.w_table(analysis, model))
        offer("H", f"{which}-H", lambda: files.h_table(analysis, model))


def _script(analysis: Analysis, combiner: str) -> None:
    document = analysis.document
    show.aside("Save the document, and these lines give the same summary in Python.")
    name = script.document_file_name(document)
    downloads.button("Document", name, lambda: script.document_file(document), needs_ensemble=False)
    show.code(script.reproduction(document, analysis.settings, combiner, analysis.plugins))


def draw(whole: Analysis) -> None:
    show.heading("Downloads")
    analysis = session.fitted(whole)
    _ = analysis.scores  # a failed fit is refused here, with its message
    combiner = session.choice().combiner
    show.aside("One HTML file with the summaries, the diagnosis and charts. It opens offline.")
    name = f"{script.file_stem(analysis.document)}-report.html"
    downloads.button("Report", name, lambda: document_report(analysis, combiner))
    _tables(analysis)
    _script(analysis, combiner)
