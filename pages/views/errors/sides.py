"""Choosing the two summaries. The address has them as `first` and `second`."""

import re

import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.diagnose.errors.contest import Contest, Side, contest
from nmfcore.diagnose.errors.verdict import diagnosis
from nmfcore.settings import Settings
from nmfcore.support.functions import FunctionError
from pages.kit import address, session, show

BASE_MODEL = re.compile(r"model[- ]([0-9]{1,9})", re.IGNORECASE)


def _options(whole: Analysis) -> dict[str | int, str]:
    methods = whole.methods.values()
    usable = [each for each in methods if whole.document.references or not each.needs_references]
    # The visitor's own systems come first, since they are what the visitor came to see.
    usable.sort(key=lambda method: method.kind != "system")
    options: dict[str | int, str] = {method.name: method.label for method in usable}
    return options | {index: f"Model {index + 1}" for index in range(whole.size)}


def _named(key: str, options: dict[str | int, str], usual: str) -> str | int:
    text = address.get(key)
    if text is None:
        return usual
    names = {name: label for name, label in options.items() if isinstance(name, str)}
    if found := address.matches(text, names):
        return found[0]
    if (number := BASE_MODEL.fullmatch(text)) and int(number[1]) - 1 in options:
        return int(number[1]) - 1
    if text in session.choice().corpus.systems:
        address.refuse(key, "that system has no summary of this document", f"uses {options[usual]}")
    else:
        address.refuse(key, "there is no such summary here", f"uses {options[usual]}")
    return usual


def _picker(label: str, key: str, options: dict[str | int, str], usual: str) -> str | int:
    def write(new: str | int) -> dict[str, str | None]:
        name = f"model-{new + 1}" if isinstance(new, int) else new
        return {key: None if new == usual else name}

    side = _named(key, options, usual)
    return address.picker(label, key, options, side, write, label_visibility="collapsed", width=150)


def pickers(whole: Analysis) -> tuple[Side, Side]:
    """Until it is changed here, the first summary follows the sidebar's combiner."""
    options = _options(whole)
    with st.container(horizontal=True, vertical_alignment="center", width="content", wrap=False):
        first = _picker("Summary", "first", options, session.choice().combiner)
        st.text("against")
        rival = "best-base" if whole.document.references else "nmf-tr"
        return first, _picker("Against", "second", options, rival)


def compared(first: Side, second: Side) -> tuple[Analysis, Contest]:
    """The analysis and the pair. No base model is fitted unless a side needs it."""
    analysis = session.analysis()
    models = [side for side in (first, second) if isinstance(side, int)]
    methods = [analysis.method(side) for side in (first, second) if not isinstance(side, int)]
    is_system = any(method.kind == "system" for method in methods)
    if models or any(method.needs_ensemble for method in methods):
        # A system's text can differ from an extract even where all extracts are the same.
        analysis = session.fitted(analysis) if is_system else session.ensemble()
    if any(model >= analysis.size for model in models):
        show.note(f"Model {max(models) + 1} is not fitted yet.")
        raise show.PageEnd
    try:
        if analysis.document.references:
            diagnosis(analysis, first, second)
        return analysis, contest(analysis, first, second)
    except FunctionError as error:
        usual = analysis.changed(best_metric=Settings().metric)
        pair = contest(usual, first, second)  # fails again unless the fault was the metric's
        show.problem(f"{error}. This page uses {usual.settings.metric_title} instead.")
        return usual, pair
