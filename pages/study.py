"""Does it hold over a corpus, and which documents should I open?"""

from collections.abc import Mapping
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from nmfcore.support.validation import InputError
from pages.kit import address, forms, library, show
from pages.views.study import breakdown, catalog, documents, results, starter, view
from pages.views.study.catalog import NEW, Offered
from pages.views.study.walk import STYLE

VIEWS = {
    "Methods": results.overview,
    "Slices": breakdown.slices,
    "Causes": breakdown.causes,
    "Documents": documents.draw,
    "Ensembles": results.ensembles,
    "Tables": results.paper_tables,
    "Download": results.download,
}
WIDTHS = {"Method": 160, "Against": 160, "From": 150, "Metric": 124, "Models": 84, "Repeat": 76}


def chosen_study(offered: Mapping[str, Offered]) -> Offered | None:
    """With none in the address it is the server's first, so that a link always means one study."""
    stored = [entry for entry in offered.values() if entry.kept is None]
    id = address.get("study") or (stored[0].id if stored else NEW)
    if id != NEW and id not in offered:
        show.problem("The link names a study that is not in your workspace.")
    return offered.get(id)


def list_of(offered: Mapping[str, Offered]) -> None:
    show.heading("Open a study")
    for entry in offered.values():
        link = address.link(entry.name, **catalog.address_of(entry.id))
        st.html(f'<p class="findings">{link} · {escape(catalog.state_text(entry))}</p>')


def header(entry: Offered, offered: Mapping[str, Offered]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        names = {id: each.name for id, each in offered.items()}
        address.picker(
            "Study",
            "study",
            names,
            entry.id,
            catalog.address_of,
            label_visibility="collapsed",
            width=340,
        )
        st.html(address.link("New study", button=True, **catalog.address_of(NEW)), width="content")
        if entry.kept:
            forms.ask_button("Remove", entry.id)
    if entry.kept:
        remove = partial(library.workspace().remove_study, entry.id)
        text = catalog.removal_question(entry)
        closed = catalog.address_after_removing(entry.id) | {"study": NEW}
        forms.question(entry.id, text, "Yes, remove it", remove, **closed)


def control(label: str, key: str, options: Mapping[Any, str], default: Any) -> Any:
    """A choice of one is not drawn."""
    value = address.choice(key, options, default)
    if len(options) < 2:
        return value

    def write(new: Any) -> dict[str, Any]:
        # Slices and causes are the pair's own, and another study has other methods.
        dropped = ["study_page", *(["study_against"] if key == "study_with" else [])]
        if (address.get("study_list") or "").startswith(("cause:", "verdict:")):
            dropped.append("study_list")
        return {**dict.fromkeys(dropped), key: None if new == default else new}

    return address.picker(label, key, options, value, write, width=WIDTHS.get(label, 120))


def results_of(entry: Offered, offered: Mapping[str, Offered]) -> None:
    study = catalog.opened(entry)
    if not study.finished:
        show.problem(f"The study has no results: {study.describe()}.")
        results.failures(study)
        return
    with st.container(horizontal=True, vertical_alignment="bottom", key="study_controls"):
        chosen = view.read(entry, offered, control)
    for claim in chosen.claims("gain", "differences", "supervised"):
        show.claim(claim, lead=claim.kind == "gain")
    address.tabs("study_view", VIEWS, chosen)
    held = f"Holds {study.describe()}. The sidebar's settings do not change it."
    show.aside(f"{held} {chosen.pair.signature}")
    results.failures(study)


def page() -> None:
    show.css(STYLE)
    show.question("Does it hold over a corpus, and which documents should I open?")
    offered = catalog.offered()
    entry = chosen_study(offered)
    if entry is None:
        if offered:
            list_of(offered)
        starter.new_study()
        return
    header(entry, offered)
    try:
        if entry.kept:
            starter.unfinished(entry)
        results_of(entry, offered)
    except InputError as error:
        raise entry.without_path(error) from error


page()
