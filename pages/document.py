"""What was loaded, and what matrix does it make?"""

from textwrap import shorten

import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.factorize import topic_count
from nmfcore.methods import METHODS
from nmfcore.support.wording import counted
from pages.kit import library, loading, session, show


def text(analysis: Analysis) -> None:
    chosen: tuple[int, ...] = ()
    # The text shows whatever stands in the way of a summary.
    with show.refusals():
        chosen = summarized(analysis, session.choice().combiner)
    show.sentences(analysis.document, chosen)


def summarized(analysis: Analysis, combiner: str) -> tuple[int, ...]:
    if analysis.matrix.A.shape[1] == 1:
        show.lead("One sentence is its own summary, so there is nothing to compare.")
        return (0,)
    summary = session.fitted(analysis).summary(combiner)
    score = f" (ROUGE-1 {100 * summary.rouge.rouge1.recall:.2f})" if summary.rouge else ""
    show.lead(
        f"{counted(analysis.size, 'model')} {show.wrote(analysis.base_summaries)}. "
        f"Combined by {METHODS[combiner].label}, they choose the marked text{score}."
    )
    return summary.indices


def matrix(analysis: Analysis) -> None:
    from nmfcore.figures import factors, style

    A = analysis.matrix.A
    m, n = A.shape
    show.lead(
        f"A has {counted(m, 'term')} and {counted(n, 'sentence')}. It holds a 1 where a sentence "
        f"has a term: {A.nnz:,} cells, or {A.nnz / (m * n):.1%}."
    )
    st.latex(
        rf"r = \min\left(\left\lceil \frac{{n \cdot m}}{{\sum A}} \right\rceil, m, n\right)"
        rf" = \min\left(\left\lceil \frac{{{n} \cdot {m}}}{{{A.nnz}}} \right\rceil, {m}, {n}\right)"
        rf" = {topic_count(A)} \text{{ topics}}"
    )
    if analysis.settings.topics:
        show.aside(f"The sidebar overrides the formula: the models have {analysis.topics} topics.")
    terms = factors.MOST_TERMS if st.toggle("Show rare terms too") else factors.TERMS
    first = show.window("Sentences", n, style.WINDOW, "matrix_window")
    show.chart(factors.matrix_heatmap(analysis, first, terms))


def references(analysis: Analysis) -> None:
    if not analysis.document.references:
        show.lead("This document has no reference summary. Add one to get ROUGE scores.")
    for number, reference in enumerate(analysis.document.references, 1):
        st.subheader(f"Reference {number}: {len(reference.split())} words", anchor=False)
        st.text(" ".join(reference.split()))
    loading.add_references()


def download(_: Analysis) -> None:
    from pages.views.document import downloads

    downloads.draw()


def collection(_: Analysis) -> None:
    chosen = session.choice()
    show.lead(f"{chosen.source}: {chosen.corpus.describe()}. Pick a document in the sidebar.")
    if chosen.source == library.SAMPLES:
        show.aside("The samples and their references are fictional and model-written.")
    for note in chosen.corpus.notes:
        show.aside(note)
    if chosen.source in library.own() and st.button("Remove what I loaded into this collection"):
        del library.own()[chosen.source]
        session.choose(next(iter(library.collections())), "")
        st.rerun()


show.question("What was loaded, and what matrix does it make?")
if loaded := st.session_state.pop("just_loaded", None):
    loading.report(loaded)
document = session.choice().document
name = shorten(document.title, 70, placeholder=" …").rstrip(".") or document.id
show.lead(
    f"{name}: {counted(len(document.sentences), 'sentence')}, "
    f"{counted(sum(len(sentence.split()) for sentence in document.sentences), 'word')}, "
    f"{counted(len(document.references), 'reference')}."
)
VIEWS = {
    "Text": text,
    "Matrix": matrix,
    "References": references,
    "Upload": lambda _: loading.upload(),
    "Paste": lambda _: loading.paste(),
    "Collection": collection,
    "Download": download,
}
show.views("document_view", VIEWS, session.analysis())
