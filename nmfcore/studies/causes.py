"""The verdict and the causes of each document's gap, as the Errors page gives them."""

import json
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

import nmfcore
from nmfcore.analysis import Analysis
from nmfcore.diagnose.errors.causes import CAUSES
from nmfcore.diagnose.errors.verdict import VERDICTS, outcome
from nmfcore.document import Document
from nmfcore.studies import checksums
from nmfcore.studies.slices import Slice
from nmfcore.studies.store import damaged, digest_of
from nmfcore.support.progress import Progress
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted

if TYPE_CHECKING:
    from nmfcore.studies.pair import Pair

VERDICT = "Verdict"
CAUSE_OF = {"lost": "Cause of its loss", "won": "Cause of the other's loss"}
COLUMNS = ["Kind", "Name", "Documents", "Share", "Gain"]
_VERDICTS = {
    **VERDICTS,
    "failed": "Could not be diagnosed",
    "changed": "Its scores now differ from the stored ones",
}


class Diagnosis(NamedTuple):
    verdict: str
    result: str = ""  # "lost" or "won", for the pair's first method; empty if neither
    causes: tuple[str, ...] = ()  # why the loser lost

    @property
    def verdict_name(self) -> str:
        label = _VERDICTS.get(self.verdict, self.verdict)
        return f"{self.result.title()}: {label[0].lower()}{label[1:]}" if self.result else label

    @property
    def cause_names(self) -> str:
        return "; ".join(CAUSES.get(cause, cause) for cause in self.causes)


def _file_of(pair: "Pair") -> str:
    settings, *names = pair.explorer()
    return f"causes/{digest_of([nmfcore.__version__, settings.signature, names])}.json"


def known(pair: "Pair") -> dict[str, Diagnosis]:
    """The diagnoses so far, by id. The study keeps this very dict."""
    study = pair.first.study
    name = _file_of(pair)
    if name not in study.diagnoses:
        try:
            stored = json.loads(study.store.read(name))["documents"]
            found = {id: Diagnosis(v, result, tuple(c)) for id, (v, result, c) in stored.items()}
        except FileNotFoundError:
            found = {}
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise damaged(name) from error
        study.diagnoses.setdefault(name, found)
    return study.diagnoses[name]


def diagnose(
    pair: "Pair",
    corpus: Mapping[str, Document],
    progress: Progress,
    threads: int | None,
    store: bool,
) -> None:
    study = pair.first.study
    found = known(pair)
    left = [id for id in pair.gains.index if id not in found]
    if absent := [id for id in left if id not in corpus or not study.holds(corpus[id])]:
        raise InputError(
            f"causes need the documents as they were studied, and the corpus lacks or has changed "
            f"{counted(len(absent), 'document')}, first {absent[0]}"
        )
    settings, first, second = pair.explorer()
    gains = pair.in_one_run().gains / pair.metric.scale
    done = pair.count - len(left)

    def still_here(_done: int, _total: int) -> None:
        progress(done, pair.count)

    try:
        progress(done, pair.count)
        for id in left:
            options = {"progress": still_here, "threads": threads, "plugins": study.design.plugins}
            analysis = Analysis(corpus[id], settings, **options)  # type: ignore[arg-type]
            found[id] = _diagnosis(analysis, first, second, gains[id])
            done += 1
            progress(done, pair.count)
    finally:
        if store and study.format > 1 and left and left[0] in found:
            content = {"documents": dict(found), "checksum": checksums.BLANK}
            study.store.write(_file_of(pair), json.dumps(content).encode())


def _diagnosis(analysis: Analysis, first: str, second: str, stored_gain: float) -> Diagnosis:
    try:
        found = outcome(analysis, first, second)
    except InputError:
        return Diagnosis("failed")
    if not np.isclose(-found.gap, stored_gain, rtol=1e-9, atol=1e-9):
        return Diagnosis("changed")
    if not found.gap:
        return Diagnosis(found.verdict)
    return Diagnosis(found.verdict, "lost" if found.gap > 0 else "won", tuple(found.causes))


def groups_of(ids: pd.Index, diagnoses: Mapping[str, Diagnosis]) -> dict[str, Slice]:
    """The documents of each verdict and cause, by key: verdicts first, and then the commonest."""
    places: dict[tuple[str, str, str], list[int]] = {}
    for place, id in enumerate(ids.tolist()):
        if id in diagnoses:
            for group in _groups(diagnoses[id]):
                places.setdefault(group, []).append(place)
    kinds = [VERDICT, *CAUSE_OF.values()]
    ordered = sorted(places, key=lambda group: (kinds.index(group[1]), -len(places[group]), group))
    every = np.arange(len(ids))
    return {group[0]: Slice(*group, np.isin(every, places[group])) for group in ordered}


def _groups(diagnosis: Diagnosis) -> Iterator[tuple[str, str, str]]:
    """Key, kind and name."""
    key = f"verdict:{diagnosis.verdict}:{diagnosis.result}".rstrip(":")
    yield key, VERDICT, diagnosis.verdict_name
    for cause in dict.fromkeys(diagnosis.causes):
        kind = CAUSE_OF[diagnosis.result]
        yield f"cause:{cause}:{diagnosis.result}", kind, CAUSES.get(cause, cause)


def counts(groups: Mapping[str, Slice], gains: np.ndarray, diagnosed: int) -> pd.DataFrame:
    rows = []
    for group in groups.values():
        documents = int(group.members.sum())
        gain = gains[group.members].mean()
        rows.append([group.title, group.label, documents, documents / diagnosed, gain])
    return pd.DataFrame(rows, pd.Index(list(groups), name="key"), COLUMNS)
