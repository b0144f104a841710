"""What can be said about the sentences' ranks over the base models."""

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.claims import Claim
from nmfcore.diagnose.ensemble.ranks import (
    boundaries,
    chosen_by,
    distinct_summaries,
    rank_spread,
    widest_movers,
)
from nmfcore.diagnose.evidence import Evidence
from nmfcore.support.wording import capitalized


def _wrote(analysis: Analysis, evidence: Evidence) -> str:
    different = len(distinct_summaries(analysis))
    models = evidence.count("Base models", analysis.size, "model")
    summaries = evidence.count("Distinct summaries", different)
    if different > 1:
        return f"{models} wrote {summaries} different summaries."
    return f"All {models} wrote the same summary."


@remembered
def movement(analysis: Analysis) -> Claim:
    """How many summaries the models wrote, and which sentences move most."""
    evidence = Evidence()
    if analysis.size == 1:
        text = f"With {evidence.count('Base models', 1, 'model')}, no sentence can change rank."
        return evidence.claim("one model", text)
    spread = rank_spread(analysis)
    movers = widest_movers(analysis)
    wrote = _wrote(analysis, evidence)
    if not movers:
        return evidence.claim("no movement", [wrote, "No sentence changes rank."])
    if len(movers) > 1:
        tied = evidence.sentences("Sentences with the widest range", movers)
        places = evidence.count(
            "Worst rank minus best", int((spread.worst - spread.best).max()), "place"
        )
        return evidence.claim(
            "tied movers", [wrote, f"{capitalized(tied)} move most, by {places} each."]
        )
    mover = evidence.sentences("Sentence with the widest range", movers)
    best = evidence.count("Its best rank", int(spread.best[movers[0]]))
    worst = evidence.count("Its worst rank", int(spread.worst[movers[0]]))
    moves = f"{capitalized(mover)} moves most, from rank {best} to rank {worst}."
    return evidence.claim("one mover", [wrote, moves])


@remembered
def boundary(analysis: Analysis) -> Claim:
    """Where the base summaries end, and how many sentences are in only some of them."""
    evidence = Evidence()
    ends = boundaries(analysis)
    spread = rank_spread(analysis)
    usual = evidence.count("Most frequent selection boundary", spread.boundary)
    if ends.min() == ends.max():
        where = f"The dashed line is the selection boundary: every summary ends at rank {usual}."
    else:
        count = evidence.count("Summaries that end there", int((ends == spread.boundary).sum()))
        earliest = evidence.count("Earliest boundary", int(ends.min()))
        latest = evidence.count("Latest boundary", int(ends.max()))
        where = (
            f"A summary ends between rank {earliest} and rank {latest}. The dashed line is the "
            f"usual selection boundary, rank {usual}, which holds for {count} of "
            f"{evidence.count('Base models', analysis.size, 'model')}."
        )
    contested = int(((spread.chosen > 0) & (spread.chosen < 1)).sum())
    some = ""
    if contested:
        count = evidence.count("Sentences in only some summaries", contested, "sentence")
        some = f"{count} {'is' if contested == 1 else 'are'} in some summaries and not in others."
    return evidence.claim("boundary", [where, some])


def sentence_ranks(analysis: Analysis, sentence: int) -> Claim:
    """One sentence's ranks, and how many models take it."""
    evidence = Evidence()
    spread = rank_spread(analysis)
    name = capitalized(evidence.quoted("Sentence", analysis.document.sentences, sentence))
    best = evidence.count("Best rank", int(spread.best[sentence]))
    worst = evidence.count("Worst rank", int(spread.worst[sentence]))
    ranks = f"always has rank {best}" if best == worst else f"has ranks from {best} to {worst}"
    takers = int(chosen_by(analysis)[:, sentence].sum())
    count = evidence.count("Summaries that hold it", takers)
    total = evidence.count("Base summaries", analysis.size)
    held = f"{count} of the {total} base summaries"
    if takers in (0, analysis.size):
        held = "every base summary" if takers else "no base summary"
    return evidence.claim("sentence ranks", f"{name} {ranks}, and is in {held}.")


@remembered
def repetition(analysis: Analysis) -> Claim:
    """How often the models write the same summary."""
    evidence = Evidence()
    counts = [len(summary.models) for summary in distinct_summaries(analysis)]
    if len(counts) == 1:
        return evidence.claim("one summary", "There is only one base summary.")
    different = evidence.count("Distinct summaries", len(counts))
    if counts[0] == 1:
        text = f"Each of the {different} summaries was written by only one model."
        return evidence.claim("all differ", text)
    most = evidence.count("Most models with one summary", counts[0], "model")
    leaders = counts.count(counts[0])
    first = f"Of the {different} summaries, the most frequent was written by {most}."
    if leaders > 1:
        tied = evidence.count("Summaries that are as frequent", leaders)
        first = f"Of the {different} summaries, {tied} are the most frequent, with {most} each."
    once = ""
    if alone := counts.count(1):
        verb = "was" if alone == 1 else "were"
        once = f"{evidence.count('Summaries by one model', alone)} {verb} written only once."
    return evidence.claim("repeated summaries", [first, once])
