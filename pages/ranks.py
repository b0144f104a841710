"""How much do the sentences' ranks move from model to model?"""

import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.diagnose.ensemble import tables
from nmfcore.diagnose.ensemble.ranks import distinct_summaries, rank_spread
from nmfcore.figures import ranks, style
from nmfcore.support.wording import counted
from pages.kit import cards, session, show


def headline(analysis: Analysis) -> str:
    spread, wrote = rank_spread(analysis), show.wrote(analysis.base_summaries)
    mover = int((spread.worst - spread.best).argmax())
    best, worst = spread.best[mover], spread.worst[mover]
    moves = f"Sentence {mover + 1} moves most, from rank {best} to {worst}."
    still = "No sentence changes rank."
    return f"{counted(analysis.size, 'model')} {wrote}. {moves if worst > best else still}"


def ordering(analysis: Analysis) -> tuple[bool, int]:
    by_rank = not st.toggle("In document order", key="document_order", persist_state="session")
    total = len(analysis.document.sentences)
    return by_rank, show.window("Sentences", total, style.WINDOW, "rank_window")


def spread(analysis: Analysis) -> None:
    show.chart(ranks.rank_spread_chart(analysis, *ordering(analysis)))
    show.aside("A sentence whose line crosses the cut-off is in some summaries and not in others.")


def heatmap(analysis: Analysis) -> None:
    show.chart(ranks.rank_heatmap(analysis, *ordering(analysis)))


def follow(analysis: Analysis) -> None:
    sentences, found = analysis.document.sentences, rank_spread(analysis)
    index = st.selectbox(
        "Sentence to follow",
        range(len(sentences)),
        int(abs(found.chosen - 0.5).argmin()),
        lambda index: f"{index + 1}. {sentences[index][:110]}",
    )
    show.chart(ranks.sentence_path(analysis, index))
    show.aside(f"Chosen by {found.chosen[index]:.0%} of the models: {sentences[index]}")


def on_the_text(analysis: Analysis) -> None:
    show.aside("The share of base summaries that hold each sentence.")
    show.sentences(analysis.document, shares=rank_spread(analysis).chosen.tolist())


def summaries(analysis: Analysis) -> None:
    show.chart(ranks.summary_counts(analysis))
    show.aside("Tick a row to read that summary.")
    frame = tables.distinct_table(analysis)
    rows = show.table(frame, height=220, on_select="rerun", selection_mode="single-row")
    number = next(iter(rows.selection.rows), 0)
    indices = distinct_summaries(analysis)[number].indices
    cards.summaries(analysis, [analysis.summary_of(indices, f"summary {number + 1}")])


def table(analysis: Analysis) -> None:
    show.table(tables.sentence_table(analysis), height=430)
    show.aside("Click a heading to sort. Reference hits are summed over the references.")


show.question("How much do the sentences' ranks move from model to model?")
current = session.ensemble()
show.lead(headline(current))
VIEWS = {
    "Spread": spread,
    "Heatmap": heatmap,
    "One sentence": follow,
    "On the text": on_the_text,
    "Summaries": summaries,
    "Table": table,
}
show.views("ranks_view", VIEWS, current)
