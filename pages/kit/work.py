"""Long computations: an estimate before, progress during, and a cancel that stops them.

Any click makes Streamlit raise inside the running script's next call to it. The solver reports
progress on that thread, so the exception ends the fit.
"""

import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.factorize import is_compiled
from nmfcore.settings import Stage
from pages.kit import show

ASK_ABOVE_SECONDS = 10
SHOW_AFTER_SECONDS = 0.4


def duration(seconds: float) -> str:
    return f"{seconds:.0f} seconds" if seconds < 100 else f"{seconds / 60:.0f} minutes"


def afford(analysis: Analysis, what: str, seconds: float) -> None:
    """If `what` will take long, say how long, and stop the page until the visitor agrees."""
    agreed, key = st.session_state.setdefault("agreed", set()), (what, analysis.key(Stage.SCORES))
    if seconds > ASK_ABOVE_SECONDS and key not in agreed:
        st.info(f"{what} will take about {duration(seconds)}. Fewer models or topics are quicker.")
        st.button("Start", type="primary", on_click=_agree, args=(key,), key="start_work")
        raise show.PageEnd


def _agree(key: Hashable) -> None:
    st.session_state["agreed"].add(key)
    _set_cancelled(None)


def _set_cancelled(job: Hashable) -> None:
    st.session_state["cancelled"] = job


class ProgressBar:
    """A `Progress` that appears, with a Cancel button, once this run has worked for a moment."""

    def __init__(self, job: Hashable) -> None:
        self._job = job
        self._place = st.empty()
        st.session_state["progress_bar"] = self
        self._started = time.monotonic()
        self._drawn = 0.0
        self._bar: st.delta_generator.DeltaGenerator | None = None

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        if now - self._started < SHOW_AFTER_SECONDS or now - self._drawn < 0.2:
            return
        if st.session_state.get("cancelled") == self._job:
            self._stop()
        if self._bar is None:
            row = self._place.container(horizontal=True, vertical_alignment="center")
            self._bar = row.empty()
            row.button("Cancel", on_click=_set_cancelled, args=(self._job,), key="cancel_work")
        self._bar.progress(done / max(total, 1), f"Fitting: {done:,} of {total:,} models")
        self._drawn = now

    def _stop(self) -> None:
        with self._place.container():
            st.info("Cancelled. Change the settings, or go on.")
            st.button("Go on", on_click=_set_cancelled, args=(None,), key="resume_work")
        raise show.PageEnd

    def clear(self) -> None:
        if self._bar is not None:
            self._place.empty()


@contextmanager
def running() -> Iterator[None]:
    """Around a page: says when the solver has to compile, and takes the progress bar away."""
    notice = st.empty()
    if not is_compiled():
        notice.info("Compiling the solver for this machine. Only the first start needs this.")
    try:
        yield
    finally:
        notice.empty()
        if bar := st.session_state.pop("progress_bar", None):
            bar.clear()
