"""A pair's comparison in plain sentences, each with the figures that it rests on."""

from functools import partial
from typing import TYPE_CHECKING

import pandas as pd

from nmfcore.diagnose.claims import Claim
from nmfcore.diagnose.evidence import Evidence
from nmfcore.studies import significance
from nmfcore.studies.causes import CAUSE_OF
from nmfcore.studies.findings import left_out, shown_score, supervision
from nmfcore.studies.significance import BETTER, LEVEL, MIN_DOCUMENTS, TOO_FEW, UNCLEAR, WORSE
from nmfcore.support.wording import listed

if TYPE_CHECKING:
    from nmfcore.studies.pair import Pair

MOST_SLICES = 4
MOST_CAUSES = 3
_CONCLUSIONS = {
    BETTER: "That is a clear gain",
    WORSE: "That is a clear loss",
    UNCLEAR: "There is no clear difference",
}


def claims(pair: "Pair") -> list[Claim]:
    found = [_gain(pair)]
    if not pair.is_within_one_study:
        found.append(_differences(pair))
    if pair.count:
        found += [*_slices(pair), *_causes(pair)]
    for side in (pair.first, pair.second):
        supervised = supervision(side.study.design, [side.method])
        found += [claim for claim in supervised if claim not in found]
    return found


def _gain(pair: "Pair") -> Claim:
    evidence = Evidence()
    score = partial(shown_score, evidence, pair.metric)
    first = pair.first.label
    second = pair.second.label
    text = left_out(pair.first.study, evidence)
    title = evidence.value("Metric", pair.metric_title)
    if not pair.count:
        text += f"No document has a score in {title} for both {first} and {second}."
        return evidence.claim("gain", text)
    documents = evidence.count("Shared documents", pair.count, "document")
    text += (
        f"Over {documents} that both sides have, {first} "
        f"scores {score(first, pair.scores['first'].mean())} {title} and {second} "
        f"{score(second, pair.scores['second'].mean())}, a difference of "
        f"{score('Gain', pair.gain, signed=True)}"
    )
    if pair.count > 1:
        text += f" ± {score('95% margin', pair.margin)}"
    text += (
        f". {first} wins on {evidence.count('Wins', (pair.gains > 0).sum())}, ties on "
        f"{evidence.count('Ties', (pair.gains == 0).sum())} and loses on "
        f"{evidence.count('Losses', (pair.gains < 0).sum())}. "
    )
    verdict = significance.verdict(pair.gain, pair.p < LEVEL, pair.count)
    if verdict == TOO_FEW:
        text += f"A verdict takes at least {evidence.count('Needed', MIN_DOCUMENTS, 'document')}."
    else:
        shown = "below 0.001" if pair.p < 0.001 else f"= {pair.p:.3f}"
        evidence.value("Permutation p", shown.removeprefix("= "))
        text += f"{_CONCLUSIONS[verdict]} (p {shown}, for this one pair)."
    return evidence.claim("gain", text)


def _differences(pair: "Pair") -> Claim:
    evidence = Evidence()
    text = "The two sides have the same settings and versions."
    if pair.differences:
        text = (
            f"The two sides differ in {evidence.value('Differences', '; '.join(pair.differences))}."
        )
    theirs = pair.second.study.documents
    entries = pair.first.study.documents.values()
    if changed := sum(theirs.get(entry.id, entry).digest != entry.digest for entry in entries):
        count = evidence.count("Changed documents", changed, "document")
        text += f" Left out, because the text or the references differ: {count}."
    return evidence.claim("differences", text)


def _slices(pair: "Pair") -> list[Claim]:
    table = pair.slices()
    if table.empty:
        return []
    evidence = Evidence()
    total = evidence.count("Slices", len(table), "slice")
    if table["Holm p"].isna().all():
        needed = evidence.count("Needed", MIN_DOCUMENTS, "document")
        text = f"Of {total}, none can be tested: that takes {needed} in it and as many outside it."
        return [evidence.claim("slices", text)]
    found = table[table["Stands out"]].sort_values("Holm p", kind="stable")
    number = evidence.count("Slices that stand out", len(found))
    subject = {0: "none differs", 1: "1 differs"}.get(len(found), f"{number} differ")
    text = (
        f"Of {total}, {subject} clearly from the other documents, after correcting "
        "for their number."
    )
    shown = found.head(MOST_SLICES).iterrows()
    return [evidence.claim("slices", text), *(_slice(pair, row) for _, row in shown)]


def _slice(pair: "Pair", row: pd.Series) -> Claim:
    evidence = Evidence()
    score = partial(shown_score, evidence, pair.metric)
    name = evidence.value("Slice", f"{row['Slice by']}, {row['Slice']}")
    rest = row["Gain"] - row["Against the rest"]
    text = (
        f"{name}: the gain is {score('Gain', row['Gain'], signed=True)} on these "
        f"{evidence.count('Documents', row['Documents'], 'document')}, and "
        f"{score('Gain on the others', rest, signed=True)} on the others."
    )
    return evidence.claim("slice", text)


def _causes(pair: "Pair") -> list[Claim]:
    table = pair.causes()
    if table.empty:
        return []
    evidence = Evidence()
    diagnoses = pair.diagnoses
    losses = sum(diagnoses[id].result == "lost" for id in pair.gains.index if id in diagnoses)
    diagnosed = evidence.count("Diagnosed", pair.count - pair.undiagnosed, "document")
    text = (
        f"{pair.first.label} loses on {evidence.count('Losses', losses)} of {diagnosed} diagnosed"
    )
    if pair.first.study.design.runs > 1:
        text += f" in repeat {evidence.count('Repeat', pair.first.run or 0)}"
    text += "."
    commonest = table[table["Kind"] == CAUSE_OF["lost"]].head(MOST_CAUSES)
    named = [
        f"“{name}” on {evidence.count(name, count)}"
        for name, count in zip(commonest["Name"], commonest["Documents"], strict=True)
    ]
    if named:
        text += f" A loss can have several causes. Found most often: {listed(named)}."
    return [evidence.claim("causes", text)]
