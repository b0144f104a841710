"""Why did this summary lose?"""

from pathlib import Path

import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.diagnose.errors.contest import Contest
from nmfcore.diagnose.errors.verdict import VERDICTS, diagnosis, unscored
from pages.kit import additions, address, cards, session, show
from pages.views.errors import diagnosis as diagnosis_view
from pages.views.errors import evidence, reference_content, scores, sides, what_if
from pages.views.study.walk import walk_bar

# A page has the first three if its document has references, and otherwise the last.
DEPENDENT_TABS = {"Diagnosis", "Reference content", "What if", "Side by side"}


def side_by_side(analysis: Analysis, pair: Contest) -> None:
    cards.summaries(analysis, list({each.label: each for each in pair.summaries}.values()))
    reference_content.copies(analysis, pair)
    show.heading("Add a reference")
    additions.add_reference()


def draw() -> None:
    show.css(Path(evidence.__file__).with_name("style.css"))
    walk_bar()
    heading = st.container(horizontal=True, vertical_alignment="center", key="errors_heading")
    with heading:
        show.question("Why did this summary lose?")
        first, second = sides.pickers(session.analysis())
    analysis, pair = sides.compared(first, second)
    if analysis.document.references:
        found = diagnosis(analysis, pair.first.side, pair.second.side)
        evidence.headline(found.claim, VERDICTS[found.verdict])
        views = {
            "Diagnosis": diagnosis_view.draw,
            "Reference content": reference_content.draw,
            "What if": what_if.draw,
        }
    else:
        show.lead(unscored(pair).text)
        views = {"Side by side": side_by_side}
    views["Why that score"] = scores.draw
    address.tabs("errors_view", views, analysis, pair, absent=DEPENDENT_TABS - views.keys())


draw()
