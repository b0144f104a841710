"""The studies that one visitor can open: their own, and those that the operator named."""

import threading
import time
from functools import lru_cache
from pathlib import Path

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from nmfcore.serving import served
from nmfcore.settings import Settings
from nmfcore.studies import Study, open_study
from nmfcore.studies.background import BackgroundStudy
from nmfcore.studies.design import Design, unvaried
from nmfcore.studies.store import MANIFEST, Entry
from nmfcore.support.validation import InputError
from pages.kit import library, session, show, work

MOST_OWN = 3
PRESETS = {
    "Quick: sizes 2, 10 and 30, one run": True,
    "The paper's design: ten sizes up to 100, ten runs": False,
}


def own() -> dict[str, BackgroundStudy]:
    if "own_studies" not in st.session_state:
        st.session_state["own_studies"] = {}
        if runtime.exists() and (context := get_script_run_ctx()):
            watched = (runtime.get_instance(), context.session_id, st.session_state["own_studies"])
            threading.Thread(target=_discard_after, args=watched, daemon=True).start()
    return st.session_state["own_studies"]


def _discard_after(server: runtime.Runtime, visitor: str, jobs: dict[str, BackgroundStudy]) -> None:
    """Streamlit's own hook fires when a connection drops for a moment, which would lose work."""
    grace, seen = st.get_option("server.disconnectedSessionTTL") + 1, time.monotonic()
    ending = (runtime.RuntimeState.STOPPING, runtime.RuntimeState.STOPPED)
    while time.monotonic() - seen < grace and server.state not in ending:
        time.sleep(0.5)
        if server.is_active_session(visitor):
            seen = time.monotonic()
    while jobs:
        jobs.popitem()[1].discard()


def _stored() -> dict[str, Path]:
    if not served.studies:
        return {}
    manifests = [served.studies / MANIFEST, *sorted(served.studies.glob(f"*/{MANIFEST}"))]
    return {f"Stored: {file.parent.name}": file.parent for file in manifests if file.is_file()}


def offered() -> dict[str, Path]:
    """A visitor picks one of these names, and never gives a path."""
    return {name: job.path for name, job in reversed(own().items())} | _stored()


def opened(path: Path) -> Study:
    """Read once for as long as its files stay as they are."""
    parts = (path / name for name in (MANIFEST, "rows", "failures"))
    return _open(path, tuple(part.exists() and part.stat().st_mtime_ns for part in parts))


@lru_cache(maxsize=6)
def _open(path: Path, _changed: tuple[int, ...]) -> Study:
    return open_study(path)


def starter() -> None:
    chosen = session.choice()
    show.aside(
        f"Runs on {chosen.source} ({chosen.corpus.describe()}) with the sidebar's seed, budget and "
        "scoring settings. Only you can see it, and it is deleted after you close or reload the "
        "page, so download what you want to keep."
    )
    preset = st.radio("Design", list(PRESETS), label_visibility="collapsed")
    if st.button("Run the study", type="primary", key="run_study"):
        with show.refusals():
            _start(chosen, PRESETS[preset])
    show.aside(
        "A study that is to be kept runs with “nmfcore study PATH --out DIR”, and "
        "“nmfcore app PATH --studies DIR” offers it here."
    )


def _start(chosen: session.Choice, quick: bool) -> None:
    if any(job.running for job in own().values()):
        raise InputError("one of your studies is still running: wait for it, or cancel it")
    if len(own()) >= MOST_OWN:
        raise InputError(f"you can keep {MOST_OWN} studies here: remove one first")
    job = BackgroundStudy(chosen.corpus, Design.of(quick=quick, **unvaried(chosen.settings)))
    number = st.session_state["studies_run"] = st.session_state.get("studies_run", 0) + 1
    name = st.session_state["pending_study"] = f"Study {number}: {chosen.source}"
    own()[name] = job
    st.rerun()


@st.fragment(run_every=1)
def progress(job: BackgroundStudy) -> None:
    if not job.running:
        st.rerun()
    text = f"{job.done:,} of {job.total:,} documents"
    if job.queued:
        text = "Starting, or waiting for other studies on this server"
    elif (left := job.seconds_left) is not None:
        text += f", about {work.duration(left)} left"
    st.progress(job.done / job.total, text)
    st.button("Cancel", on_click=job.cancel, key="cancel_study")


def remove(name: str) -> None:
    if job := own().pop(name, None):
        job.discard()


def open_document(study: Study, id: str, settings: Settings, combiner: str) -> None:
    """Go to the Compare page, but only with the very text and references that were studied."""
    collections = library.collections()
    sources = [name for name in (session.choice().source, *collections) if id in collections[name]]
    for source in sources:
        if Entry.of(collections[source][id]) == study.documents[id]:
            session.choose(source, id, settings, combiner)
            st.switch_page(Path(__file__).resolve().parents[1] / "compare.py")
    show.problem(
        f"The loaded {id} has another text, title or references than the one that was studied."
        if sources
        else f"{id} isn't loaded. Load the study's documents on the Document page to open it."
    )
