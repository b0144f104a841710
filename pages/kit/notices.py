"""Messages about what went wrong, and ending a page early."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape

import streamlit as st

from nmfcore.support.validation import InputError
from nmfcore.support.wording import capitalized


class PageEnd(Exception):
    """Ends the page early. Unlike `st.stop`, it lets the app clear up after it."""


def problem(text: str, link: str = "") -> None:
    """`link` is HTML, as `address.link` makes it."""
    content = f"{escape(text)} {link}".strip()
    st.html(f'<p class="problem" role="alert">{content}</p>')


def note(text: str) -> None:
    st.html(f'<p class="note" role="status">{escape(text)}</p>')


def as_sentence(error: InputError) -> str:
    message = str(error)
    return message if message.endswith(".") else f"{capitalized(message)}."


@contextmanager
def refusals() -> Iterator[None]:
    """Show bad input as a message, in place."""
    try:
        yield
    except InputError as error:
        problem(as_sentence(error))
    except MemoryError:
        problem("The server ran out of memory. Try fewer models or topics, or a shorter document.")
    except PageEnd:
        pass
