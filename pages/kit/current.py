"""What this run shows: the document and the settings that the address names."""

from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nmfcore.document import Corpus, Document
from nmfcore.settings import Settings


@dataclass(frozen=True)
class Choice:
    source: str
    corpus: Corpus
    document: Document
    settings: Settings
    combiner: str


def choice() -> Choice:
    return st.session_state["choice"]


def unfinished() -> bool:
    """Whether the page is drawn from fewer models than the settings ask for."""
    return st.session_state.get("unfinished", False)


def status() -> DeltaGenerator:
    """The place above the page for what is said about the whole of it."""
    return st.session_state["status"]
