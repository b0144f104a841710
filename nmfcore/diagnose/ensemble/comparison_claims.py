"""What can be said about a summary beside the base summaries, NMF-TR and the random control."""

from collections.abc import Iterable

import numpy as np

from nmfcore.analysis import Analysis, Summary, remembered
from nmfcore.diagnose.claims import SCORE_DECIMALS, Claim, gain, points, score_of
from nmfcore.diagnose.ensemble.choices import score_covariances
from nmfcore.diagnose.ensemble.comparison import random_control, standing, summary_by
from nmfcore.diagnose.ensemble.ranks import chosen_by, distinct_summaries, overlap
from nmfcore.diagnose.evidence import Evidence
from nmfcore.methods import Method, MethodLike
from nmfcore.support.wording import capitalized


def _against(first: Summary, second: Summary, name: str, evidence: Evidence) -> str:
    difference = gain(second, first)
    if not difference:
        return f"level with {name}"
    size = evidence.value(
        f"Gap between {first.label} and {second.label}", points(abs(difference), first.settings)
    )
    return f"{size} {'above' if difference > 0 else 'below'} {name} ({score_of(second)})"


def supervision(methods: Iterable[Method]) -> Claim | None:
    """Names those of the compared methods that learned from references, if any did."""
    evidence = Evidence()
    parts = list(map(evidence.supervision, methods))
    return evidence.claim("supervised", parts) if any(parts) else None


@remembered
def verdict(analysis: Analysis, method: MethodLike = "average") -> Claim:
    """The paper's question on this document: a method against NMF-TR and the best base summary."""
    evidence = Evidence()
    ours = summary_by(analysis, method)
    baseline = summary_by(analysis, "nmf-tr")
    supervised = evidence.supervision(analysis.method(method))
    if not analysis.document.references:
        shared = evidence.share("Overlap", overlap(ours.indices, baseline.indices))
        parts = [
            f"The summaries by {ours.label} and {baseline.label} overlap by {shared}.",
            "With no reference, neither can be called better.",
        ]
        return evidence.claim("no references", [*parts, supervised], [ours, baseline])
    best = summary_by(analysis, "best-base")
    metric = evidence.value("Metric", analysis.settings.metric_title)
    text = (
        f"{ours.label} scores {score_of(ours)} in {metric}: "
        f"{_against(ours, baseline, baseline.label, evidence)}, "
        f"and {_against(ours, best, 'the best base summary', evidence)}."
    )
    return evidence.claim("verdict", [text, supervised], [ours, baseline, best])


@remembered
def control(analysis: Analysis) -> Claim:
    """The best base summary beside the best of as many distinct random summaries."""
    evidence = Evidence()
    best = summary_by(analysis, "best-base")
    scores, random = random_control(analysis)
    different = len(distinct_summaries(analysis))
    written = evidence.count("Distinct base summaries", different)
    drawn = evidence.count("Distinct random summaries", len(scores))
    if different == 1:
        picked = "There is only one base summary, so the references have nothing to pick from."
        fair = "One random summary"
    else:
        model = evidence.numbered("First model that wrote it", "model", [analysis.best_model])
        picked = (
            f"The best base summary ({model}) is picked with the references, "
            f"from {written} different summaries."
        )
        fair = f"Picked in the same way, the best of {drawn} different random summaries"
        if len(scores) == 1:
            fair = "The only random summary that could be drawn"
    fair += f" scores {score_of(random)}."
    return evidence.claim("control", [picked, fair], [best, random])


@remembered
def position(analysis: Analysis, method: MethodLike = "average") -> Claim:
    """How many of the base summaries a method beats."""
    evidence = Evidence()
    found = standing(analysis, method)
    ours = summary_by(analysis, method)
    name = analysis.method(method).compared_label
    total = evidence.count("Base summaries", analysis.size, "base summary", "base summaries")
    beats = evidence.count("Lower scores", found.beats)
    ties = evidence.count("Equal scores", found.ties)
    loses_to = evidence.count("Higher scores", found.loses_to)
    text = f"Of {total}, {name} beats {beats}, ties with {ties} and loses to {loses_to}."
    return evidence.claim("position", text, [ours])


@remembered
def separation(analysis: Analysis) -> Claim:
    """The sentence whose choice goes most with the base summaries' scores, for better or worse."""
    evidence = Evidence()
    covariances = score_covariances(analysis).round(SCORE_DECIMALS)
    quality = analysis.base_quality.round(SCORE_DECIMALS)
    if quality.min() == quality.max():
        score = evidence.value("Score", points(quality[0], analysis.settings))
        return evidence.claim("equal scores", f"Every base summary scores {score}.")
    if not covariances.any():
        return evidence.claim("no pattern", "No single sentence goes with higher or lower scores.")
    sentence = int(abs(covariances).argmax())
    holds = chosen_by(analysis)[:, sentence]
    name = capitalized(evidence.quoted("Sentence", analysis.document.sentences, sentence))
    evidence.count("Base summaries with it", int(holds.sum()))
    evidence.count("Base summaries without it", int((~holds).sum()))
    with_it = evidence.value("Mean score with it", points(quality[holds].mean(), analysis.settings))
    without = evidence.value(
        "Mean score without it", points(quality[~holds].mean(), analysis.settings)
    )
    means = f"On average, base summaries score {with_it} with it and {without} without it."
    helps = covariances[sentence] > 0
    extremes = _extremes(quality, holds if helps else ~holds, evidence)
    if extremes is None:
        pattern = f"{name} goes with {'higher' if helps else 'lower'} scores."
    else:
        inside, outside = extremes if helps else extremes[::-1]
        pattern = f"{name} is in {inside[0]}, and {outside[1]}."
    return evidence.claim("helps" if helps else "hurts", [pattern, means])


def _extremes(quality: np.ndarray, good: np.ndarray, evidence: Evidence) -> list[list[str]] | None:
    """The best summaries that are all `good` and the worst that none is, as "all" and "none"."""
    counts = {
        "best": int((quality > quality[~good].max()).sum()),
        "worst": int((quality < quality[good].min()).sum()),
    }
    if not all(counts.values()):
        return None
    wordings = []
    for end, count in counts.items():
        number = evidence.count(f"Summaries at the {end} end that agree on it", count)
        if count == 1:
            wordings.append([f"the {end} base summary", f"not in the {end}"])
        else:
            every = f"each of the {number} {end} base summaries"
            wordings.append([every, f"in none of the {number} {end}"])
    return wordings
