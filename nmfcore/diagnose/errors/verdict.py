"""Why one summary lost to another, in plain words. Every clause is computed."""

from dataclasses import dataclass

import numpy as np

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.errors.causes import Finding, causes, points
from nmfcore.diagnose.errors.chance import Check, Luck, luck
from nmfcore.diagnose.errors.contest import Contest, Side, contest
from nmfcore.metrics import ROUGE_METRICS
from nmfcore.support.wording import counted, listed


@dataclass(frozen=True)
class Diagnosis:
    verdict: str  # "same", or one of `chance.Verdict`
    headline: str
    findings: tuple[Finding, ...] = ()

    def __str__(self) -> str:
        return "\n".join([self.headline, *(f"{f.title}. {f.text}" for f in self.findings)])


@remembered
def diagnosis(analysis: Analysis, first: Side = "average", second: Side = "best-base") -> Diagnosis:
    pair, found = contest(analysis, first, second), luck(analysis, first, second)
    both = f"{pair.first.label} and {pair.second.label}"
    score = f"{points(pair.first.recall)} {ROUGE_METRICS[analysis.settings.best_metric]}"
    if not pair.differing:
        return Diagnosis("same", f"{both} wrote the same summary ({score}), so neither lost.")
    if found.verdict == "level":
        differing = counted(len(pair.differing), "sentence")
        return Diagnosis(
            "level", f"{both} are level at {score}, though they differ in {differing}."
        )
    checks, why = _evidence(analysis, pair, found), causes(analysis, pair)
    # Where the gap is luck, that is the diagnosis, and it comes first.
    findings = (*checks, *why) if "luck" in found.verdict else (*why, *checks)
    return Diagnosis(found.verdict, _headline(analysis, pair, found), findings)


def _headline(analysis: Analysis, pair: Contest, found: Luck) -> str:
    outcome = "loses to" if pair.gap > 0 else "beats"
    judgement = {
        "real": "The gap is real: it holds on each reference alone.",
        "unconfirmed": "With one reference, luck cannot be ruled out.",
    }.get(found.verdict) or f"That is {found.verdict}: {_reason(analysis, pair, found)}."
    return (
        f"{pair.first.label} {outcome} {pair.second.label} by {points(pair.gap)} "
        f"{ROUGE_METRICS[analysis.settings.best_metric]} ({points(pair.first.recall)} against "
        f"{points(pair.second.recall)}). {judgement}"
    )


def _where(check: Check, found: Luck) -> str:
    if check is found.held_out:
        return "when the best base is picked on one reference and scored on the rest"
    return f"on {check.name.lower()}"


def _reason(analysis: Analysis, pair: Contest, found: Luck) -> str:
    if not (found.failed or found.shrunk):
        return f"the best of {analysis.size} random summaries does as well"
    check = min(found.failed or found.shrunk, key=lambda check: check.gap / pair.gap)
    change = "turns round" if check.gap * pair.gap < 0 else f"shrinks to {points(check.gap)}"
    return f"the gap {change if check.gap else 'vanishes'} {_where(check, found)}"


def _evidence(analysis: Analysis, pair: Contest, found: Luck) -> tuple[Finding, ...]:
    def lead(check: Check) -> str:
        return f"{100 * check.gap * np.sign(pair.gap):z.2f}".replace("-", "−")

    leads = [f"{lead(check)} {_where(check, found)}" for check in found.decisive]
    if len(found.by_reference) > 3:
        ordered = sorted(found.by_reference, key=lambda check: check.gap / pair.gap)
        leads[: len(ordered)] = [f"{lead(ordered[0])} to {lead(ordered[-1])} on single references"]
    texts = [f"{pair.winner.label} is ahead by {listed(leads)}."] if leads else []
    if found.winner_was_picked:
        texts.append(
            f"Picked like it, with the references, the best of {analysis.size} random "
            f"summaries scores {points(found.best_random)}"
            + (": no sign of a better model." if found.random_does_as_well else ".")
        )
    return (Finding("The checks", " ".join(texts)),) if texts else ()
