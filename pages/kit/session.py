"""What this visitor is looking at, and its analysis."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.document import Corpus, Document
from nmfcore.settings import Settings
from nmfcore.support.cache import Cache
from pages.kit import library, show, work

# Shared by all visitors. Its keys hold a digest of the text, so only who has a text can hit it.
CACHE = Cache(max_bytes=400_000_000)


@dataclass(frozen=True)
class Choice:
    """The sidebar's values."""

    source: str
    document: Document
    settings: Settings
    combiner: str

    @property
    def corpus(self) -> Corpus:
        return library.collections()[self.source]


def choice() -> Choice:
    return st.session_state["choice"]


def analysis() -> Analysis:
    """The chosen document's analysis. Call it once a page: its progress bar shows here."""
    chosen = choice()
    previous = st.session_state.get("analysis") or Analysis(chosen.document, cache=CACHE)
    progress = work.ProgressBar((chosen.document.digest, chosen.settings))
    st.session_state["analysis"] = previous.replaced(
        document=chosen.document, settings=chosen.settings, progress=progress
    )
    return st.session_state["analysis"]


def fitted(current: Analysis) -> Analysis:
    """Fit the base models, after asking if that will take long."""
    if missing := current.size - current.fitted_models:
        work.afford(current, f"Fitting {missing:,} models", current.estimate_seconds(missing))
    _ = current.raw_fits
    return current


def ensemble() -> Analysis:
    """`analysis`, fitted. Stops the page, saying why, where there is nothing to compare."""
    current = analysis()
    budget = current.settings.budget
    if current.matrix.A.shape[1] == 1:
        show.lead("The document is one sentence, so there is nothing to compare.")
        show.sentences(current.document, chosen=[0])
        raise show.PageEnd
    if current.selector.always_takes_all(budget):
        st.info(f"The whole document fits in {budget}. Lower the budget to see summaries differ.")
    return fitted(current)


def choose(
    source: str, document_id: str, settings: Settings | None = None, combiner: str | None = None
) -> None:
    """Set the sidebar from the next run on. Follow it with `st.rerun` or `st.switch_page`."""
    values: dict[str, Any] = {"source": source, "doc": document_id}
    if combiner:
        values["combiner"] = combiner
    if settings:
        values |= settings.as_dict() | {
            "budget": settings.budget.size,
            "unit": settings.budget.unit,
        }
        values["coverage_without"] = list(settings.coverage_without)
        if not isinstance(settings.start, str):
            values |= {"start": "constant", "constant": settings.start}
    st.session_state["pending"] = values
