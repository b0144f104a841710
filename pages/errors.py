"""Why did this summary lose?"""

from html import escape
from typing import Any

import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.diagnose.ensemble.comparison import RERUNS
from nmfcore.diagnose.errors import loss_tables
from nmfcore.diagnose.errors.causes import points
from nmfcore.diagnose.errors.chance import Check, luck, reruns
from nmfcore.diagnose.errors.contest import Contest, Side, contest
from nmfcore.diagnose.errors.shapley import gap_shares
from nmfcore.diagnose.errors.verdict import diagnosis
from nmfcore.figures import losses
from nmfcore.methods import METHODS
from nmfcore.support.wording import counted
from pages.kit import cards, loading, session, show, work
from pages.views.errors import coverage, reference_content, score_parts, what_if

LABELS = {name: method.label for name, method in METHODS.items()} | {"model": "A base model"}


def side(analysis: Analysis, key: str, label: str, usual: str) -> Side:
    """Left empty, the box follows `usual`, so the first summary follows the sidebar."""
    offered = [name for name in LABELS if name != "best-base" or analysis.document.references]
    options: dict[str, Any] = {"bind": "query-params", "label_visibility": "collapsed"}
    name = st.selectbox(
        label,
        offered,
        None,
        LABELS.__getitem__,
        key,
        placeholder=LABELS[usual],
        width=160,
        **options,
    )
    if name != "model":
        return name or usual
    number = st.number_input(
        f"{label}: model", 1, analysis.size, key=f"{key}_model", width=80, **options
    )
    return number - 1


def chosen_pair(analysis: Analysis) -> Contest:
    first = side(analysis, "first", "Summary", session.choice().combiner)
    st.text("against")
    rival = "best-base" if analysis.document.references else "nmf-tr"
    return contest(analysis, first, side(analysis, "second", "Against", rival))


def in_words(analysis: Analysis, pair: Contest) -> None:
    findings = diagnosis(analysis, pair.first.side, pair.second.side).findings
    items = "".join(f"<li><b>{escape(f.title)}.</b> {escape(f.text)}</li>" for f in findings)
    if items:
        st.html(f'<ul class="findings">{items}</ul>')
    side_by_side(analysis, pair)
    cards.references(analysis, pair.loser.summary)
    show.aside(analysis.settings.signature)


def side_by_side(analysis: Analysis, pair: Contest) -> None:
    shown = {side.label: side.summary for side in (pair.first, pair.second)}
    cards.summaries(analysis, list(shown.values()))


def rerun_checks(analysis: Analysis, pair: Contest) -> tuple[Check, ...]:
    more = RERUNS - 1
    if not st.toggle(f"Also fit {more} more ensembles, and compare again in each"):
        return ()
    seconds = analysis.estimate_seconds(more * analysis.size)
    work.afford(analysis, f"Fitting {more} more ensembles", seconds)
    checks = reruns(analysis, pair.first.side, pair.second.side)
    ahead, behind = sum(c.gap < 0 for c in checks), sum(c.gap > 0 for c in checks)
    show.lead(
        f"In {more} more runs, {pair.first.label} wins {ahead}, ties {more - ahead - behind} "
        f"and loses {behind}."
    )
    return checks


def is_it_real(analysis: Analysis, pair: Contest) -> None:
    sides = (pair.first.side, pair.second.side)
    found = luck(analysis, *sides)
    show.chart(losses.check_chart(analysis, *sides, rerun_checks(analysis, pair)))
    show.aside(
        "A real gap points the same way on each reference, cut and whole. "
        + "Held out: the best base is picked on one reference and scored on the others. "
        * bool(found.held_out)
        + "A second reference would allow more checks. " * (not found.by_reference)
        + f"The best of {analysis.size} random summaries scores {points(found.best_random)}."
    )


def differences(analysis: Analysis, pair: Contest) -> None:
    if not pair.differing:
        show.aside("No sentence differs. Choose another summary above.")
        return
    sides = (pair.first.side, pair.second.side)
    show.chart(losses.share_chart(analysis, *sides))
    show.figures(loss_tables.difference_table(analysis, *sides))
    orders = gap_shares(analysis, *sides).orders
    show.aside(
        "A sentence's Shapley share is its mean effect over "
        + (f"{orders} sampled orders" if orders else "every order")
        + " of changing one summary into the other, so the shares add up to the gap. "
        "“Out by 3” is three places short of the summary."
    )


def without_references(pair: Contest) -> str:
    differ = counted(len(pair.differing), "sentence") if pair.differing else "no sentence"
    return (
        f"{pair.first.label} and {pair.second.label} differ in {differ}. With no reference, "
        "neither can be said to lose: add one for a diagnosis."
    )


heading = st.container(horizontal=True, vertical_alignment="center")
with heading:
    show.question("Why did this summary lose?")
current = session.ensemble()
with heading:
    chosen = chosen_pair(current)
ANY_DOCUMENT = {
    "Why that score": score_parts.draw,
    "Coverage": lambda analysis, _: coverage.draw(analysis),
}
if current.document.references:
    show.lead(diagnosis(current, chosen.first.side, chosen.second.side).headline)
    VIEWS = {
        "Diagnosis": in_words,
        "Is it real?": is_it_real,
        "Sentences that differ": differences,
        "Reference content": reference_content.draw,
        "What if": what_if.draw,
        **ANY_DOCUMENT,
    }
else:
    show.lead(without_references(chosen))
    VIEWS = {
        "Side by side": side_by_side,
        **ANY_DOCUMENT,
        "Add a reference": lambda *_: loading.add_references(),
    }
show.views("errors_view", VIEWS, current, chosen)
