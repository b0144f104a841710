"""The document, the settings and the combiner, read from the address and written to it."""

from typing import Any

import streamlit as st

from nmfcore.document import Corpus, Document
from nmfcore.serving import served
from nmfcore.settings import SETTINGS, Settings
from nmfcore.support.validation import InputError
from pages.kit import address, library, notices
from pages.kit.current import Choice

UNSET = "auto"
LARGEST = 2**53 - 1  # that a browser holds exactly
DEFAULT_COMBINER = "average"
# The teaching text is made for these. They are its defaults, so they never enter the address.
TEACHING = Settings(topics=2, sentences=2)
UNITS = ("words", "sentences")


def defaults(source: str, document_id: str) -> Settings:
    is_teaching = (source, document_id) == (library.SAMPLES, library.TEACHING_SAMPLE)
    return TEACHING if is_teaching else Settings()


def combiners() -> dict[str, str]:
    methods = served.plugins.methods.values()
    return {method.name: method.label for method in methods if method.kind == "combiner"}


def metrics() -> dict[str, str]:
    return {name: metric.label for name, metric in served.plugins.metrics.items()}


def written(name: str, value: Any, usual: Settings) -> dict[str, Any]:
    """The changes to the address that give one setting this value."""
    changes: dict[str, Any] = dict.fromkeys(UNITS if name in UNITS else [name])
    if isinstance(value, list):
        value = tuple(sorted(value))
    if value != usual.as_dict().get(name):
        changes[name] = UNSET if value is None else value
    return changes


def address_of(
    source: str, document_id: str, settings: Settings | None = None, combiner: str | None = None
) -> dict[str, Any]:
    """The values for `address.go` or `address.link` that open a document, under these settings."""
    values: dict[str, Any] = {"source": source, "doc": document_id}
    if combiner:
        values["combiner"] = None if combiner == DEFAULT_COMBINER else combiner
    if settings:
        usual = defaults(source, document_id)
        for name, value in settings.as_dict().items():
            values |= written(name, value, usual)
    return values


def _collection(collections: dict[str, library.Collection]) -> tuple[str, Corpus, bool]:
    """The collection's id and documents, and whether it is the one that the address names."""
    first = next(iter(collections))
    names = {id: collection.name for id, collection in collections.items()}
    found = address.matches(address.get("source") or first, names)
    try:
        if not found:
            raise InputError("the link names a collection that is not in your workspace")
        return found[0], collections[found[0]].corpus, True
    except InputError as error:
        text = f"{notices.as_sentence(error)} This page shows {names[first]}."
        notices.problem(text, address.link("Dismiss", source=None, doc=None))
        return first, collections[first].corpus, False


def _document(corpus: Corpus, first: str) -> Document:
    wanted = address.get("doc") or first
    if wanted in corpus:
        return corpus[wanted]
    if found := address.matches(wanted, {id: id for id in corpus}):
        return corpus[found[0]]
    address.refuse("doc", "this collection has no such document", f"shows {first}")
    return corpus[first]


def _read(name: str, text: str) -> Any:
    setting = SETTINGS[name]
    if setting.unset and text.strip().lower() == UNSET:
        return None
    if name == "best_metric":
        return next(iter(address.matches(text, metrics())), text)
    value = setting.kind.read(text.strip())
    if isinstance(value, int) and value > LARGEST:
        raise InputError("that number is too large")
    return value


def _settings(usual: Settings) -> Settings:
    settings = usual
    unit = None
    for name in SETTINGS:
        if (text := address.get(name)) is None:
            continue
        try:
            if name in UNITS and unit:
                raise InputError(f"it also has a budget in {unit}")
            settings = served.plugins.settings(settings, **{name: _read(name, text)})
        except InputError as error:
            address.refuse(name, str(error).rstrip("."), "leaves it out")
        else:
            unit = name if name in UNITS else unit
    return settings


def read(collections: dict[str, library.Collection]) -> Choice:
    """What the address names. What it gets wrong is said here, at the top of the page."""
    source, corpus, is_named = _collection(collections)
    first = library.FIRST_SAMPLE if source == library.SAMPLES else next(iter(corpus))
    document = _document(corpus, first) if is_named else corpus[first]
    # The ways in which an address can name this document: leaving a key out means the first.
    st.session_state["opened"] = {
        "source": (source, None) if source == next(iter(collections)) else (source,),
        "doc": (document.id, None) if document.id == first else (document.id,),
    }
    settings = _settings(defaults(source, document.id))
    combiner = address.choice("combiner", combiners(), DEFAULT_COMBINER)
    return Choice(source, corpus, document, settings, combiner)
