"""The two summaries, the causes of the gap, its checks, and the sentences that make it."""

import streamlit as st

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.errors import loss_tables
from nmfcore.diagnose.errors.chance import REPEATS, Check, reruns
from nmfcore.diagnose.errors.check_claims import repeats_claim
from nmfcore.diagnose.errors.contest import Contest
from nmfcore.diagnose.errors.shapley import gap_shares
from nmfcore.diagnose.errors.verdict import CHECKS, LUCK, Diagnosis, diagnosis
from nmfcore.figures import losses
from pages.kit import address, cards, show, work
from pages.views.errors import evidence

# A click on a sentence changes none of these.
_check_chart = remembered(losses.check_chart)
_share_chart = remembered(losses.share_chart)
_difference_table = remembered(loss_tables.difference_table)


def _summaries(analysis: Analysis, pair: Contest) -> None:
    shown = list({summary.label: summary for summary in pair.summaries}.values())
    shared = cards.shared_sentences(shown)
    copied = address.link("See what it copied", errors_view="Reference content")
    both = (
        cards.summary_card(
            analysis, each, shared, f"<p>{evidence.what_if_link(each) or copied}</p>"
        )
        for each in shown
    )
    st.html(cards.row(both) + cards.legend(analysis, len(shown) > 1))


def _repeats(analysis: Analysis, pair: Contest) -> tuple[Check, ...]:
    methods = [side.method for side in pair.sides]
    if not any(method is None or method.varies_by_run for method in methods):
        return ()
    if not address.toggle(f"Also compare them in {REPEATS} more repeats", "errors_repeats"):
        return ()
    with show.refusals():
        if any(method is None or method.needs_ensemble for method in methods):
            seconds = analysis.estimate_seconds(REPEATS * analysis.size)
            work.afford(analysis, "Fitting the other repeats", seconds)
        checks = reruns(analysis, pair.first.side, pair.second.side)
        show.claim(repeats_claim(analysis, pair, checks))
        return checks
    return ()


def _causes(analysis: Analysis, pair: Contest, found: Diagnosis) -> None:
    if causes := [claim for claim in found.findings if claim.kind not in CHECKS]:
        show.heading(f"Why does {pair.loser.label} score lower?")
        evidence.claims(analysis, causes)


def _checks(analysis: Analysis, pair: Contest, found: Diagnosis) -> None:
    show.heading("Does the gap hold?")
    evidence.claims(analysis, (claim for claim in found.findings if claim.kind in CHECKS))
    repeats = _repeats(analysis, pair)
    show.chart(_check_chart(analysis, pair.first.side, pair.second.side, repeats), "Checks")


def _differences(analysis: Analysis, pair: Contest) -> None:
    sides = (pair.first.side, pair.second.side)
    show.heading("The sentences that differ")
    with show.refusals():
        show.aside(gap_shares(analysis, *sides).claim.text)
        show.chart(_share_chart(analysis, *sides), "Shares of the gap")
        table = _difference_table(analysis, *sides)
        show.figures(table, selects={"sentence": table.index.tolist()})
        show.aside(loss_tables.difference_caption(pair))


def draw(analysis: Analysis, pair: Contest) -> None:
    found = diagnosis(analysis, pair.first.side, pair.second.side)
    _summaries(analysis, pair)
    if found.verdict != "same":
        for section in (_checks, _causes) if found.verdict in LUCK else (_causes, _checks):
            section(analysis, pair, found)
    if pair.are_extracts and pair.differing:
        _differences(analysis, pair)
    show.aside(analysis.settings.signature)
