"""Which of many topics are on the screen."""

from typing import Any

from nmfcore.analysis import Analysis, Model
from nmfcore.diagnose.topics.excerpt import TOPIC_WINDOW, excerpt, home_place
from nmfcore.diagnose.topics.matching import align
from pages.kit import address, session


def selected_place(analysis: Analysis, models: tuple[Model, ...]) -> int | None:
    """The column of the selected topic or, with none, of the selected sentence's topic."""
    chosen = session.selection()
    model = chosen.any_model or 0
    if chosen.topic is not None and model in models:
        return align(analysis, models).place_of(models.index(model), chosen.topic)
    return None if chosen.sentence is None else home_place(analysis, models[0], chosen.sentence)


def topic_window(
    analysis: Analysis, models: tuple[Model, ...], wanted: int | None
) -> dict[str, Any]:
    """The keywords of `excerpt` for one of several even pages of topics.

    Unless the address names a page, it is the one with the place that is `wanted`.
    """
    total = align(analysis, models).places
    if total <= TOPIC_WINDOW:
        return {}
    pages = -(-total // TOPIC_WINDOW)
    size = -(-total // pages)
    labels = {
        start + 1: f"{start + 1}–{min(start + size, total)} of {total:,}"
        for start in range(0, total, size)
    }
    usual = (wanted or 0) // size * size + 1
    first = address.choice("topic_window", labels, usual)
    address.picker(
        "Topics shown", "topic_window", labels, first, lambda new: {"topic_window": new}, width=160
    )
    return {"first": first - 1, "topics": size}


def with_selected_sentence(
    analysis: Analysis, models: tuple[Model, ...], window: dict[str, Any]
) -> dict[str, Any]:
    """The same keywords of `excerpt`, with a row for the selected sentence if it has none."""
    sentence = session.selection().sentence
    if sentence is None or sentence in excerpt(analysis, models, **window).sentences:
        return window
    return window | {"sentence": sentence}
