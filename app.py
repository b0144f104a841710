"""The app's pages. pages/kit/frame.py draws what they share."""

from pathlib import Path

import streamlit as st

from pages.kit import assets, server, startup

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
    "Workspace",
)


def main() -> None:
    from pages.kit import frame

    folder = Path(__file__).resolve().parent / "pages"
    pages = [st.Page(folder / f"{title.lower()}.py", title=title) for title in PAGES]
    page = st.navigation(pages, position="hidden")
    st.set_page_config(f"{page.title} · nmfcore", layout="wide", initial_sidebar_state=280)
    frame.draw(page, PAGES)


# A callable, for with a script Streamlit would run pages/ by itself on a deep link.
app = st.App(main, lifespan=startup.lifespan, routes=assets.ROUTES, middleware=server.MIDDLEWARE)
