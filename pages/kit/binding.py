"""Keeping one widget and the address in step.

With each click, the browser sends the values of all the widgets that it shows, and it may not
have drawn the last run yet. If a widget's value were changed in place, the old value would then
look like the visitor's choice. So when the address changes a value, a new widget takes over.
"""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.kit.query import is_navigation, update

TURNS = 4  # widgets' names are used again, since Streamlit never forgets one


def control(key: str, value: Any, write: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
    """The keywords that make a widget show `value`, and put `write(new value)` in the address."""
    state = st.session_state
    turns = state.setdefault("turns", {})
    unsent = state.setdefault("unsent", set())
    name = f"address_{key}_{turns.get(key)}"
    if name not in state or not _is_same(state[name], value):
        turns[key] = (turns.get(key, -1) + 1) % TURNS
        name = f"address_{key}_{turns[key]}"
        unsent.add(name)
    # Setting it on every run would be slow, and would wipe what is being typed.
    if name in unsent:
        state[name] = value

    def on_change() -> None:
        # Streamlit also calls this for a widget that is gone, if the browser still shows it.
        nonlocal value
        is_unchanged = _is_same(state[name], value)
        value = state[name]
        if not (is_unchanged or is_navigation()):
            update(**write(value))

    return {"key": name, "on_change": on_change}


def _is_same(shown: Any, value: Any) -> bool:
    """Several choices are the same in any order."""
    return bool(set(shown) == set(value) if isinstance(value, list) else shown == value)


def finish_run() -> None:
    """Only a run that ends is sure to have sent its values to the browser."""
    st.session_state.pop("unsent", None)
