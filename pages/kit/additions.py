"""Forms that add references and systems to the open collection, and remove them."""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from html import escape
from pathlib import PurePath

import streamlit as st

from nmfcore import reading
from nmfcore.document import Corpus, Document
from nmfcore.serving import served
from nmfcore.studies.roster import choosable
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted
from nmfcore.text import words_of
from pages.kit import forms, library, session, show
from pages.kit.forms import Files, Form, Outcome

MAX_SYSTEM_NAME = 40
Revision = Callable[[Corpus], Corpus]


def _editor() -> Callable[[Revision], tuple[Corpus, Corpus]] | None:
    """What changes the open collection. None, with the reason drawn, if it cannot change."""
    source = session.choice().source
    if not library.collections()[source].editable:
        show.aside("These are a study's documents as they were when it ran, so they cannot change.")
        return None
    return partial(library.workspace().edit, source)


def _with(corpus: Corpus, document: Document) -> Corpus:
    return Corpus({**corpus, document.id: document}.values(), corpus.notes)


def _key(*parts: str) -> str:
    return sha256(repr((session.choice().source, *parts)).encode()).hexdigest()[:16]


def _new_notes(before: Corpus, after: Corpus) -> tuple[str, ...]:
    return tuple(note for note in after.notes if note not in before.notes)


def references() -> None:
    """The open document's references, each with Remove, and the form that adds one."""
    document = session.choice().document
    edit = _editor()
    if not document.references:
        show.aside("This document has no reference summary. Add one to get scores.")
    for number, reference in enumerate(document.references, 1):
        key = _key(document.id, reference)
        length = counted(len(words_of(reference)), "word")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(f"<b>Reference {number}</b>, {length}", width="content")
            if edit:
                forms.ask_button("Remove", key, type="tertiary")
        if edit:
            remove = partial(edit, partial(_without_reference, document.id, reference))
            forms.question(key, f"Remove reference {number}?", "Yes, remove it", remove)
        st.html(f'<p class="findings" dir="auto">{escape(reference)}</p>')
    if edit:
        add_reference()


def _without_reference(id: str, reference: str, corpus: Corpus) -> Corpus:
    held = corpus[id].references
    if reference not in held:
        return corpus
    return _with(corpus, corpus[id].without_reference(held.index(reference)))


def add_reference() -> None:
    """Add references to the open document. Only this visitor sees them."""
    chosen = session.choice()
    id = chosen.document.id
    edit = _editor()
    if edit is None:
        return
    form = Form(f"reference_{_key(id)}")
    text = st.text_area("Type or paste a reference summary", height=100, **form.typed("text"))
    files = form.files("Or upload references or perdocs", "files")
    by_line = False
    if files and len(chosen.corpus) > 1:
        by_line = st.checkbox("A line for each document of the collection", **form.draft("lines"))

    def revise(corpus: Corpus) -> Corpus:
        corpus = _with(corpus, corpus[id].with_references(text))
        if by_line:
            return reading.add_references(corpus, files, lines=True)
        return _with_reference_files(corpus, id, files) if files else corpus

    def add() -> Outcome:
        if not (text.strip() or files):
            raise InputError("type a reference or choose a file first")
        return _references_added(*edit(revise))

    form.submit("Add reference", add)
    form.report()


def _with_reference_files(corpus: Corpus, id: str, files: Files) -> Corpus:
    """Match files by DOCREF or by name. If none match, they are the open document's."""
    try:
        return reading.add_references(corpus, files)
    except InputError:  # if the files are unreadable, the next call says so again
        alone = reading.add_references(Corpus([corpus[id]]), files)
        return Corpus({**corpus, **alone}.values(), alone.notes)


def _references_added(before: Corpus, after: Corpus) -> Outcome:
    gains = [len(after[id].references) - len(before[id].references) for id in before]
    notes = _new_notes(before, after)
    if not any(gains):
        return Outcome("Nothing was added, because there was no new reference.", notes)
    documents = counted(sum(gain > 0 for gain in gains), "document")
    return Outcome(f"Added {counted(sum(gains), 'reference')} to {documents}.", notes)


def systems() -> None:
    """The open collection's systems, each with Remove, and the form that adds one."""
    corpus = session.choice().corpus
    edit = _editor()
    for name in corpus.systems:
        key = _key(name)
        count = _output_count(corpus, name)
        with st.container(horizontal=True, vertical_alignment="center"):
            held = f"summaries of {count:,} of {counted(len(corpus), 'document')}"
            st.html(f"<b>{escape(name)}</b>: {held}", width="content")
            if edit:
                forms.ask_button("Remove", key, type="tertiary")
        if edit:
            text = f"Remove “{name}” and its {counted(count, 'summary', 'summaries')}?"
            remove = partial(edit, partial(_without_system, name))
            forms.question(key, text, "Yes, remove it", remove)
    if edit:
        _add_system(edit)


def _output_count(corpus: Corpus, name: str) -> int:
    return sum(output.system == name for document in corpus.values() for output in document.outputs)


def _without_system(name: str, corpus: Corpus) -> Corpus:
    return Corpus((document.without_output(name) for document in corpus.values()), corpus.notes)


def _add_system(edit: Callable[[Revision], tuple[Corpus, Corpus]]) -> None:
    id = session.choice().document.id
    form = Form(f"system_{_key()}")
    typed = st.text_input("The system's name", max_chars=MAX_SYSTEM_NAME, **form.typed("name"))
    text = st.text_area("Paste its summary of this document", height=100, **form.typed(_key(id)))
    files = form.files("Or upload its summaries of the whole collection", "files")
    show.aside(
        "A file with a line for each document, files named by id, or a table with an id and "
        "a text or sentence indices."
    )

    def add() -> Outcome:
        if not (text.strip() or files):
            raise InputError("paste a summary or choose a file first")
        if text.strip() and files:
            raise InputError("give either a pasted summary or files, not both")
        wanted = typed or (PurePath(files[0][0]).stem if len(files) == 1 else "")
        name = _system_name(wanted)

        def revise(corpus: Corpus) -> Corpus:
            choosable(served.plugins, {*corpus.systems, name})  # refuses a name that is taken
            if files:
                return reading.add_system(corpus, name, files)
            return _with(corpus, corpus[id].with_output(name, text))

        return _system_added(name, *edit(revise))

    form.submit("Add system", add)
    form.report()


def _system_name(typed: str) -> str:
    name = " ".join(typed.split())[:MAX_SYSTEM_NAME]
    if not name:
        raise InputError("give the system a name first")
    return name


def _system_added(name: str, before: Corpus, after: Corpus) -> Outcome:
    notes = _new_notes(before, after)
    changed = sum(after[id].outputs != before[id].outputs for id in before)
    if not changed:
        return Outcome(f"Nothing was added: {name} has that already.", notes)
    replaced = changed - (_output_count(after, name) - _output_count(before, name))
    message = f"Added {counted(changed, 'summary', 'summaries')} by {name}"
    if replaced:
        message += f", in place of {counted(replaced, 'earlier one')}"
    return Outcome(f"{message}. You can now choose it wherever a method is chosen.", notes)
