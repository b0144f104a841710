"""The claims of the stability story: scale, what remains without it, and word counting."""

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.claims import Claim, points
from nmfcore.diagnose.evidence import Evidence
from nmfcore.diagnose.stability import scale
from nmfcore.diagnose.stability.correlations import word_count_likeness
from nmfcore.methods.selection import Indices

WHAT_SCORES_READ = {
    "tr": "NMF-TR reads W alone, so a topic's scale raises or lowers its sentences.",
    "tp": "NMF-TP multiplies each topic's part of W by its row of H, so its ranks ignore scale.",
    "grs": "GRS reads H alone, so a topic's scale raises or lowers its sentences.",
}
ROUNDING = 1e-9


def scale_reason(analysis: Analysis) -> str:
    """Why scale matters, or does not, under these settings."""
    settings = analysis.settings
    free = "The error cannot tell one scale from another, so the start decides it."
    if settings.sparsity:
        free = "The error cannot tell one scale from another, but the sparsity penalty can."
    return (
        "Multiply a column of W by any number and divide that row of H by it: WH stays the same. "
        f"{free} {WHAT_SCORES_READ[settings.score]} Rescaling gives each row of H unit length."
    )


def counting_reason(analysis: Analysis) -> str:
    """What word counting is, and whether these settings lead to it."""
    what = (
        "Word counting needs no NMF: for each of a sentence's terms, add the number of sentences "
        "that hold it. "
    )
    settings = analysis.settings
    if settings.score != "tr":
        return what + "The argument that ties NMF-TR to it does not apply to this sentence score."
    sums = "the same counts" if settings.weighting == "boolean" else "weighted counts"
    return what + (
        "If the rows of H sum to 1, NMF-TR's term weights are the row sums of WH. Where WH is "
        f"near A, they are {sums}."
    )


def _verdict(before: int, after: int) -> str:
    """By the share of the summaries beyond the first that rescaling removes."""
    if before == after == 1:
        return "The summaries are stable here"
    if after >= before:
        return "Rescaling does not reduce the variety here"
    if after == 1:
        return "Scale explains all the variety"
    if 2 * (after - 1) < before - 1:
        return "Scale explains most of the variety"
    return "Scale explains part of the variety"


@remembered
def variety(analysis: Analysis) -> Claim:
    say = Evidence()
    if analysis.size == 1:
        return say.claim("variety", "One model has no other to disagree with.")
    before, after = (len(set(side.base_summaries)) for side in scale.both_sides(analysis))
    return say.claim(
        "variety",
        f"{say.count('Models', analysis.size)} models wrote "
        f"{say.summaries('Different summaries, as fitted', before)}. Rescaled, the same models "
        f"write {say.summaries('Different summaries, rescaled', after)}.",
        title=_verdict(before, after),
    )


def _from_to(say: Evidence, name: str, before: str, after: str) -> str:
    say.value(f"{name}, as fitted", before)
    say.value(f"{name}, rescaled", after)
    return f"stays at {before}" if before == after else f"goes from {before} to {after}"


@remembered
def rank_movement(analysis: Analysis) -> Claim:
    say = Evidence()
    ranges = (f"{scale.rank_range(side):.2f}" for side in scale.both_sides(analysis))
    return say.claim(
        "rank movement",
        "With rescaling, the gap between a sentence's best and worst rank "
        f"{_from_to(say, 'Mean range of a rank', *ranges)} places, on average.",
    )


@remembered
def quality_change(analysis: Analysis) -> Claim:
    say = Evidence()
    if not analysis.document.references:
        return say.claim("quality", "With no reference, quality cannot be measured here.")
    sides = scale.both_sides(analysis)
    averages = [
        side.summary_of(side.indices("average"), "average", f"Average, {name.lower()}")
        for side, name in zip(sides, scale.SIDES.values(), strict=True)
    ]
    settings = analysis.settings
    say.value("Metric", settings.metric_title)
    means = (points(side.base_quality.mean(), settings) for side in sides)
    scores = (points(summary.quality or 0, settings) for summary in averages)
    return say.claim(
        "quality",
        f"With rescaling, the models' mean {settings.metric_title} "
        f"{_from_to(say, 'Mean of the models', *means)}, and Average's "
        f"{_from_to(say, 'Average', *scores)}.",
        averages,
    )


def _summary_change(say: Evidence, before: Indices, after: Indices) -> str:
    if before == after:
        return f"stays {say.sentences('Summary', before)}"
    dropped = sorted({*before} - {*after})
    added = sorted({*after} - {*before})
    changes = [
        f"{verb} {say.sentences(name, indices)}"
        for verb, name, indices in (("loses", "Lost", dropped), ("gains", "Gained", added))
        if indices
    ]
    return ", and ".join(changes)


@remembered
def scaled_by_hand(analysis: Analysis, topic: int, factor: float, model: int = 0) -> Claim:
    say = Evidence()
    found = scale.scale_topic(analysis, topic, factor, model)
    summary = _summary_change(say, found.before.summary, found.after.summary)
    shares = [
        say.share(f"The topic's share of W {when}", reading.share)
        for when, reading in (("before", found.before), ("after", found.after))
    ]
    share = f"stays at {shares[0]}"
    if shares[0] != shares[1]:
        share = f"goes from {shares[0]} to {shares[1]}"
    drift = say.value("Largest change in WH", f"{found.drift:.1g}")
    product = "is the same" if found.drift < ROUNDING else f"changes by at most {drift}"
    errors = [f"{reading.error:.4f}" for reading in (found.before, found.after)]
    say.value("Error before and after", " and ".join(errors))
    error = f"stays at {errors[0]}" if errors[0] == errors[1] else f"is {' and then '.join(errors)}"
    return say.claim(
        "scaled by hand",
        f"The summary {summary}. The topic's share of W {share}. WH {product}, and the error "
        f"{error}.",
        (
            analysis.summary_of(found.before.summary, "before", "As fitted"),
            analysis.summary_of(found.after.summary, "after", "Scaled by hand"),
        ),
    )


def correlates(say: Evidence, name: str, value: float | None, other: str) -> str:
    if value is None:
        return f"has no correlation with {other} (one of them does not vary)"
    return f"correlates {say.value(name, f'{value:z.3f}'.replace('-', '−'))} with {other}"


@remembered
def word_counting(analysis: Analysis) -> Claim:
    say = Evidence()
    found = word_count_likeness(analysis)
    summaries = [analysis.summary("average"), analysis.summary("frequency")]
    own, counted = (set(summary.indices) for summary in summaries)
    state = scale.SIDES[analysis.settings.rescale]
    rescaled = ""
    if not analysis.settings.rescale:
        value = word_count_likeness(analysis.changed(rescale=True)).with_counts
        rescaled = f" Rescaled, the score {correlates(say, 'Rescaled', value, 'word counting')}."
    return say.claim(
        "word counting",
        f"{state}, the models' mean score "
        f"{correlates(say, 'With word counting', found.with_counts, 'word counting')}, and "
        f"{correlates(say, 'With length', found.with_lengths, 'sentence length')}. Word counting "
        f"picks {say.count('Sentences in both summaries', len(own & counted))} of Average's "
        f"{say.count('Sentences in the summary of Average', len(own), 'sentence')}.{rescaled}",
        summaries,
    )
