"""What can be said about the sentences' ranks over the base models."""

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.claims import Claim
from nmfcore.diagnose.ensemble.evidence import Evidence, opening
from nmfcore.diagnose.ensemble.ranks import (
    boundaries,
    chosen_by,
    distinct_summaries,
    rank_spread,
    widest_movers,
)


def _wrote(analysis: Analysis, note: Evidence) -> str:
    different = len(distinct_summaries(analysis))
    models = note.count("Base models", analysis.size, "model")
    summaries = note("Distinct summaries", different)
    if different > 1:
        return f"{models} wrote {summaries} different summaries."
    return f"All {models} wrote the same summary."


@remembered
def movement(analysis: Analysis) -> Claim:
    """How many summaries the models wrote, and which sentences move most."""
    note = Evidence()
    if analysis.size == 1:
        text = f"With {note.count('Base models', 1, 'model')}, no sentence can change rank."
        return note.claim("one model", [text])
    spread = rank_spread(analysis)
    movers = widest_movers(analysis)
    wrote = _wrote(analysis, note)
    if not movers:
        return note.claim("no movement", [wrote, "No sentence changes rank."])
    if len(movers) > 1:
        tied = note.sentences("Sentences with the widest range", movers)
        places = note.count(
            "Worst rank minus best", int((spread.worst - spread.best).max()), "place"
        )
        return note.claim("tied movers", [wrote, f"{opening(tied)} move most, by {places} each."])
    mover = note.sentences("Sentence with the widest range", movers)
    best = note("Its best rank", int(spread.best[movers[0]]))
    worst = note("Its worst rank", int(spread.worst[movers[0]]))
    moves = f"{opening(mover)} moves most, from rank {best} to rank {worst}."
    return note.claim("one mover", [wrote, moves])


@remembered
def boundary(analysis: Analysis) -> Claim:
    """Where the base summaries end, and how many sentences are in only some of them."""
    note = Evidence()
    ends = boundaries(analysis)
    spread = rank_spread(analysis)
    usual = note("Most frequent selection boundary", spread.boundary)
    if ends.min() == ends.max():
        where = f"The dashed line is the selection boundary: every summary ends at rank {usual}."
    else:
        count = note("Summaries that end there", int((ends == spread.boundary).sum()))
        earliest = note("Earliest boundary", int(ends.min()))
        latest = note("Latest boundary", int(ends.max()))
        where = (
            f"A summary ends between rank {earliest} and rank {latest}. The dashed line is the "
            f"usual selection boundary, rank {usual}, which holds for {count} of "
            f"{note.count('Base models', analysis.size, 'model')}."
        )
    contested = int(((spread.chosen > 0) & (spread.chosen < 1)).sum())
    some = ""
    if contested:
        count = note.count("Sentences in only some summaries", contested, "sentence")
        some = f"{count} {'is' if contested == 1 else 'are'} in some summaries and not in others."
    return note.claim("boundary", [where, some])


def sentence_ranks(analysis: Analysis, sentence: int) -> Claim:
    """One sentence's ranks, and how many models take it."""
    note = Evidence()
    spread = rank_spread(analysis)
    name = opening(note.quoted("Sentence", analysis.document.sentences, sentence))
    best = note("Best rank", int(spread.best[sentence]))
    worst = note("Worst rank", int(spread.worst[sentence]))
    ranks = f"always has rank {best}" if best == worst else f"has ranks from {best} to {worst}"
    takers = int(chosen_by(analysis)[:, sentence].sum())
    count = note("Summaries that hold it", takers)
    total = note("Base summaries", analysis.size)
    held = f"{count} of the {total} base summaries"
    if takers in (0, analysis.size):
        held = "every base summary" if takers else "no base summary"
    return note.claim("sentence ranks", [f"{name} {ranks}, and is in {held}."])


@remembered
def repetition(analysis: Analysis) -> Claim:
    """How often the models write the same summary."""
    note = Evidence()
    counts = [len(summary.models) for summary in distinct_summaries(analysis)]
    if len(counts) == 1:
        return note.claim("one summary", ["There is only one base summary."])
    different = note("Distinct summaries", len(counts))
    if counts[0] == 1:
        text = f"Each of the {different} summaries was written by only one model."
        return note.claim("all differ", [text])
    most = note.count("Most models with one summary", counts[0], "model")
    leaders = counts.count(counts[0])
    first = f"Of the {different} summaries, the most frequent was written by {most}."
    if leaders > 1:
        tied = note("Summaries that are as frequent", leaders)
        first = f"Of the {different} summaries, {tied} are the most frequent, with {most} each."
    once = ""
    if alone := counts.count(1):
        verb = "was" if alone == 1 else "were"
        once = f"{note('Summaries by one model', alone)} {verb} written only once."
    return note.claim("repeated summaries", [first, once])
