"""What a workspace holds, each item with a way to open it and to remove it."""

from collections.abc import Callable
from functools import partial
from html import escape

import streamlit as st

from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted, listed
from nmfcore.workspace import Workspace
from nmfcore.workspace.disk import size_text
from nmfcore.workspace.index import Index
from pages.kit import address, forms, session, show, visitor
from pages.views.study import catalog


def overview(workspace: Workspace) -> None:
    limit = size_text(workspace.folder.storage.visitor_bytes)
    if workspace.index().is_empty():
        show.lead(
            "Nothing is kept yet. The texts, references and systems that you add, and your "
            f"studies, tags and notes, will be kept here, up to {limit}."
        )
        st.html(
            address.link("Add your own text", "Document", button=True, document_view="Add your own")
        )
    else:
        show.lead(f"Your work takes {size_text(workspace.folder.size())} of {limit}.")
    if visitor.has_cookie():
        show.aside(
            f"{_expiry(workspace)} This browser finds it by a cookie, so a link shows nobody else "
            "your work. Download it before you clear your cookies or change browsers."
        )
    else:
        show.problem(
            "This browser sent no cookie, so your work can be found only until you close or "
            "reload this page. Allow cookies for this site, or download your work."
        )


def _expiry(workspace: Workspace) -> str:
    days = workspace.folder.keep_days
    if days is None:
        return "It is kept until you delete it."
    rule = f"This server deletes it {counted(days, 'day')} after your last visit"
    if last_day := workspace.folder.expiry():
        return f"{rule}: as of now, after {last_day.day} {last_day:%B %Y}."
    return f"{rule}."


def _item(
    key: str, title: str, facts: str, question: str, remove: Callable[[], None], **then: None
) -> None:
    """`title` is HTML, and `then` takes the item out of the address once it is removed."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(f'<div style="overflow-wrap: anywhere">{title}<br>{escape(facts)}</div>')
        forms.ask_button("Remove", key)
    forms.question(key, question, "Yes, remove it", remove, **then)


def collections(workspace: Workspace) -> None:
    index = workspace.index()
    sources = dict.fromkeys([*index.collections, *index.edits])
    open_source = session.choice().source
    if sources:
        show.heading("Documents")
    for source in sources:
        kept = index.collections.get(source)
        edits = _edits_text(workspace, source)
        if kept:
            name = kept.name
            facts = counted(kept.count, "document") + (f"; {edits}" if edits else "")
            question = f"Remove “{name}”?{_copies_text(index, source)}"
        else:
            name = f"Your changes to {source}"
            facts = edits
            question = f"Remove your changes to {source}? The server's documents stay."
        title = escape(name)
        if kept or source in workspace.shared:
            title = address.link(name, "Document", source=source, doc=None, document_view=None)
        remove = partial(workspace.remove_collection, source)
        closed = dict.fromkeys(["source", "doc"] if kept and source == open_source else [])
        _item(f"collection_{source}", title, facts, question, remove, **closed)


def _edits_text(workspace: Workspace, source: str) -> str:
    try:
        edits = workspace.edits(source)
    except InputError as error:
        return str(error)
    systems = {output.system for edit in edits for output in edit.outputs}
    removed_systems = {name for edit in edits for name in edit.removed_systems}
    counts = [
        (sum(len(edit.references) for edit in edits), "reference", "added"),
        (sum(len(edit.removed_references) for edit in edits), "reference", "removed"),
        (len(systems), "system", "added"),
        (len(removed_systems), "system", "removed"),
    ]
    return ", ".join(f"{counted(count, noun)} {verb}" for count, noun, verb in counts if count)


def _copies_text(index: Index, source: str) -> str:
    names = [f"“{study.name}”" for study in index.studies.values() if study.source == source]
    if not names:
        return ""
    return f" A copy of the documents stays until you also remove {listed(names)}."


def studies(workspace: Workspace) -> None:
    index = workspace.index()
    offered = catalog.offered()
    ids = dict.fromkeys([*index.studies, *index.remarks])
    if ids:
        show.heading("Studies, tags and notes")
    for id in ids:
        remarks = f"tags or notes on {counted(len(index.remarks.get(id, {})), 'document')}"
        if id in index.studies:
            name = index.studies[id].name
            facts = catalog.state_text(offered[id]) + (
                f"; {remarks}" if id in index.remarks else ""
            )
            question = catalog.removal_question(offered[id])
        else:
            studied = offered[id].name if id in offered else "a study that is not offered here"
            name = f"Your notes on {studied}"
            facts = remarks.capitalize()
            question = f"Remove your {remarks}?"
        title = escape(name)
        if id in offered:
            title = address.link(name, "Study", **catalog.address_of(id))
        closed = catalog.address_after_removing(id)
        _item(f"study_{id}", title, facts, question, partial(workspace.remove_study, id), **closed)
