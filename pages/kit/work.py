"""Long computations besides the ensemble: an estimate before, progress during, and Cancel.

Any click makes Streamlit raise inside the running script's next call to it. The solver reports
progress on that thread, so the exception ends the fit.
"""

import threading
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nmfcore import factorize
from nmfcore.analysis import Analysis
from nmfcore.settings import Stage
from nmfcore.support.wording import counted
from pages.kit import current, notices

ASK_ABOVE_SECONDS = 10
SHOW_AFTER_SECONDS = 0.4
REDRAW_SECONDS = 0.2


def duration(seconds: float) -> str:
    if seconds < 100:
        return counted(round(seconds), "second")
    return counted(round(seconds / 60), "minute")


def afford(analysis: Analysis, what: str, seconds: float) -> None:
    """If `what` will take long, say how long, and end the view until the visitor agrees.

    The agreement is kept under `what`, which must therefore hold no count that changes.
    """
    if current.unfinished():
        notices.note(f"{what} waits until all the ensemble's models are fitted.")
        raise notices.PageEnd
    agreed = st.session_state.setdefault("agreed", set())
    job = (what, analysis.key(Stage.SCORES))
    if seconds > ASK_ABOVE_SECONDS and job not in agreed:
        notices.note(f"{what} will take about {duration(seconds)}. Fewer topics are quicker.")
        st.button("Start", type="primary", on_click=_agree, args=(job,), key=f"start_{what}")
        raise notices.PageEnd


def _agree(job: Hashable) -> None:
    st.session_state["agreed"].add(job)
    _set_cancelled(None)


def _set_cancelled(job: Hashable) -> None:
    st.session_state["cancelled"] = job


class ProgressBar:
    """A `Progress` that appears, with a Cancel button, once this run has worked for a moment."""

    def __init__(self, job: Hashable, place: DeltaGenerator) -> None:
        self._job = job
        self._place = place
        self._thread: int | None = threading.get_ident()
        self._started = time.monotonic()
        self._drawn = 0.0
        self._stops = 0
        self._bar: DeltaGenerator | None = None

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        # A download is built on another thread, where nothing can be drawn.
        if threading.get_ident() != self._thread or now - self._started < SHOW_AFTER_SECONDS:
            return
        if done < total and now - self._drawn >= REDRAW_SECONDS:
            self._draw(done, total)
            self._drawn = now

    def _draw(self, done: int, total: int) -> None:
        if st.session_state.get("cancelled") == self._job:
            self._stop()
        if self._bar is None:
            self._place = self._place.empty()  # made only now, as every element costs a little
            row = self._place.container(horizontal=True, vertical_alignment="center", key="working")
            self._bar = row.empty()
            row.button("Cancel", on_click=_set_cancelled, args=(self._job,), key="cancel_work")
        self._bar.progress(done / total, f"Fitting: {done:,} of {counted(total, 'model')}")

    def _stop(self) -> None:
        self._stops += 1
        notices.note("Cancelled. Change the settings, or go on.")
        st.button("Go on", on_click=_set_cancelled, args=(None,), key=f"resume_{self._stops}")
        raise notices.PageEnd

    def close(self) -> None:
        self._thread = None
        if self._bar is not None:
            self._place.empty()


@contextmanager
def running(chosen: current.Choice) -> Iterator[ProgressBar]:
    """Around a page: its progress bar, and what there is to say about the solver."""
    place = current.status()
    compiling = None
    with place:
        if reason := factorize.fallback_reason():
            notices.note(reason)
        elif not factorize.is_compiled():
            with (compiling := st.empty()):
                notices.note("Compiling the solver for this machine. This is needed only once.")
    bar = ProgressBar((st.session_state["page"], chosen.document.digest, chosen.settings), place)
    try:
        yield bar
    finally:
        bar.close()
        if compiling:
            compiling.empty()
