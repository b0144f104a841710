"""The product's name and the links to its pages, which carry the whole address with them."""

from collections.abc import Iterable
from html import escape

import streamlit as st

from pages.kit import assets, query

# Three sentences' ranks, as on the Ranks page.
LOGO = '<span class="logo" aria-hidden="true"><i></i><i></i><i></i></span>'


def _link(title: str) -> str:
    here = ' aria-current="page"' if title == st.session_state["page"] else ""
    return f'<a data-go href="{escape(query.href(title))}"{here}>{title}</a>'


def draw(titles: Iterable[str]) -> None:
    """With no `titles`, only what the browser needs to follow the address."""
    bar = '<span class="unseen"></span>'
    if links := "".join(map(_link, titles)):
        brand = f'<span class="brand">{LOGO}nmfcore</span>'
        bar = f'<div class="masthead">{brand}<nav aria-label="Pages">{links}</nav></div>'
    st.html(bar + query.marker())
    script = f'<script type="module" src="{assets.url("main.js")}"></script>'
    st.html(f'<span class="unseen"></span>{script}', unsafe_allow_javascript=True)
