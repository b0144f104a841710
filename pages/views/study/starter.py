"""The form that starts a study, and a study while it runs or stands still."""

from functools import partial
from html import escape

import streamlit as st

from nmfcore.serving import served
from nmfcore.settings import SETTINGS, Settings
from nmfcore.studies import background
from nmfcore.studies.design import Design, unvaried
from nmfcore.studies.roster import choosable
from nmfcore.studies.running import by_id
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted
from nmfcore.workspace import Workspace
from nmfcore.workspace.index import new_id
from pages.kit import address, choosing, library, session, show, work
from pages.kit.forms import Form, Outcome
from pages.views.study import catalog
from pages.views.study.catalog import Offered

USUAL_AGAINST = "nmf-tr"
QUICK = "Quick: 2, 10 and 30 models, one repeat"
PAPERS = "The paper's: ten sizes up to 100 models, ten repeats"


def new_study() -> None:
    chosen = session.choice()
    workspace = library.workspace()
    collection = library.collections()[chosen.source]
    show.heading("A new study")
    show.lead(
        f"It runs the methods on every document of {collection.name} "
        f"({chosen.corpus.describe()}), and tests each against one of them."
    )
    if not collection.editable:
        show.note("Choose one of your collections, or the server's, in the sidebar first.")
        return
    options = choosable(served.plugins, chosen.corpus.systems)
    labels = {name: method.compared_label for name, method in options.items()}
    form = Form(f"study_{chosen.source}_{hash(tuple(options))}")
    methods = st.multiselect(
        "Methods and systems",
        list(labels),
        format_func=labels.__getitem__,
        placeholder="All of them",
        **form.draft("methods"),
    )
    against = st.selectbox(
        "Test them against",
        list(labels),
        list(labels).index(USUAL_AGAINST),
        labels.__getitem__,
        **form.draft("against"),
    )
    needs_ensemble = any(options[name].needs_ensemble for name in [*(methods or options), against])
    size = st.radio("Ensembles", [QUICK, PAPERS], disabled=not needs_ensemble, **form.draft("size"))
    name = st.text_input("A name, if you like", max_chars=60, **form.typed("name"))
    _settings_taken(chosen.source, chosen.document.id, chosen.settings)

    def start() -> Outcome:
        by_id(chosen.corpus)  # refuses documents with no references
        design = Design.of(
            quick=size == QUICK,
            methods=methods or None,
            against=against,
            plugins=served.plugins,
            systems=chosen.corpus.systems,
            **unvaried(chosen.settings),
        )
        id = _start(workspace, name.strip() or f"Study of {collection.name}", chosen.source, design)
        return Outcome(values=fresh | {"study": id})

    fresh = catalog.address_of(None)
    form.submit("Run the study", start)
    show.aside(
        "Only you can see it, and it stays in your workspace. For a large corpus, run "
        "“nmfcore study PATH --out DIR”, and offer it here with “nmfcore app PATH --studies DIR”."
    )


def _start(workspace: Workspace, name: str, source: str, design: Design) -> str:
    id = new_id()
    workspace.add_study(id, name, source, design.as_dict())
    try:
        workspace.start_study(id, design)
    except InputError:
        workspace.remove_study(id)
        raise
    return id


def _settings_taken(source: str, document_id: str, settings: Settings) -> None:
    usual = unvaried(Settings())
    taken = unvaried(settings)
    changed = {name: value for name, value in taken.items() if usual.get(name) != value}
    text = (
        f"It takes the sidebar's settings: a budget of {settings.budget}, "
        f"{settings.metric_title}, seed {settings.seed}"
    )
    told = ("words", "sentences", "best_metric", "measure", "seed")
    others = [_setting_text(name, value) for name, value in changed.items() if name not in told]
    text += f"; {'; '.join(others)}." if others else ", and the defaults for the rest."
    reset = address.link("Use the defaults", **choosing.address_of(source, document_id, Settings()))
    st.html(f'<p class="note">{escape(text)} {reset if changed else ""}</p>')


def _setting_text(name: str, value: object) -> str:
    if isinstance(value, bool):
        value = "on" if value else "off"
    elif isinstance(value, list | tuple):
        value = ", ".join(value)
    elif hasattr(value, "label"):
        value = value.label
    return f"{SETTINGS[name].label}: {value}"


def unfinished(entry: Offered) -> None:
    """A visitor's own study, while it runs or after it has stopped. Ends a page with no results."""
    if background.run_in(entry.path):
        show.lead("The study is running. You can use the other pages, or close this one.")
        _progress(entry)
        raise show.PageEnd
    if entry.has_begun and not catalog.opened(entry).pending:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        is_resumed = st.button("Go on", key=f"resume_{entry.id}", type="primary")
        reason = background.error_in(entry.path).rstrip(".")
        show.problem(f"{catalog.state_text(entry)}{': ' if reason else ''}{reason}.")
    if is_resumed and entry.kept:
        with show.refusals():
            design = Design.from_dict(entry.kept.design, served.plugins)
            library.workspace().start_study(entry.id, design)
            st.rerun()
    if not (entry.has_begun and catalog.opened(entry).finished):
        raise show.PageEnd


@st.fragment(run_every=1)
def _progress(entry: Offered) -> None:
    run = background.run_in(entry.path)
    if run is None:
        st.rerun()
    background.attend(run.visitor)
    text = f"{run.done:,} of {counted(run.total, 'document')}"
    if not run.has_place:
        text = "Waiting for other visitors' studies on this server"
    elif (left := run.seconds_left) is not None:
        text += f", about {work.duration(left)} left"
    st.progress(run.done / run.total, text)
    # On the right, so that a second click on "Go on" does not land on it.
    with st.container(horizontal=True, horizontal_alignment="right"):
        st.button("Stop", on_click=partial(background.stop, entry.path), key=f"stop_{entry.id}")
