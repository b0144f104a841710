"""Buttons that change the workspace, made safe against a double click.

A second click stops the first one's run at its next call to Streamlit, and starts another beside
it. So an action makes no such call, and its outcome is noted where both runs can see it.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from nmfcore.limits import MAX_UPLOAD_BYTES, MEGABYTE
from pages.kit import address, show

Files = list[tuple[str, bytes]]


@dataclass
class Outcome:
    """What an action did, and the address values to show next."""

    message: str = ""
    notes: tuple[str, ...] = ()
    values: dict[str, Any] = field(default_factory=dict)
    keeps_draft: bool = False


@dataclass
class _State:
    round: int = 0  # counts successes; new keys then empty the fields and disown a second click
    outcome: Outcome | None = None
    is_followed: bool = True
    shown_at: str | None = None
    files: dict[str, Files] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)


class Form:
    """Fields whose drafts outlast a change of tab or setting, and a failure."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._state: _State = st.session_state.setdefault(f"form_{name}", _State())
        self._round = self._state.round

    def key(self, part: str) -> str:
        return f"{self._name}_{part}_{self._round}"

    def draft(self, part: str) -> dict[str, Any]:
        """The keywords of a field."""
        return {"key": self.key(part), "persist_state": "session"}

    def typed(self, part: str) -> dict[str, Any]:
        """The keywords of a text field. The draft is its default too: `binding` says why."""
        return self.draft(part) | {"value": st.session_state.get(self.key(part), "")}

    def files(self, label: str, part: str) -> Files:
        """An uploader. It forgets its files when it is out of sight, so they are held here."""
        held: dict[str, Files] = self._state.files
        key = self.key(part)

        def hold() -> None:
            held[key] = [(file.name, file.getvalue()) for file in st.session_state[key]]

        shown = st.file_uploader(
            label,
            accept_multiple_files=True,
            max_upload_size=MAX_UPLOAD_BYTES // MEGABYTE,
            key=key,
            on_change=hold,
        )
        if held.get(key) and not shown:
            with st.container(horizontal=True, vertical_alignment="center"):
                show.aside(f"Chosen earlier: {', '.join(name for name, _ in held[key])}")
                st.button("Forget", key=f"{key}_forget", on_click=lambda: held.update({key: []}))
        return held.get(key, [])

    def submit(self, label: str, action: Callable[[], Outcome], **button: Any) -> None:
        """Draw the button, and do the action once when it is pressed."""
        if st.button(label, key=self.key("submit"), **{"type": "primary", **button}):
            with show.refusals(), st.spinner("Working"):
                self._act(action)
        self._follow()

    def _act(self, action: Callable[[], Outcome]) -> None:
        state = self._state
        with state.lock:
            if state.round == self._round:
                state.outcome = None
                state.outcome = action()
                if not state.outcome.keeps_draft:
                    state.round += 1
                    state.files.clear()
                state.is_followed = False
                state.shown_at = None

    def _follow(self) -> None:
        state = self._state
        if state.outcome and not state.is_followed:
            address.update(**state.outcome.values)
            state.is_followed = True
            st.rerun()

    def report(self) -> None:
        """Say what the last action did, until the visitor moves on."""
        state = self._state
        if state.outcome is None or not state.is_followed:
            return
        state.shown_at = state.shown_at or address.href()
        if state.shown_at != address.href():
            state.outcome = None
        elif state.outcome.message:
            show.note(state.outcome.message)
            for note in state.outcome.notes:
                show.aside(note)


def ask_button(label: str, key: str, **button: Any) -> None:
    """A button that only opens the question of the same key."""
    st.button(label, key=f"ask_{key}", on_click=_set_asked, args=(key,), **button)


def question(key: str, text: str, answer: str, action: Callable[[], object], **then: Any) -> None:
    """Once asked, do `action` on a yes, and write `then` to the address.

    The key names the action's object, so a second yes does no more.
    """
    if st.session_state.get("asked") != (key, address.href()):
        return
    with st.container(border=True):
        show.note(text)
        with st.container(horizontal=True):
            is_agreed = st.button(answer, key=f"yes_{key}", type="primary")
            st.button("Keep it", key=f"no_{key}", on_click=_set_asked, args=(None,))
        if is_agreed:
            with show.refusals():
                action()
                _set_asked(None)
                address.go(None, **then)


def _set_asked(key: str | None) -> None:
    st.session_state["asked"] = (key, address.href())  # it lapses when the visitor moves on
