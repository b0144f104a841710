"""Forms that bring documents and references into the session. A failure loses nothing."""

from collections.abc import Sequence
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from nmfcore import reading
from nmfcore.document import Corpus, Document
from nmfcore.support.validation import InputError
from nmfcore.text import LANGUAGES
from pages.kit import library, session, show

FORMS = "DUC files, perdocs, text, Markdown, HTML, DOCX, PDF, CSV, XLSX, JSON, zip or tar.gz"


def _contents(files: Sequence[UploadedFile]) -> list[tuple[str, bytes]]:
    return [(file.name, file.getvalue()) for file in files]


def _language(key: str) -> str | None:
    codes = sorted(LANGUAGES, key=lambda code: LANGUAGES[code].name)
    names = {code: LANGUAGES[code].name for code in codes}
    return st.selectbox(
        "Language", codes, None, names.__getitem__, key=key, placeholder="Detect from the text"
    )


def _open(source: str, corpus: Corpus, document_id: str = "") -> None:
    session.choose(source, document_id or next(iter(corpus)))
    st.session_state["pending"] |= {"document_view": "Text", "just_loaded": corpus}
    st.rerun()


def report(corpus: Corpus) -> None:
    """What reading found, and what it skipped and why."""
    st.success(f"Loaded {corpus.describe()}.")
    for note in corpus.notes:
        show.aside(note)


def upload() -> None:
    files = st.file_uploader(f"Documents: {FORMS}", accept_multiple_files=True, key="uploads")
    references = st.file_uploader(
        "References, if they are in files of their own", accept_multiple_files=True
    )
    options: dict[str, Any] = {"language": _language("upload_language")}
    batch = tuple(file.file_id for file in files)
    asked_of, columns = st.session_state.get("columns", (None, ()))
    if asked_of == batch:
        options |= _columns(columns)
    if not st.button("Load", type="primary", disabled=not files):
        return
    with show.refusals():
        try:
            with st.spinner("Reading"):
                corpus = reading.load_files(
                    _contents(files), references=_contents(references), **options
                )
        except reading.AmbiguousColumns as error:
            if asked_of == batch and options["text_column"]:
                raise
            st.session_state["columns"] = (batch, error.columns)
            st.rerun()
        _open(library.add("Upload", corpus), corpus)


def _columns(columns: Sequence[str]) -> dict[str, Any]:
    st.info("The table's column names don't say which holds what. Choose, then load again.")
    return {
        "text_column": st.selectbox("Column of documents", columns, None),
        "reference_columns": st.multiselect("Columns of references", columns),
    }


def paste() -> None:
    with st.form("paste", border=False):
        text = st.text_area("Text", height=160)
        reference = st.text_area("A reference summary, if you have one", height=80)
        language = _language("paste_language")
        if st.form_submit_button("Use this text", type="primary"):
            with show.refusals():
                gist = [("reference.txt", reference.encode())] if reference.strip() else []
                pasted = [("pasted.txt", text.encode())]
                corpus = reading.load_files(pasted, references=gist, language=language)
                _open(library.add("Pasted", corpus), corpus)


def add_references() -> None:
    """Add references to the open document. Only this visitor sees them."""
    chosen = session.choice()
    with st.form("add_references", border=False):
        text = st.text_area("Type or paste a reference summary", height=100)
        files = st.file_uploader("Or upload references or perdocs", accept_multiple_files=True)
        if not st.form_submit_button("Add references", type="primary"):
            return
    with show.refusals():
        if not (text.strip() or files):
            raise InputError("type a reference or choose a file first")
        document = chosen.document.with_references([text])
        corpus = Corpus({**chosen.corpus, document.id: document}.values(), chosen.corpus.notes)
        if files:
            corpus = _with_files(corpus, document, _contents(files))
        library.own()[chosen.source] = corpus
        _open(chosen.source, corpus, document.id)


def _with_files(corpus: Corpus, document: Document, files: list[tuple[str, bytes]]) -> Corpus:
    """Match files by DOCREF or by name; if none match, they are the open document's."""
    try:
        return reading.add_references(corpus, files)
    except InputError:  # if the files are unreadable, the next call says so again
        alone = reading.add_references(Corpus([document]), files)
        return Corpus({**corpus, **alone}.values(), alone.notes)
