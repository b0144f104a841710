"""Download buttons. browser/downloads.js holds a click back until the page is up to date."""

import mimetypes
import re
from collections.abc import Callable

import streamlit as st

from pages.kit import current


def button(
    label: str,
    file_name: str,
    build: Callable[[], bytes | str],
    mime: str | None = None,
    needs_ensemble: bool = True,
) -> None:
    """`build` runs on a click, off the script's thread."""
    waits = needs_ensemble and current.unfinished()
    st.download_button(
        label,
        build,
        file_name,
        mime or mimetypes.guess_type(file_name)[0],
        key=f"download_{re.sub(r'[^A-Za-z0-9]+', '-', label)}",
        help="Downloads wait for all the models." if waits else None,
        disabled=waits,
        on_click="ignore",
        icon=":material/download:",
    )
