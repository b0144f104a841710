"""The collections of documents that one visitor can open: the server's, and their own."""

from functools import cache
from pathlib import Path

import streamlit as st

from nmfcore.document import Corpus
from nmfcore.serving import served
from nmfcore.support.cache import size_of
from nmfcore.support.validation import InputError

SAMPLES, SERVED = "Samples", "Corpus"
FIRST_SAMPLE, TEACHING_SAMPLE = "harbor-storm", "teaching"
MAX_SESSION_BYTES = 500_000_000


@cache
def samples() -> Corpus:
    from nmfcore.reading import load

    return load(Path(__file__).resolve().parents[2] / "sample_docs")


def own() -> dict[str, Corpus]:
    """What this visitor loaded or added references to. It lives only in their session."""
    return st.session_state.setdefault("collections", {})


def collections() -> dict[str, Corpus]:
    shared = {SERVED: served.corpus} if served.corpus else {}
    return {**shared, SAMPLES: samples(), **own()}


def add(kind: str, corpus: Corpus) -> str:
    """Keep a new collection, and return its name."""
    held = [each for name, each in own().items() if name not in (SAMPLES, SERVED)]
    size = size_of([*held, corpus])
    if held and size > MAX_SESSION_BYTES:
        raise InputError(
            f"that would make {size / 1e6:,.0f} MB of loaded documents, and the limit is "
            f"{MAX_SESSION_BYTES / 1e6:,.0f} MB: remove a collection first"
        )
    number = st.session_state["loads"] = st.session_state.get("loads", 0) + 1
    own()[f"{kind} {number}"] = corpus
    return f"{kind} {number}"
