"""The bar above the slides. The slide is in the address, and a presenter's clicker moves it."""

from collections.abc import Mapping
from html import escape
from typing import Any

import streamlit as st

from pages.kit import address, assets

KEYS = ("lesson_view", "lesson_slide", "lesson_factor", "seed_model", "own")


def _place(step: str, slide: int) -> dict[str, Any]:
    """The address's values for a slide. A step's first slide needs no number."""
    return {"lesson_view": step, "lesson_slide": str(slide + 1) if slide else None}


def _move(label: str, places: list[dict[str, Any]], to: int) -> str:
    if not 0 <= to < len(places):
        return f'<span class="button {label}" aria-disabled="true">{label}</span>'
    target = escape(address.href(**places[to]))
    return f'<a data-go class="button {label}" href="{target}">{label}</a>'


def draw(lengths: Mapping[str, int], is_own: bool) -> tuple[str, int]:
    """Draw the bar for steps of so many slides. Returns the step and the slide to show."""
    step = address.choice("lesson_view", list(lengths))
    slide = address.choice("lesson_slide", range(1, lengths[step] + 1)) - 1
    places = [_place(name, each) for name, count in lengths.items() for each in range(count)]
    at = places.index(_place(step, slide))
    steps = "".join(
        f'<a data-go href="{escape(address.href(**_place(name, 0)))}"'
        f"{' aria-current=step' if name == step else ''}>{name}</a>"
        for name in lengths
    )
    cleared: dict[str, Any] = dict.fromkeys(KEYS)
    leave = address.link("Exit", "Document", **cleared)
    text = address.link("Sample" if is_own else "My text", own=None if is_own else True)
    st.html(
        f'<header class="lesson-bar">{leave}{text}<nav aria-label="Steps">{steps}</nav>'
        f"{_move('Back', places, at - 1)}{_move('Next', places, at + 1)}</header>"
    )
    assets.mount("clicker", "clicker", {"places": places, "drawn": at})
    return step, slide
