"""Forms that bring documents into the workspace. A failure loses nothing."""

from collections.abc import Sequence
from textwrap import shorten
from typing import Any

import streamlit as st

from nmfcore import reading
from nmfcore.document import Corpus
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted
from nmfcore.text import LANGUAGES
from nmfcore.workspace import Workspace
from pages.kit import library, show
from pages.kit.forms import Files, Form, Outcome

FORMS = (
    "Text, Markdown, HTML, DOCX, PDF, DUC files, CSV, XLSX, JSON, Parquet, or a zip or tar.gz "
    "of them."
)


def report() -> None:
    """What was just loaded, and what reading skipped and why."""
    Form("upload").report()
    Form("paste").report()


def _language(form: Form) -> str | None:
    names = {code: language.name for code, language in LANGUAGES.items()}
    return st.selectbox(
        "Language",
        sorted(names, key=names.__getitem__),
        None,
        names.__getitem__,
        placeholder="Detect from the text",
        **form.draft("language"),
    )


def _keep(workspace: Workspace, name: str, corpus: Corpus) -> Outcome:
    source = workspace.add_collection(name, corpus)
    opened = {"source": source, "doc": next(iter(corpus)), "document_view": None, "study_row": None}
    message = f"Loaded {corpus.describe()} into your workspace."
    if days := workspace.folder.keep_days:
        message += f" This server keeps it for {counted(days, 'day')} after your last visit."
    return Outcome(message, corpus.notes, opened)


def upload() -> None:
    form = Form("upload")
    workspace = library.workspace()
    files = form.files("Documents", "documents")
    show.aside(FORMS)
    references = form.files("References, if they are in files of their own", "references")
    options: dict[str, Any] = {
        "language": _language(form),
        "lines": st.checkbox("One document on each line", **form.draft("lines")),
    }
    # The columns of the table that was last refused for its column names.
    asked: dict[tuple, Sequence[str]] = st.session_state.setdefault(form.key("asked"), {})
    batch = tuple((name, len(content)) for name, content in files)
    if batch in asked:
        options |= _columns(form, asked[batch])

    def load() -> Outcome:
        if not files:
            raise InputError("choose a file of documents first")
        try:
            corpus = reading.load_files(files, references=references, **options)
        except reading.AmbiguousColumns as error:
            if batch in asked:
                raise
            asked[batch] = error.columns
            return Outcome(keeps_draft=True)
        return _keep(workspace, _name_of(files), corpus)

    form.submit("Load", load)


def _name_of(files: Files) -> str:
    first = files[0][0]
    return first if len(files) == 1 else f"{first} and {len(files) - 1:,} more"


def _columns(form: Form, columns: Sequence[str]) -> dict[str, Any]:
    show.note("The table's column names don't say which holds what. Choose, then load again.")
    text = st.selectbox("Column of documents", columns, None, **form.draft("text_column"))
    references = st.multiselect("Columns of references", columns, **form.draft("reference_columns"))
    return {"text_column": text, "reference_columns": references}


def paste() -> None:
    form = Form("paste")
    workspace = library.workspace()
    text = st.text_area("Text", height=160, **form.typed("text"))
    reference = st.text_area(
        "A reference summary, if you have one", height=80, **form.typed("reference")
    )
    language = _language(form)

    def load() -> Outcome:
        if not text.strip():
            raise InputError("paste a text first")
        references = [("reference.txt", reference.encode())] if reference.strip() else []
        files = [("pasted.txt", text.encode())]
        corpus = reading.load_files(files, references=references, language=language)
        first = next(iter(corpus.values()))
        opening = shorten(first.title or first.sentences[0], 40, placeholder=" …")
        return _keep(workspace, f"Pasted: {opening}", corpus)

    form.submit("Use this text", load)
