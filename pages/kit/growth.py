"""An ensemble that takes long grows in the background, and the page draws what is finished."""

from collections.abc import Callable, Hashable
from functools import partial

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from nmfcore.analysis import Analysis
from nmfcore.growing import Growth
from nmfcore.settings import Stage
from nmfcore.support.wording import counted
from pages.kit import current, notices, query

AT_ONCE_SECONDS = 1.5
POLL_SECONDS = 0.5


def _key(analysis: Analysis) -> Hashable:
    return analysis.key(Stage.FITS), analysis.settings.models


def stop_others(analysis: Analysis) -> None:
    """A visitor grows one ensemble at a time: the one that the address names."""
    key, growth = st.session_state.get("growth", (None, None))
    if growth and key != _key(analysis):
        growth.stop()
        del st.session_state["growth"]


def _presence() -> Callable[[], bool]:
    """Tells, on any thread, whether this visitor's browser is still connected."""
    context = get_script_run_ctx()
    assert context is not None
    return partial(runtime.get_instance().is_active_session, context.session_id)


def finished_part(analysis: Analysis) -> Analysis:
    """The analysis over the models that are ready. Ends the view while there are none."""
    missing = analysis.size - analysis.fitted_models
    if "growth" not in st.session_state:
        if not missing or analysis.estimate_seconds(missing) <= AT_ONCE_SECONDS:
            _ = analysis.raw_fits
            return analysis
        st.session_state["growth"] = (_key(analysis), Growth(analysis, _presence()))
    growth: Growth = st.session_state["growth"][1]
    count = growth.usable
    if count == analysis.size:
        return analysis
    if not current.unfinished():
        st.session_state["unfinished"] = True
        with current.status():
            every = None if growth.is_stopped else POLL_SECONDS
            st.fragment(_banner, run_every=every)(growth, count, growth.is_stopped)
        if growth.error:
            with current.status(), notices.refusals():
                raise growth.error
    if not count:
        raise notices.PageEnd
    return analysis.first(count)


def _state(growth: Growth, drawn: int) -> str:
    whole = counted(growth.size, "model")
    if growth.is_stopped and not drawn:
        return f"Stopped before the first of {whole} was finished."
    if growth.is_stopped:
        return f"Stopped. This page is drawn from {drawn:,} of {whole}."
    if not drawn:
        return f"Fitting {whole}. Results appear as soon as the first ones are ready."
    return (
        f"This page is drawn from the first {drawn:,} of {whole}. "
        f"It grows as more finish: {growth.finished:,} so far."
    )


def _banner(growth: Growth, drawn: int, was_stopped: bool) -> None:
    if not growth.is_stopped:
        growth.start()  # also after a lost connection, which ends it
    # The page's own run goes on to its end, and only a later look at the ensemble redraws it.
    if query.is_fragment_run() and (growth.usable, growth.is_stopped) != (drawn, was_stopped):
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center", key="growing"):
        st.progress(growth.finished / growth.size, _state(growth, drawn))
        if growth.is_stopped:
            st.button("Go on", type="primary", on_click=growth.start, key="grow_on")
        else:
            st.button("Stop", on_click=growth.stop, key="grow_stop")
