"""The first screen: what the product is, the open document's summary, and a way to one's own."""

from pathlib import Path

import streamlit as st

from nmfcore.analysis import Analysis
from pages.kit import address, loading, session, show
from pages.views.document import adding, summary

ADD = "Add your own"
DATA = "Matrix and downloads"


def introduction() -> None:
    own = address.link("Use your own text", button=True, document_view=ADD, adding=None)
    lesson = address.link("Take the lesson", "Lesson")
    st.html(
        '<div class="welcome"><div><h1 class="question">See inside a summarizer</h1>'
        '<p class="aside">Many NMF topic models summarize one text. nmfcore shows where they '
        "disagree, and why a summary wins or loses.</p></div>"
        f'<div class="ways">{lesson}{own}</div></div>'
    )


def data(analysis: Analysis) -> None:
    # These need pandas and Plotly, which the first screen should not wait for.
    from pages.views.document import downloads, matrix

    main, side = show.beside()
    with main, show.refusals():
        matrix.draw(analysis)
    with side, show.refusals():
        downloads.draw(analysis)


show.css(Path(summary.__file__).with_name("style.css"))
introduction()
loading.report()
views = {"Summary": summary.draw, DATA: data, ADD: adding.draw}
address.tabs("document_view", views, session.analysis())
