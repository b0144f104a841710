"""What a summary covers of the references, what it misses, and what was possible."""

from html import escape

import streamlit as st

from nmfcore.analysis import Analysis, Summary
from nmfcore.diagnose.errors import loss_tables
from nmfcore.diagnose.errors.ceiling import oracle
from nmfcore.diagnose.errors.contest import Contest
from nmfcore.diagnose.errors.copying import Passage, copying
from nmfcore.diagnose.errors.reference_content import ReferenceWord, content
from nmfcore.figures import losses
from pages.kit import address, cards, show
from pages.views.errors import evidence

HOLDERS = 30
COPY_KEY = (
    '<p class="aside"><span class="copied">Copied</span> passages carry the number of their '
    'sentence. <mark class="new">New</mark> words are not in the document.</p>'
)


def _passage(passage: Passage) -> str:
    text = escape(passage.text)
    if passage.sentence is not None:
        badge = f'<span class="badge">{passage.sentence + 1}</span>'
        return f'<span class="copied" data-sentence="{passage.sentence}">{badge} {text}</span>'
    return f'<mark class="new">{text}</mark>' if passage.kind == "new" else text


def copies(analysis: Analysis, pair: Contest) -> None:
    """For each side that is not an extract: its passages, beside the sentences they come from."""
    for side in {side.label: side for side in pair.sides if side.extract is None}.values():
        found = copying(analysis, side.side)
        show.heading(f"What {side.label} copied, and what is new")
        show.claim(found.claim)
        lines = (f'<p dir="auto">{"".join(map(_passage, line))}</p>' for line in found.lines)
        shown = [cards.card(side.label, "".join(lines), cards.colour_of(analysis, side.summary))]
        used = {passage.sentence for line in found.lines for passage in line}
        if sources := sorted(index for index in used if index is not None):
            rows = (show.sentence_html(analysis.document, index) for index in sources)
            shown.append(cards.card("Where it copied from", "".join(rows)))
        st.html(cards.row(shown) + COPY_KEY)


def _word(word: ReferenceWord) -> str:
    text = escape(word.text)
    if word.fate:
        text = f'<mark class="{word.fate}">{text}</mark>'
    elif not word.counted:
        text = f'<span class="cut">{text}</span>'
    return text + escape(word.space)


def _references(analysis: Analysis, summary: Summary) -> None:
    marked = (
        cards.card(f"Reference {number}", f'<p dir="auto">{"".join(map(_word, words))}</p>')
        for number, words in enumerate(content(analysis, summary).references, 1)
    )
    fates = losses.FATE_STYLES.items()
    key = " · ".join(f'<mark class="{fate}">{name}</mark>' for fate, (name, _) in fates)
    st.html(f'{cards.row(marked)}<p class="aside">{key}</p>')


def _holders(analysis: Analysis, summary: Summary) -> None:
    table = loss_tables.holder_table(analysis, summary)
    if table.empty:
        return
    show.heading(f"Where the words that {summary.label} missed are")
    first = show.window("Rows", len(table), HOLDERS, "holder_window")
    shown = table.iloc[first : first + HOLDERS]
    show.figures(shown, selects={"sentence": shown.index.tolist()})


def draw(analysis: Analysis, pair: Contest) -> None:
    shown = {summary.label: summary for summary in pair.summaries}
    options = {"first": pair.first.label, "second": pair.second.label}
    best = None
    with show.refusals():
        best = oracle(analysis, pair.first.side, pair.second.side)
        shown[best.label] = best.summary
        options["oracle"] = best.label
    show.chart(losses.content_chart(analysis, shown), "Reference content")
    caption = "The covered share is ROUGE-1 recall, so it counts stop words too."
    if not analysis.settings.metric.is_rouge:
        caption += f" It does not explain {analysis.settings.metric_title}."
    show.aside(caption)
    marked = shown[options[address.segments("Mark the references against", "marked", options)]]
    _references(analysis, marked)
    copies(analysis, pair)
    if best:
        show.heading("What was possible")
        evidence.claims(analysis, [best.claim])
    _holders(analysis, marked)
