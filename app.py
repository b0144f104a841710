"""Navigation and the shared sidebar."""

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
    page = st.navigation(
        [st.Page(f"pages/{title.lower()}.py", title=title) for title in PAGES], position="top"
    )
    show.styles()
    with show.refusals(), work.running():
        sidebar.draw()
        page.run()


# A callable, for with a script Streamlit would run pages/ by itself on a deep link.
app = st.App(main, lifespan=warm_up)
