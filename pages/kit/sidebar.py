"""The sidebar that the pages share. Its settings' widgets follow from their declarations."""

from html import escape
from itertools import islice
from typing import Any

import streamlit as st

from nmfcore.document import Corpus, Document
from nmfcore.settings import SETTINGS, Setting, Settings, Stage, kinds
from pages.kit import address, binding, choosing, library
from pages.kit.current import Choice

PICKER_OPTIONS = 2000
USUAL_BUDGETS = {"words": Settings().budget.size, "sentences": 4}
# A setting stands under the first heading whose stage includes its own.
GROUPS = {"The matrix": Stage.MATRIX, "The models": Stage.SCORES, "The results": Stage.RESULTS}


def draw(chosen: Choice, collections: dict[str, library.Collection]) -> None:
    usual = choosing.defaults(chosen.source, chosen.document.id)
    with st.sidebar:
        _document(chosen, collections)
        _combiner(chosen.combiner)
        _main_settings(chosen.settings, usual)
        st.html(changed_settings(chosen) or '<span class="unseen"></span>')
        more = st.expander("More settings", key="more", on_change="rerun")
        if more.open:  # every widget slows every click, so these exist only while they show
            with more:
                _more_settings(chosen.settings, usual)


def _document(chosen: Choice, collections: dict[str, library.Collection]) -> None:
    first = next(iter(collections))
    if len(collections) > 1:
        # Streamlit tells options apart by their labels, and two uploads may have one name.
        names: dict[str, str] = {}
        for id, collection in collections.items():
            is_taken = collection.name in names.values()
            names[id] = f"{collection.name} ({id})" if is_taken else collection.name
        address.picker(
            "Collection", "source", names, chosen.source, lambda id: {"source": id, "doc": None}
        )
    source = None if chosen.source == first else chosen.source
    titles = {each.id: _title(each) for each in _offered(chosen.corpus, chosen.document)}
    address.picker(
        "Document", "doc", titles, chosen.document.id, lambda id: {"source": source, "doc": id}
    )


def _title(document: Document) -> str:
    return f"{document.id} · {document.title[:80]}" if document.title else document.id


def _offered(corpus: Corpus, current: Document) -> list[Document]:
    if len(corpus) <= PICKER_OPTIONS:
        return list(corpus.values())
    query = st.text_input(f"Search {len(corpus):,} ids and titles", key="search").casefold()
    found = (each for each in corpus.values() if query in f"{each.id} {each.title}".casefold())
    return [current, *islice(found, PICKER_OPTIONS)]


def _combiner(name: str) -> None:
    write = address.unless_default("combiner", choosing.DEFAULT_COMBINER)
    help = "How the ensemble turns its models' many rankings into one."
    address.picker("Combiner", "combiner", choosing.combiners(), name, write, help=help)


def _main_settings(settings: Settings, usual: Settings) -> None:
    main = [each for each in SETTINGS.values() if each.main and each.name not in choosing.UNITS]
    numbers = [each for each in main if isinstance(each.kind, kinds.Count)]
    columns = st.columns(2)
    for at, setting in enumerate(numbers):
        with columns[at % 2]:
            _widget(setting, settings, usual)
    budget = settings.budget
    size = address.control("budget", budget.size, lambda n: choosing.written(budget.unit, n, usual))
    help = "How long a summary may be."
    columns[0].number_input("Budget", 1, help=help, **size)

    def write_unit(unit: str) -> dict[str, Any]:
        return choosing.written(unit, USUAL_BUDGETS[unit], usual)

    with columns[1]:
        units = {unit: unit for unit in choosing.UNITS}
        address.picker("Unit", "unit", units, budget.unit, write_unit)
    for setting in main:
        if setting not in numbers:
            _widget(setting, settings, usual)


def _more_settings(settings: Settings, usual: Settings) -> None:
    left = [setting for setting in SETTINGS.values() if not setting.main]
    for heading, stage in GROUPS.items():
        st.html(f'<h2 class="group">{heading}</h2>')
        for setting in left:
            if setting.stage in stage:
                _widget(setting, settings, usual)
        left = [setting for setting in left if setting.stage not in stage]


