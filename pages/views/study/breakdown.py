"""Where the chosen pair differs: by slice of the corpus, and by verdict and cause."""

import time
from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st

from nmfcore.figures import study_pair as figures
from nmfcore.studies.slices import CAPTION
from nmfcore.support.wording import counted
from nmfcore.workspace.disk import disk_errors
from pages.kit import address, library, show
from pages.views.study import opening
from pages.views.study.view import View


def _to_the_list() -> dict[str, Any]:
    """A click on a slice or a cause opens all its documents, from the top."""
    fresh = {"study_search": "", "study_page": "1"}
    return {"study_view": "Documents"} | {key: fresh[key] for key in fresh if address.get(key)}


def _linked_table(frame: pd.DataFrame, link: str, formats: Mapping[str, str]) -> None:
    """A table whose `link` column opens each row's documents."""

    written = {
        column: ["–" if pd.isna(value) else format(value, form) for value in frame[column]]
        for column, form in formats.items()
    }
    names = frame[link].items()
    links = [address.link(str(name), study_list=key, **_to_the_list()) for key, name in names]
    show.figures(frame.assign(**written), html={link: links})


def slices(view: View) -> None:
    pair = view.pair
    frame = pair.slices()
    for claim in view.claims("slices", "slice"):
        show.claim(claim)
    if not frame.empty:
        show.aside("Click a slice to list its documents.")
        chart = figures.gain_by_slice(pair, also=_to_the_list())
        show.chart(chart, "Gain by slice", lambda: frame, pair.signature)
        shown = frame.assign(**{"Stands out": frame["Stands out"].map({True: "yes", False: ""})})
        gains = dict.fromkeys(["Gain", "From", "To", "Against the rest"], "+z.2f")
        _linked_table(shown, "Slice", {"Documents": ",", "Holm p": ".3f", **gains})
        show.aside(CAPTION)
    for sentence in pair.absent_slices:
        show.aside(sentence)


def causes(view: View) -> None:
    pair = view.pair
    if not pair.can_diagnose:
        show.note("Verdicts and causes are counted for two different methods of one study.")
        return
    if pair.undiagnosed:
        _diagnose(view)
    frame = pair.causes()
    for claim in view.claims("causes"):
        show.claim(claim)
    if not frame.empty:
        show.aside(
            "Click a verdict or a cause to list its documents. A cause says why the loser lost, "
            f"so that of a win is about {pair.second.label}."
        )
        chart = figures.cause_counts(pair, also=_to_the_list())
        show.chart(chart, "Verdicts and causes", lambda: frame, pair.signature)
        _linked_table(frame, "Name", {"Documents": ",", "Share": ".0%", "Gain": "+z.2f"})


def _diagnose(view: View) -> None:
    """Any click ends it, and what is done is kept."""
    pair = view.pair
    links = opening.opener(view)
    if links.obstacle:
        show.note(f"The causes cannot be counted. {links.obstacle}")
        return
    place = st.empty()
    with place.container():
        show.note(f"{counted(pair.undiagnosed, 'document')} of {pair.count:,} to diagnose.")
        is_asked = st.button("Count the verdicts and causes", type="primary", key="diagnose")
    if not is_asked:
        return
    with place.container():
        bar = st.progress(0.0)
        st.button("Stop", key="stop_diagnosis")
    folder = library.workspace().folder
    drawn = 0.0

    def progress(done: int, total: int) -> None:
        nonlocal drawn
        if time.monotonic() - drawn > 0.3:
            drawn = time.monotonic()
            bar.progress(done / max(total, 1), f"{done:,} of {counted(total, 'document')}")
            if view.entry.kept:
                folder.require_headroom()

    with show.refusals(), disk_errors("store the causes"):
        pair.diagnose(links.corpus, progress, threads=1, store=view.entry.kept is not None)
        st.rerun()
