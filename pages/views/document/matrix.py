"""The matrix A, and the number of topics that follows from it."""

from nmfcore.analysis import Analysis
from nmfcore.factorize import topic_count
from nmfcore.figures import factors
from nmfcore.settings import WEIGHTINGS
from nmfcore.support.wording import counted
from pages.kit import address, selected, show


def draw(analysis: Analysis) -> None:
    held = analysis.matrix.boolean
    m, n = held.shape
    show.lead(
        f"The matrix A has m = {counted(m, 'term')} and n = {counted(n, 'sentence')}. "
        f"Of its cells, {held.nnz:,} ({held.nnz / (m * n):.1%}) are not zero."
    )
    topics = (
        f"An entry is {WEIGHTINGS[analysis.settings.weighting]}. The paper's formula, "
        f"r = min(⌈n · m / {held.nnz:,}⌉, m, n), gives {counted(topic_count(held), 'topic')}."
    )
    if analysis.settings.topics:
        topics += f" The Topics setting overrides it, so r is {analysis.topics}."
    show.aside(topics)
    is_whole = address.toggle("Show rare terms too", "matrix_rare")
    terms = factors.MOST_TERMS if is_whole else factors.TERMS
    first = show.window("Sentences", n, factors.SENTENCE_WINDOW, "matrix_window")
    show.chart(factors.matrix_heatmap(analysis, first, terms), "The matrix A")
    if address.get("sentence"):
        selected.panel(analysis, "sentence")
