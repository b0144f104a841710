"""Whether a stored study is the one that a run asks for."""

from dataclasses import replace
from typing import Any

from nmfcore.studies.design import SHAPE, Design
from nmfcore.studies.roster import version_of
from nmfcore.studies.store import Entry, Store
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted

ADVICE = "choose another folder"
_SCORING = ("cut", "measure", "best_metric")  # in the rows, these only pick the best base summary


def resumed(found: Store, design: Design, entries: tuple[Entry, ...]) -> Store:
    """The stored study, with this run's rival, labels and attributes, which change no row."""
    if differing := difference(found.design, design):
        raise InputError(f"{found.path} holds a study with {differing}: {ADVICE}")
    if ids := {entry.id for entry in set(found.entries) ^ set(entries)}:
        raise InputError(
            f"{found.path} holds a study of other documents or outputs "
            f"({counted(len(ids), 'document')} added, missing or changed, first {min(ids)}): "
            f"{ADVICE}"
        )
    if found.format == 1:
        return replace(found, design=design)
    by_id = {entry.id: entry for entry in entries}
    return replace(found, design=design, entries=tuple(by_id[each.id] for each in found.entries))


def difference(stored: Design, wanted: Design) -> str:
    """The first thing that can give other rows, as "seed 0, not 1"; empty if nothing can."""
    theirs = _deciding(wanted)
    for name, value in _deciding(stored).items():
        if value != theirs.get(name):
            return f"{name} {value}, not {theirs.get(name)}"
    edited = set(_versions(stored)) - set(_versions(wanted))
    return f"another version of {min(edited)[0]}" if edited else ""


def _deciding(design: Design) -> dict[str, Any]:
    names = {
        "the methods": ",".join(sorted(design.methods)),
        "the metrics": ",".join(sorted(design.metrics)),
    }
    settings = design.as_dict()["settings"]
    if not any(method.needs_ensemble or method.fingerprint for method in design.methods.values()):
        settings = {name: value for name, value in settings.items() if name not in _SCORING}
    return names | settings | {name: getattr(design, name) for name in SHAPE}


def _versions(design: Design) -> list[tuple[str, str]]:
    methods = [(name, version_of(method)) for name, method in design.methods.items()]
    return methods + [(metric.name, metric.fingerprint) for metric in design.own_metrics]
