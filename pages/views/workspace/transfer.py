"""Downloading a workspace, loading one, and deleting it."""

from functools import partial

import streamlit as st

from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted, listed
from nmfcore.workspace import Workspace
from nmfcore.workspace.archive import Loaded, load_archive, save_archive
from pages.kit import downloads, forms, session, show
from pages.kit.forms import Form, Outcome
from pages.views.study import catalog


def download(workspace: Workspace) -> None:
    if workspace.index().is_empty():
        return
    show.heading("Take it with you")
    show.aside("One zip file with all of the above, to keep or to load on another server.")
    build = partial(save_archive, workspace.folder)
    downloads.button("Download my workspace", "workspace.zip", build, needs_ensemble=False)


def load(workspace: Workspace) -> None:
    show.heading("Load a workspace")
    show.aside("Its work is added to what is here. Nothing here is replaced.")
    form = Form("archive")
    file = st.file_uploader("A workspace.zip that you downloaded", key=form.key("file"))

    def add() -> Outcome:
        if file is None:
            raise InputError("choose a workspace.zip first")
        return Outcome(_loaded_text(load_archive(workspace.folder, file.getvalue())))

    form.submit("Load this workspace", add, type="secondary")
    form.report()


def _loaded_text(loaded: Loaded) -> str:
    parts = [
        (loaded.collections, counted(loaded.collections, "collection")),
        (
            loaded.edited_collections,
            f"changes to {counted(loaded.edited_collections, 'collection')}",
        ),
        (loaded.studies, counted(loaded.studies, "study", "studies")),
        (loaded.remarks, f"tags or notes on {counted(loaded.remarks, 'document')}"),
    ]
    added = [text for count, text in parts if count]
    return f"Added {listed(added)}." if added else "Nothing was added: all of it is here already."


def delete(workspace: Workspace) -> None:
    if not workspace.folder.path.exists():
        return
    show.heading("Delete it")
    forms.ask_button("Delete my workspace", "workspace")
    text = "Delete all your documents, studies, tags and notes here? This cannot be undone."
    closed = catalog.address_of(None)
    if session.choice().source not in workspace.shared:
        closed |= {"source": None, "doc": None}
    forms.question("workspace", text, "Yes, delete everything", workspace.delete, **closed)
