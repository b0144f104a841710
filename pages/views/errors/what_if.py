"""Tick sentences in and out, and the score follows. The ticks are in the address.

The boxes are plain HTML, and `pages/kit/browser/ticks.js` writes them to the address.
"""

from html import escape
from math import isnan

import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.diagnose.claims import points
from nmfcore.diagnose.errors import loss_tables
from nmfcore.diagnose.errors.contest import Contest
from nmfcore.diagnose.errors.trial import toggle_gains, what_if
from nmfcore.support.wording import numbers
from pages.kit import address, cards, show

KEY = "what_if_sentences"
ROWS = 60


def _row(analysis: Analysis, pair: Contest, index: int, is_ticked: bool, gain: float) -> str:
    holders = {side.label: side.summary for side in pair.sides if index in side.indices}
    tags = "".join(
        f'<span style="--colour: {escape(cards.colour_of(analysis, each))}">{escape(label)}</span>'
        for label, each in holders.items()
    )
    text = escape(analysis.document.sentences[index])
    look = "up" if gain > 0 else "down" if gain < 0 else ""
    effect = "" if isnan(gain) else points(gain, analysis.settings, signed=True)
    box = f'<input type="checkbox" value="{index + 1}" aria-label="Take sentence {index + 1}"'
    box += " checked>" if is_ticked else ">"
    return (
        f'<div class="tick" data-sentence="{index}">{box}<span class="gain {look}">{effect}</span>'
        f'<span class="said" dir="auto"><b class="chip">{index + 1}</b> {text} '
        f'<span class="holders">{tags}</span></span></div>'
    )


def _ticks(analysis: Analysis, pair: Contest, ticked: tuple[int, ...]) -> None:
    total = len(analysis.document.sentences)
    first = show.window("Sentences", total, ROWS, "what_if_window")
    # What either summary holds, or is ticked, stays in the list whatever the window is.
    held = {*ticked, *pair.first.indices, *pair.second.indices}
    shown = sorted({*range(first, min(first + ROWS, total)), *held})
    gains = toggle_gains(analysis, ticked, shown)
    rows = "".join(
        _row(analysis, pair, index, index in ticked, gain)
        for index, gain in zip(shown, gains.tolist(), strict=True)
    )
    start = numbers(pair.first.indices).replace(" ", "")
    facts = cards.facts(analysis.summary_of(ticked)) if ticked else "No sentence is ticked"
    st.html(
        f'<div class="tick-list" data-key="{KEY}" data-start="{start}">'
        f'<p class="running">{facts}</p><div>{rows}</div></div>'
    )


def _starts(pair: Contest) -> None:
    starts = {side.label: list(side.indices) for side in pair.sides if side.indices}
    links = [
        address.link(f"Start from {label}", button=True, what_if_sentences=indices)
        for label, indices in starts.items()
    ]
    links.append(address.link("Clear", button=True, what_if_sentences=[]))
    st.html(f'<p class="starts">{"".join(links)}</p>')


def draw(analysis: Analysis, pair: Contest) -> None:
    ticked = address.indices(KEY, len(analysis.document.sentences))
    ticked = pair.first.indices if ticked is None else ticked
    main, side = st.columns([3, 2])
    with main.container(key="what_if_list"):
        _starts(pair)
        show.aside("Beside each box stands the change in score that ticking or clearing it makes.")
        with show.refusals():
            _ticks(analysis, pair, ticked)
    with side.container(key="what_if_score"):
        if not ticked and not analysis.settings.metric.is_rouge:
            show.lead("Tick a sentence to get a score.")
            return
        claim = what_if(analysis, ticked, pair.first.side, pair.second.side)
        show.lead(claim.text)
        show.figures(loss_tables.measure_table(analysis, claim.summaries))
        show.aside(
            "Position runs from the first sentence, 0%, to the last, 100%. Repeated terms are "
            "those that an earlier sentence of the summary has already."
        )
        if ticked:
            cards.summaries(analysis, claim.summaries[:1])
