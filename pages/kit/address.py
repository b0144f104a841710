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
from pages.kit.binding import bind, clearable, with_default
from pages.kit.query import get, go, href, is_navigation, link, update

__all__ = ["get", "go", "href", "link", "update"]

Options = Mapping[Any, str] | Iterable[Any]
Write = Callable[[Any], dict[str, Any]]  # a widget's new value, as changes to the address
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


def control(key: str, value: Any, write: Write) -> dict[str, Any]:
    """The keywords that make a widget show `value`, and put `write(new value)` in the address."""

    def changed(new: Any, _old: Any) -> None:
        if not is_navigation():  # Back wins over a change that it overtakes
            update(**write(new))

    return bind(f"address_{key}", value, changed)


def picker(
    label: str, key: str, labels: Mapping[Any, str], value: Any, write: Write, **widget: Any
) -> Any:
    """A select box that shows `value`, and puts `write(new value)` in the address.

    With a placeholder, it can be emptied.
    """
    options = list(labels)
    if widget.get("placeholder"):
        widget |= clearable(control(key, value, write), index=None)
    else:
        index = options.index(value) if value in labels else 0
        widget |= with_default(control(key, options[index], write), index=index)
    return st.selectbox(label, options, format_func=lambda each: labels.get(each, each), **widget)


def unless_default(key: str, default: Any) -> Write:
    """Write a new value under `key`, and leave the default out of the address."""

    def write(new: Any) -> dict[str, Any]:
        if new == default or new is None:
            return {key: None}
        return {key: [str(each) for each in new] if isinstance(new, list) else new}

    return write


def literal(text: str) -> str:
    """Text for a widget's label, where Streamlit would read Markdown."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def select(label: str, key: str, options: Options, default: Any = FIRST, **widget: Any) -> Any:
    labels = _labelled(options)
    write = unless_default(key, _default(labels, default))
    return picker(label, key, labels, choice(key, labels, default), write, **widget)


def _markdown_chooser(key: str, options: Options, default: Any) -> dict[str, Any]:
    labels = _labelled(options)
    write = unless_default(key, _default(labels, default))
    bound = control(key, choice(key, labels, default), write)
    shown = {value: literal(label) for value, label in labels.items()}
    return {"options": list(labels), "format_func": shown.__getitem__, **bound}


def segments(label: str, key: str, options: Options, default: Any = FIRST, **widget: Any) -> Any:
    keywords = _markdown_chooser(key, options, default)
    keywords["default"] = keywords.pop("value")
    return st.segmented_control(label, required=True, **keywords, **widget)


def slider(label: str, key: str, options: Options, default: Any = FIRST, **widget: Any) -> Any:
    return st.select_slider(label, **_markdown_chooser(key, options, default), **widget)


def multiselect(
    label: str, key: str, options: Options, default: Sequence[Any] = (), **widget: Any
) -> list[Any]:
    labels = _labelled(options)
    chosen = [each for each in default if each in labels]
    if (text := get(key)) is not None:
        parts = [] if text.lower() in ("", "none") else text.split(",")
        found = [matches(part, labels) for part in parts]
        chosen = list(dict.fromkeys(each[0] for each in found if each))
        if not all(found):
            refuse(key, _one_of(labels), "leaves out the others")
    bound = with_default(control(key, chosen, unless_default(key, list(default))), default=chosen)
    return st.multiselect(label, list(labels), format_func=labels.__getitem__, **bound, **widget)


def is_on(key: str) -> bool:
    value = Switch().read(get(key) or "false")
    if not isinstance(value, bool):
        refuse(key, "it must be true or false", "uses false")
    return value is True


def toggle(label: str, key: str, **widget: Any) -> bool:
    return st.toggle(label, **control(key, is_on(key), unless_default(key, False)), **widget)


def tabs(
    key: str, views: Mapping[str, Callable[..., Any]], *arguments: Any, absent: Collection[str] = ()
) -> None:
    """Tabs, of which only the open one is drawn. One that is `absent` here opens the first."""
    names = list(views)
    opened = names[0] if get(key) in absent else choice(key, names)
    bound = control(key, opened, unless_default(key, names[0]))
    containers = st.tabs(names, **with_default(bound))  # these say in every run which is open
    with containers[names.index(opened)]:
        views[opened](*arguments)
