"""Reading and writing the page's query string, and links that change it."""

import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape
from numbers import Integral
from secrets import token_hex
from typing import Any, NoReturn
from urllib.parse import parse_qs, urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from pages.kit.old_links import upgraded

FIRST_PAGE = "Document"
SELECTION = ("sentence", "model", "topic")
# What such a key holds means nothing in another document.
OF_ONE_DOCUMENT = re.compile(r"(.*_)?(sentence|model|topic)|.*_(sentences|window|term)")


def _text() -> str:
    context = get_script_run_ctx()
    return context.query_string if context else ""


@lru_cache(maxsize=64)
def _parsed(text: str) -> Mapping[str, str]:
    pairs = parse_qs(text, keep_blank_values=True).items()
    # Streamlit keeps its own keys for embedding a page, and refuses to have them written.
    given = {key.lower(): ",".join(texts) for key, texts in pairs if not key.startswith("embed")}
    return upgraded(given)


def _as_dict() -> dict[str, str]:
    return dict(_parsed(_text()))


def get(key: str) -> str | None:
    """What the address says for `key`, as text."""
    return _parsed(_text()).get(key)


def _written(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if key in SELECTION and isinstance(value, Integral):
        return str(int(value) + 1)
    if isinstance(value, list | tuple):
        parts = (int(part) + 1 if isinstance(part, Integral) else part for part in value)
        return ",".join(map(str, parts)) or "none"
    return str(value)


def _changed(values: Mapping[str, Any]) -> dict[str, str]:
    query = _as_dict()
    opened = st.session_state.get("opened", {})
    if any(key in values and values[key] not in names for key, names in opened.items()):
        query = {key: text for key, text in query.items() if not OF_ONE_DOCUMENT.fullmatch(key)}
    for key, value in values.items():
        if value is None:
            query.pop(key, None)
        else:
            query[key] = _written(key, value)
    return query


def update(**values: Any) -> None:
    """Change the address, in one history entry. None removes a key."""
    catch_up()
    before = _as_dict()
    after = _changed(values)
    if after != before:
        st.query_params.from_dict(after)
        known = st.session_state.get("behind", ([], {}))[0]
        st.session_state["behind"] = ([*known[-8:], before], after)


def is_navigation() -> bool:
    """Whether the browser changed the address for this run: by a link, a mark, Back or Forward."""
    context = get_script_run_ctx()
    return context is not None and context.is_history_navigation


def is_fragment_run() -> bool:
    """Whether only a part of the page runs, as a progress banner does on its timer."""
    context = get_script_run_ctx()
    return bool(context and context.fragment_ids_this_run)


def catch_up() -> None:
    """A widget that is used before the last change reaches the browser sends the old address."""
    earlier, latest = st.session_state.get("behind", ([], {}))
    if is_navigation():
        st.session_state.pop("behind", None)
    elif _as_dict() != latest and _as_dict() in earlier:
        st.query_params.from_dict(latest)


def href(page: str | None = None, **values: Any) -> str:
    """The address of this page, or of `page`, with these values changed."""
    page = page or st.session_state["page"]
    path = "" if page == FIRST_PAGE else page.lower()
    query = urlencode(_changed(values))
    return f"./{path}?{query}" if query else f"./{path}"


def link(label: str, page: str | None = None, button: bool = False, **values: Any) -> str:
    """The HTML of a link to `href(page, **values)`."""
    look = "button" if button else "link"
    return f'<a data-go class="{look}" href="{escape(href(page, **values))}">{escape(label)}</a>'


def go(page: str | None = None, **values: Any) -> NoReturn:
    """Show `href(page, **values)` now, in one history entry."""
    if page in (None, st.session_state["page"]):
        update(**values)
    else:  # `st.switch_page` would make one entry for the query and another for the page
        st.session_state["trip"] = href(page, **values)
    st.rerun()


def marker() -> str:
    """Hidden HTML that tells the browser which address is drawn, and where `go` is taking it."""
    attributes = f'data-drawn="{escape(_text())}"'
    if target := st.session_state.pop("trip", None):
        attributes += f' data-trip="{token_hex(4)}" data-to="{escape(target)}"'
    return f"<span hidden {attributes}></span>"
