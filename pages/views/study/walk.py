"""On the Errors page: the way through a study's list of documents, with tags and a note."""

from html import escape
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import streamlit as st

from nmfcore.support.validation import InputError
from nmfcore.workspace.index import BLANK, MAX_NOTE_CHARACTERS, Remark
from pages.kit import address, binding, library, session, show
from pages.views.study import catalog
from pages.views.study import view as views
from pages.views.study.documents import ROWS_A_PAGE
from pages.views.study.opening import Opener, opener
from pages.views.study.view import View

STYLE = Path(__file__).with_name("study.css")
# What a row added to the address.
LEAVING = {"study_row": None, "first": None, "second": None}


class _Refusal(NamedTuple):
    """A change that could not be stored. What was typed stays in its field."""

    typed: Any
    seen: Remark
    reason: str


def walk_bar() -> None:
    """Draw Previous, Next, the way back, tags and a note, if the address names a study's list."""
    if address.get("study_row") is None:
        return
    show.css(STYLE)
    with st.container(border=True, key="walk"), show.refusals():
        offered = catalog.offered()
        entry = offered.get(address.get("study") or "")
        if entry is None:
            dismiss = address.link("Dismiss", **catalog.address_of(None))
            show.problem("The link names a study that is not in your workspace.", dismiss)
            return
        try:
            view = views.read(entry, offered)
            _steps(view, opener(view), *_listed(view))
        except InputError as error:
            raise entry.without_path(error) from error
        document = session.choice().document
        if view.study.holds(document):
            _remark(view, document.id)


def _listed(view: View) -> tuple[pd.DataFrame, str]:
    """The list that the address names, and its title."""
    groups = views.groups(view.pair)
    group = address.get("study_list") or views.ALL
    if group not in groups:  # as a tag's list, once no document has that tag
        return pd.DataFrame({"Document": []}), "An empty list"
    order = address.choice("study_order", view.pair.orders)
    search = address.get("study_search") or ""
    return views.documents(view.pair, group, search, order), groups[group]


def _steps(view: View, links: Opener, frame: pd.DataFrame, title: str) -> None:
    id = session.choice().document.id
    ids = list(frame["Document"])
    if id in ids:
        place = ids.index(id)
        following = place + 1
        position = f"{place + 1:,} of {len(ids):,}"
    else:  # as after its tag is taken off: the next one has moved up into its place
        row = address.get("study_row") or ""
        place = following = min(int(row[:9]) - 1, len(ids)) if row.isdecimal() else 0
        position = "this document is not in the list"

    def step(label: str, candidates: range) -> str:
        at = next((at for at in candidates if not links.refusal(ids[at])), None)
        if at is None:
            return f'<span class="button off" aria-disabled="true">{label}</span>'
        values: dict[str, Any] = links.values(ids[at]) | {"study_row": at + 1}
        return address.link(label, button=True, **values)

    page = max(min(place, len(ids) - 1), 0) // ROWS_A_PAGE + 1
    back = LEAVING | {"study_view": "Documents", "study_page": page if page > 1 else None}
    if not ids:
        back["study_list"] = None
    st.html(
        '<nav class="walk" aria-label="The study\'s list">'
        f"{step('Previous', range(place - 1, -1, -1))}"
        f"{step('Next', range(max(following, 0), len(ids)))}"
        f"{address.link('Back to the list', 'Study', button=True, **back)}"
        f"<span><b>{escape(view.entry.name)}</b> · {escape(title)}: {position}</span></nav>"
    )
    if id in ids:
        _numbers(view, links, frame.iloc[place])


def _numbers(view: View, links: Opener, row: pd.Series) -> None:
    pair = view.pair
    chosen = session.choice()
    text = escape(
        f"In the list, {pair.first.label} scores {row['Score']:z.2f} and {pair.second.label} "
        f"{row['Other score']:z.2f} ({pair.metric_title})."
    )
    id = chosen.document.id
    is_as_studied = (
        view.study.holds(chosen.document)
        and chosen.settings.as_dict() == links.settings.as_dict()
        and (address.get("first"), address.get("second")) == (links.first, links.second)
    )
    if not is_as_studied and not links.refusal(id):
        restore = address.link("Show it as studied", **links.values(id))
        text += f" This page now has other settings, methods or references. {restore}"
    st.html(f'<p class="aside">{text}</p>')


def _remark(view: View, id: str) -> None:
    """Each change is stored at once. The keys name the document, so none lands on the next."""
    workspace = library.workspace()
    stored = view.remarks.get(id, BLANK)
    refusals: dict[str, _Refusal] = st.session_state.setdefault("refused_remarks", {})

    def bound(field: str, value: Any) -> dict[str, Any]:
        key = f"remark_{field}_{view.entry.id}_{id}"

        def store(new: Any, old: Any) -> None:
            seen = refusals.pop(key).seen if key in refusals else Remark(**{field: old})
            try:
                workspace.set_remark(view.entry.id, id, Remark(**{field: new}), seen)
            except InputError as error:
                refusals[key] = _Refusal(new, seen, str(error))

        if refusal := refusals.get(key):
            show.problem(f"This is not saved: {refusal.reason}.")
        return binding.bind(key, refusal.typed if refusal else value, store)

    left, right = st.columns([2, 3])
    with left:
        tags = bound("tags", list(stored.tags))
        known = {tag for each in view.remarks.values() for tag in each.tags}
        st.multiselect(
            "Tags",
            sorted(known.union(tags["value"]), key=str.casefold),
            accept_new_options=True,
            placeholder="Type a tag, then Enter",
            wrap=True,
            **binding.with_default(tags, default=tags["value"]),
        )
    with right:
        st.text_area(
            "Note",
            max_chars=MAX_NOTE_CHARACTERS,
            height=68,
            placeholder="Saved when you leave this box",
            **bound("note", stored.note),
        )