def _help(setting: Setting) -> str:
    lines = [f"{setting.help}." + (f" If empty: {setting.unset}." if setting.unset else "")]
    if isinstance(setting.kind, kinds.Choices):
        lines += [f"- **{name}**: {meaning}" for name, meaning in setting.kind.choices.items()]
    return "\n".join(lines)


def _labels(kind: kinds.Choice) -> dict[Any, str]:
    if isinstance(kind, kinds.ChoiceOrMetric):
        return choosing.metrics()
    return {
        name: meaning if meaning.lower() == name else f"{name}: {meaning}"
        for name, meaning in kind.choices.items()
    }


def _widget(setting: Setting, settings: Settings, usual: Settings) -> None:
    def write(new: Any) -> dict[str, Any]:
        return choosing.written(setting.name, new, usual) | _lost_selection(setting, new)

    kind = setting.kind
    value = settings.as_dict()[setting.name]
    widget: dict[str, Any] = {"label": setting.label, "help": _help(setting)}
    if setting.unset:
        widget["placeholder"] = choosing.UNSET
    if isinstance(kind, kinds.Choices):
        bound = address.control(setting.name, list(value), write)
        widget |= binding.with_default(bound, default=list(value))
        st.multiselect(options=list(kind.choices), placeholder="nothing", **widget)
    elif isinstance(kind, kinds.Choice):
        labels = _labels(kind)
        if value is not None:
            value = str(value)
            labels.setdefault(value, value)
        widget["accept_new_options"] = isinstance(kind, kinds.ChoiceOrNumber)
        address.picker(key=setting.name, labels=labels, value=value, write=write, **widget)
    elif isinstance(kind, kinds.Switch):
        st.toggle(**widget, **address.control(setting.name, value, write))
    elif isinstance(kind, kinds.Count):
        bound = address.control(setting.name, value, write)
        widget |= binding.clearable(bound, value=None) if setting.unset else bound
        # Under the sweep, the document sets the number of models.
        widget["disabled"] = setting.name == "models" and settings.diversity == "sweep"
        st.number_input(min_value=kind.least, max_value=kind.most, **widget)
    else:
        bound = address.control(setting.name, float(value), write)
        st.number_input(min_value=0.0, step=0.001, format="%g", **widget, **bound)


def _lost_selection(setting: Setting, value: Any) -> dict[str, None]:
    """A topic belongs to one fit, and a model to an ensemble that is large enough."""
    if setting.stage in Stage.FITS:
        return {"topic": None}
    model = address.get("model") or ""
    if setting.name == "models" and model.isdecimal() and float(model) > value:
        return {"model": None, "topic": None}
    return {}


def _described(name: str, value: Any) -> str:
    label = "Budget" if name in choosing.UNITS else SETTINGS[name].label
    if name in choosing.UNITS:
        value = Settings().changed(**{name: value}).budget
    elif name == "best_metric":
        value = choosing.metrics()[value]
    elif isinstance(value, bool):
        value = "on" if value else "off"
    elif isinstance(value, tuple):
        value = ", ".join(value)
    return f"{label}: {choosing.UNSET if value is None else value}"


def changed_settings(chosen: Choice) -> str:
    """HTML that names each setting which is not at its default, with links that reset them."""
    usual = choosing.defaults(chosen.source, chosen.document.id)
    default_values = usual.as_dict()
    chips = []
    everything: dict[str, Any] = {}
    for name, value in chosen.settings.as_dict().items():
        if value != default_values.get(name):
            reset: dict[str, Any] = dict.fromkeys(choosing.written(name, value, usual))
            everything |= reset
            chips.append(
                f'<a data-go class="chip" title="Reset" href="{escape(address.href(**reset))}">'
                f"{escape(_described(name, value))}&nbsp;×</a>"
            )
    if not chips:
        return ""
    reset_all = address.link("Reset all", **everything)
    return f'<p class="changed">Changed: {" ".join(chips)} {reset_all}</p>'
