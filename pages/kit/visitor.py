"""Who is looking at the page, known by a cookie and never by anything in a link."""

import streamlit as st

from nmfcore.serving import KEEP_DAYS, served
from nmfcore.workspace import is_token, new_token
from pages.kit import server


def _cookie() -> str | None:
    token = st.context.cookies.get(server.COOKIE)
    return token if isinstance(token, str) and is_token(token) else None


def has_cookie() -> bool:
    return _cookie() is not None


def token() -> str:
    """A browser that refuses cookies gets a workspace for as long as its page stays open."""
    return _cookie() or st.session_state.setdefault("visitor_token", new_token())


def keep_days() -> int | None:
    """How long this visitor's work is kept after a visit. None is until they delete it."""
    if not has_cookie():
        return 1  # nobody can come back to it
    return served.keep_days or (KEEP_DAYS if server.is_shared() else None)
