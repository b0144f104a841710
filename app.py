"""Navigation and the shared sidebar."""

from pathlib import Path

import streamlit as st

from pages.kit.startup import warm_up

PAGES = (
    "Document",
    "Factors",
    "Ranks",
    "Combiners",
    "Compare",
    "Stability",
    "Errors",
    "Study",
    "Lesson",
)


def main() -> None:
    from pages.kit import show, sidebar, work

    st.set_page_config(layout="wide")
    folder = Path(__file__).resolve().parent / "pages"
    pages = [st.Page(folder / f"{title.lower()}.py", title=title) for title in PAGES]
    page = st.navigation(pages, position="top")
    show.styles()
    with show.refusals(), work.running():
        sidebar.draw()
        page.run()


# A callable, for with a script Streamlit would run pages/ by itself on a deep link.
app = st.App(main, lifespan=warm_up)
