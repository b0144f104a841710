"""What stands around every page: the masthead, the sidebar and messages about the whole view."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from pages.kit import choosing, library, masthead, query, session, show, sidebar, work

WHOLE_SCREEN = ("Lesson",)
WITHOUT_SIDEBAR = (*WHOLE_SCREEN, "Workspace")


def draw(page: st.Page, titles: Sequence[str]) -> None:
    state = st.session_state
    state["page"] = page.title
    query.catch_up()
    show.css(Path(__file__).with_name("style.css"))
    masthead.draw(() if page.title in WHOLE_SCREEN else titles)
    # One container for all messages, so that the page's elements keep their places between runs.
    status = state["status"] = st.container(key="status")
    with show.refusals():
        collections = library.collections()
        with status:
            chosen = choosing.read(collections)
        if page.title not in WITHOUT_SIDEBAR:
            sidebar.draw(chosen, collections)
            if changed := sidebar.changed_settings(chosen):
                status.html(changed)  # it shows while the sidebar is closed
        with work.running(chosen) as progress:
            session.begin(chosen, progress)
            page.run()
