"""Widgets whose value lives in the address, which is the only state of a view.

Each run sets a widget from the address, and a change of the widget writes the address once.
Defaults are left out of it. A value that cannot be understood is named on the page.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

import streamlit as st

from nmfcore.settings.kinds import Switch
from pages.kit import notices
from pages.kit.binding import control
from pages.kit.query import get, go, href, link, update

__all__ = ["control", "get", "go", "href", "link", "update"]

Options = Mapping[Any, str] | Iterable[Any]
FIRST: Any = object()
MOST_NAMED = 12


def refuse(key: str, expected: str, instead: str) -> None:
    """Say that the address's value for `key` is not used, and offer to take it out."""
    text = f"The address has {key}=“{get(key)}”, but {expected}. This page {instead}."
    removal: dict[str, Any] = {key: None}
    notices.problem(text, link("Dismiss", **removal))


def _labelled(options: Options) -> dict[Any, str]:
    return dict(options) if isinstance(options, Mapping) else {each: str(each) for each in options}


def matches(text: str, labels: Mapping[Any, str]) -> list[Any]:
    """The options that `text` may name, best first: by value before label, as written first."""
    folded = text.strip().casefold()
    return [
        *(value for value in labels if str(value) == text),
        *(value for value in labels if str(value).casefold() == folded),
        *(value for value, label in labels.items() if label.casefold() == folded),
    ]


def _one_of(labels: Mapping[Any, str]) -> str:
    if not 0 < len(labels) <= MOST_NAMED:
        return "there is no such choice here"
    return f"the choices are {', '.join(labels.values())}"


def _default(labels: Mapping[Any, str], default: Any) -> Any:
    return next(iter(labels), None) if default is FIRST else default


def choice(key: str, options: Options, default: Any = FIRST) -> Any:
    """The option that the address names, by its value or its label and in any case."""
    labels = _labelled(options)
    default = _default(labels, default)
    if (text := get(key)) is None:
        return default
    if found := matches(text, labels):
        return found[0]
    refuse(key, _one_of(labels), f"uses {labels.get(default, 'none')}")
    return default


def indices(key: str, count: int) -> tuple[int, ...] | None:
    """Indices below `count`, which the address lists from 1. None if it has no usable list."""
    if (text := get(key)) is None:
        return None
    parts = [] if text.lower() in ("", "none") else text.replace(" ", "").split(",")
    if all(re.fullmatch("[0-9]{1,9}", part) and 1 <= int(part) <= count for part in parts):
        return tuple(sorted({int(part) - 1 for part in parts}))
    refuse(key, f"it must list numbers from 1 to {count:,}", "leaves it out")
    return None


def _plain_control(key: str, value: Any, default: Any) -> dict[str, Any]:
    def write(new: Any) -> dict[str, Any]:
        if new == default or new is None:
            return {key: None}
        return {key: [str(each) for each in new] if isinstance(new, list) else new}

    return control(key, value, write)


def literal(text: str) -> str:
    """Text for a widget's label, where Streamlit would read Markdown."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def _chooser(key: str, options: Options, default: Any, markdown: bool = False) -> dict[str, Any]:
    labels = _labelled(options)
    default = _default(labels, default)
    bound = _plain_control(key, choice(key, labels, default), default)
    shown = {value: literal(label) for value, label in labels.items()} if markdown else labels
    return {"options": list(labels), "format_func": shown.__getitem__, **bound}


def select(label: str, key: str, options: Options, default: Any = FIRST, **widget: Any) -> Any:
    if default is None and None not in options:
        widget["index"] = None
    return st.selectbox(label, **_chooser(key, options, default), **widget)


def segments(label: str, key: str, options: Options, default: Any = FIRST, **widget: Any) -> Any:
    keywords = _chooser(key, options, default, markdown=True)
    return st.segmented_control(label, required=True, **keywords, **widget)


def slider(label: str, key: str, options: Options, default: Any = FIRST, **widget: Any) -> Any:
    return st.select_slider(label, **_chooser(key, options, default, markdown=True), **widget)


def multiselect(
    label: str, key: str, options: Options, default: Sequence[Any] = (), **widget: Any
) -> list[Any]:
    labels = _labelled(options)
    chosen = list(default)
    if (text := get(key)) is not None:
        parts = [] if text.lower() in ("", "none") else text.split(",")
        found = [matches(part, labels) for part in parts]
        chosen = list(dict.fromkeys(each[0] for each in found if each))
        if not all(found):
            refuse(key, _one_of(labels), "leaves out the others")
    bound = _plain_control(key, chosen, list(default))
    return st.multiselect(label, list(labels), format_func=labels.__getitem__, **bound, **widget)


def is_on(key: str) -> bool:
    value = Switch().read(get(key) or "false")
    if not isinstance(value, bool):
        refuse(key, "it must be true or false", "uses false")
    return value is True


def toggle(label: str, key: str, **widget: Any) -> bool:
    return st.toggle(label, **_plain_control(key, is_on(key), False), **widget)


def tabs(
    key: str, views: Mapping[str, Callable[..., Any]], *arguments: Any, absent: Collection[str] = ()
) -> None:
    """Tabs, of which only the open one is drawn. One that is `absent` here opens the first."""
    names = list(views)
    opened = names[0] if get(key) in absent else choice(key, names)
    containers = st.tabs(names, **_plain_control(key, opened, names[0]))
    with containers[names.index(opened)]:
        views[opened](*arguments)
