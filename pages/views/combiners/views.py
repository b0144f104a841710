"""The two tabs of Combiners."""

from pathlib import Path

import streamlit as st

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.ensemble import combiner_claims, tables
from nmfcore.diagnose.ensemble.comparison import RERUNS
from nmfcore.diagnose.ensemble.contest import contest
from nmfcore.diagnose.ensemble.working import working
from nmfcore.figures import combiners as figures
from nmfcore.methods import Method
from pages.kit import address, methods, rows, selected, session, show, work
from pages.views.combiners import lines, steps

USUAL_ROWS = 12
MOST_ROWS = 40

_growth_chart = remembered(figures.growth_chart)


def ranks_and_working(analysis: Analysis, chosen: Method) -> None:
    rows.styles(Path(__file__))
    main, side = show.beside()
    with main:
        shown = methods.sound(analysis, methods.without_slow(analysis, analysis.combiners, chosen))
        analysis = methods.judged(analysis, [*shown, "nmf-tr"])
        _lines(analysis, tuple(shown), chosen)
        if chosen in shown:
            with show.refusals():
                _working(analysis, chosen)
    with side:
        found = contest(analysis, tuple(shown))
        selected.panel(
            analysis, "sentence", "model", sentence=(*found.contested, *found.sentences)[0]
        )


def _lines(analysis: Analysis, shown: tuple[Method, ...], chosen: Method) -> None:
    show.claim(combiner_claims.disagreement(analysis, shown), lead=True)
    picture = lines.picture(analysis, shown)
    rows.draw("Ranks by combiner", picture, lines.chosen_marks(contest(analysis, shown), chosen))
    show.chart_downloads(
        lambda: figures.combiner_grid(analysis, shown),
        "Ranks by combiner",
        lambda: tables.contest_table(analysis, shown),
    )


def _working(analysis: Analysis, chosen: Method) -> None:
    found = working(analysis, chosen)
    show.heading(f"How {chosen.label} chooses")
    show.claim(combiner_claims.stopping(analysis, chosen))
    size = min(max(USUAL_ROWS, found.boundary + 4), MOST_ROWS)
    window = rows.page("working_window", found.order.tolist(), size, session.selection().sentence)
    rows.draw("Working", steps.picture(analysis, chosen, window.start, window.stop))
    show.chart_downloads(
        lambda: figures.working_of(analysis, chosen, window),
        "Working",
        lambda: tables.working_table(analysis, chosen),
    )
    claims = [combiner_claims.last_place(analysis, chosen)]
    claims.append(combiner_claims.method_note(analysis, chosen))
    every = address.link("Every method's scores", "Compare", compare_view="Every method")
    st.html(f"{''.join(map(show.claim_html, claims))}<p>{every}</p>")


def growing(analysis: Analysis, chosen: Method) -> None:
    if not methods.sound(analysis, [chosen]):
        return
    seconds = analysis.estimate_seconds((RERUNS - 1) * analysis.size)
    if chosen.stacks:  # it fits again at every size
        seconds *= 3
    work.afford(analysis, "Fitting more ensembles", seconds)
    judged = methods.judged(analysis, [chosen, "nmf-tr"])
    show.claim(combiner_claims.steadiness(judged, chosen), lead=True)
    show.chart(_growth_chart(judged, chosen), "Growth")
    show.aside("Overlap is the sentences that both summaries hold, over those that either holds.")
