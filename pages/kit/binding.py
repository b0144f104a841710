"""Keeping a widget in step with a value that is kept elsewhere, however late the browser is.

With each click, the browser sends the values of all the widgets that it shows, and it may not
have drawn the last run yet. If a widget's value were changed in place, the old value would then
look like the visitor's choice. So when the value changes elsewhere, a new widget takes over.

A value in the session state goes to the browser only once. A widget that misses it starts from
its default, and sends that back. So the value is also the widget's default, in every run.
"""

from collections.abc import Callable
from typing import Any

import streamlit as st

TURNS = 4  # widgets' names are used again, since Streamlit never forgets one


def bind(key: str, value: Any, changed: Callable[[Any, Any], None]) -> dict[str, Any]:
    """The keywords that make a widget show `value`, and call `changed(new value, old value)`."""
    state = st.session_state
    turns = state.setdefault("turns", {})
    name = f"{key}_{turns.get(key)}"
    if name not in state or not _is_same(state[name], value):
        turns[key] = (turns.get(key, -1) + 1) % TURNS
        name = f"{key}_{turns[key]}"
        state[name] = value

    def on_change() -> None:
        nonlocal value
        old = value
        value = state[name]
        # Streamlit also calls this for a widget that is gone, if the browser still shows it.
        if not _is_same(value, old):
            changed(value, old)

    return {"key": name, "on_change": on_change, "value": value}


def _is_same(shown: Any, value: Any) -> bool:
    """Several choices are the same in any order."""
    return bool(set(shown) == set(value) if isinstance(value, list) else shown == value)


def with_default(bound: dict[str, Any], **default: Any) -> dict[str, Any]:
    """The same keywords, for a widget that does not call its default `value`."""
    return {"key": bound["key"], "on_change": bound["on_change"], **default}


def clearable(bound: dict[str, Any], **no_default: None) -> dict[str, Any]:
    """Only a widget without a default can be emptied, so its value is sent in every run."""
    if bound["value"] is not None:
        st.session_state[bound["key"]] = bound["value"]
    return with_default(bound, **no_default)
