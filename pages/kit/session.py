"""What a page asks for: the open document's analysis, its ensemble and the selection."""

import re
from dataclasses import dataclass

import streamlit as st

from nmfcore.analysis import Analysis, Model
from nmfcore.serving import served
from nmfcore.support.cache import Cache
from nmfcore.support.progress import Progress
from nmfcore.support.wording import counted
from pages.kit import address, current, growth, show
from pages.kit.current import Choice, choice

__all__ = ["choice"]

# Shared by all visitors. Its keys hold a digest of the text, so only who has a text can hit it.
CACHE = Cache(max_bytes=340_000_000, small_bytes=60_000_000)
NAMED_MODELS = {"baseline": "NMF-TR", "stacking": "Stacking"}


@dataclass(frozen=True)
class Selection:
    """Indices from 0, or None. The topic is one of the selected model's, or else of model 1's."""

    sentence: int | None
    any_model: Model | None
    topic: int | None

    @property
    def model(self) -> int | None:
        """The selected model, if it is a base model."""
        return self.any_model if isinstance(self.any_model, int) else None


def begin(chosen: Choice, progress: Progress) -> None:
    """Make this run's analysis, which keeps what still applies of the last one's."""
    state = st.session_state
    previous = state.get("analysis")
    previous = previous or Analysis(chosen.document, cache=CACHE, plugins=served.plugins)
    fields = {"document": chosen.document, "settings": chosen.settings, "progress": progress}
    state["analysis"] = previous.replaced(**fields)
    state.update(choice=chosen, unfinished=False, drawn=None, selection=None)
    growth.stop_others(state["analysis"])


def analysis() -> Analysis:
    """The open document's analysis. Nothing is fitted until it is needed."""
    return st.session_state["analysis"]


def fitted(whole: Analysis) -> Analysis:
    """What `analysis` gave, over the base models that are finished."""
    if st.session_state["drawn"] is None:
        ready = st.session_state["drawn"] = growth.finished_part(whole)
        if ready.sparsity_note:
            with current.status():
                show.note(ready.sparsity_note)
    return st.session_state["drawn"]


def ensemble() -> Analysis:
    """`fitted`, for a page that compares summaries. Ends the page if there can be only one."""
    whole = analysis()
    budget = whole.settings.budget
    if whole.matrix.A.shape[1] == 1:
        show.lead("The document is one sentence, so there is nothing to compare.")
        show.sentences(whole.document, chosen=[0])
        raise show.PageEnd
    if whole.selector.always_takes_all(budget):
        show.note(f"The whole document fits in {budget}. Lower the budget to see summaries differ.")
    return fitted(whole)


def _index(kind: str, count: int, owner: str) -> int | None:
    """The index that the address selects. It may say "7", or "Model 7" as older links do."""
    if (text := address.get(kind)) is None:
        return None
    number = re.fullmatch(rf"(?:{kind} )?([0-9]{{1,9}})", text.strip().lower())
    if number and 1 <= int(number[1]) <= count:
        return int(number[1]) - 1
    address.refuse(kind, f"{owner} has {counted(count, kind)}", f"selects no {kind}")
    return None


def _model(whole: Analysis) -> Model | None:
    if named := address.matches(address.get("model") or "", NAMED_MODELS):
        return named[0]
    model = _index("model", whole.size, "the ensemble")
    if model is not None and model >= (st.session_state["drawn"] or whole).size:
        show.note(f"Model {model + 1} is not among the models that this page is drawn from yet.")
        return None
    return model


def selection() -> Selection:
    """What the address selects. Ask after `ensemble`, so that the model is a finished one."""
    if st.session_state["selection"] is None:
        whole = analysis()
        with current.status():
            sentence = _index("sentence", len(whole.document.sentences), "the document")
            model = _model(whole) if address.get("model") is not None else None
            topic = None
            if address.get("topic") is not None:
                count = whole.topics if isinstance(model, str) else whole.topic_counts[model or 0]
                topic = _index("topic", int(count), "the model")
        st.session_state["selection"] = Selection(sentence, model, topic)
    return st.session_state["selection"]
