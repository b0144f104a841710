"""What slides are made of. All of it fits a screen of 1280 × 720 without scrolling."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from nmfcore.analysis import Analysis
from nmfcore.diagnose.claims import Claim
from nmfcore.figures.lesson import SENTENCES, projected
from nmfcore.support.wording import counted, shortened
from pages.kit import address, show

LINE_LENGTH = 200  # characters, more than a line of the screen holds


def say(*claims: Claim | str | None) -> None:
    words = " ".join(str(claim) for claim in claims if claim)
    st.html(f'<p class="lead" dir="auto">{escape(words)}</p>')


def text(analysis: Analysis, chosen: Sequence[int] = ()) -> None:
    """The sentences or, of a long text, the `chosen` ones and the first others."""
    sentences = analysis.document.sentences
    wanted = dict.fromkeys([*chosen, *range(min(len(sentences), SENTENCES))])
    rows = "".join(
        f'<li class="{"chosen" if index in chosen else ""}"><b>{index + 1}</b>'
        f'<span dir="auto">{escape(shortened(sentences[index], LINE_LENGTH))}</span></li>'
        for index in sorted(list(wanted)[:SENTENCES])
    )
    st.html(f'<ol class="lesson-text">{rows}</ol>')


def ask(analysis: Analysis, setting: str, question: str, chosen: Sequence[int] = ()) -> None:
    say(setting)
    st.html(f'<h1 class="predict"><span>Predict</span> {escape(question)}</h1>')
    text(analysis, chosen)
    document = analysis.document
    total = len(document.sentences)
    length = counted(total, "sentence")
    show.aside(
        f"“{shortened(document.title or document.id, 36)}”: "
        f"{f'{SENTENCES} of {length}' if total > SENTENCES else length}, "
        f"{counted(analysis.topics, 'topic')}, a budget of {analysis.settings.budget}."
    )


def chart(figure: go.Figure, name: str, height: int) -> None:
    show.chart(projected(figure, height), name)


def choices(label: str, key: str, options: Mapping[Any, str], current: Any) -> None:
    """A row of links, since Streamlit's widgets are too small for a projector."""
    links = "".join(
        f'<a data-go class="button" href="{escape(address.href(**{key: value}))}"'
        f"{' aria-current=true' if value == current else ''}>{escape(name)}</a>"
        for value, name in options.items()
    )
    st.html(f'<p class="lesson-choices"><span>{escape(label)}</span>{links}</p>')
