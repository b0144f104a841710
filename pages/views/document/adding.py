"""Bringing one's own documents, references and systems, and what reading the collection found."""

import streamlit as st

from nmfcore.analysis import Analysis
from pages.kit import additions, address, library, loading, session, show


def _collection() -> None:
    chosen = session.choice()
    name = library.collections()[chosen.source].name
    show.heading("The open collection")
    show.lead(f"{name}: {chosen.corpus.describe()}. Pick a document in the sidebar.")
    if chosen.source == library.SAMPLES:
        show.aside("The samples and their references are fictional and model-written.")
    for note in chosen.corpus.notes:
        show.aside(note)


def draw(_: Analysis) -> None:
    of_new = {"Paste a text": loading.paste, "Upload files": loading.upload}
    of_open = {
        "References for the open document": additions.references,
        "Other systems' summaries": additions.systems,
    }
    wants_references = address.get("adding") == "references"
    forms = of_open | of_new if wants_references else of_new | of_open
    places = [column for _ in range(2) for column in st.columns(2, border=True)]
    for place, (title, form) in zip(places, forms.items(), strict=True):
        with place.container(key=f"form_{form.__name__}"), show.refusals():
            show.heading(title)
            form()
    _collection()
