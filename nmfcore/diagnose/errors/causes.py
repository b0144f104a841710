"""What can make a summary lose. Each cause is named only where this document's numbers show it."""

from collections.abc import Sequence

import numpy as np

from nmfcore.analysis import Analysis
from nmfcore.diagnose.claims import Claim, gain, points, score_of
from nmfcore.diagnose.errors import edits
from nmfcore.diagnose.errors.chance import luck
from nmfcore.diagnose.errors.contest import Contest, contender, only_in, truncation
from nmfcore.diagnose.errors.copying import unsupported_words
from nmfcore.diagnose.errors.measuring import in_other_measures
from nmfcore.diagnose.errors.reference_content import shape, words_only_in
from nmfcore.diagnose.evidence import Evidence
from nmfcore.methods.scores import word_counting
from nmfcore.support.wording import counted, quoted

CAUSES = {
    "missed sentence": "Misses a sentence",
    "crowding": "A sentence crowds out better words",
    "weak sentence": "A sentence lowers the score",
    "word counting": "Word counting prefers other sentences",
    "position": "Takes later sentences",
    "repetition": "Repeats itself",
    "length": "Is shorter or longer",
    "truncation": "The gap depends on truncation",
    "missed words": "Misses reference words",
    "new words": "Adds words of its own",
    "marginal sentence": "One marginal sentence",
}
LIKE_WORD_COUNTING = 0.9  # correlation
LATER = 0.2  # of the document
MORE_REDUNDANT = 0.08  # of a summary's terms
SHORTER = 0.8  # of the longer summary's words


def _word_counting(analysis: Analysis, pair: Contest) -> Claim | None:
    loser = pair.loser
    taken = only_in(loser, pair.winner)
    missed = only_in(pair.winner, loser)
    if loser.ranking is None or not (pair.are_extracts and taken and missed):
        return None
    counts = word_counting(analysis.matrix.boolean)
    values = loser.ranking.values
    if not (np.isfinite(values).all() and np.ptp(values) and np.ptp(counts)):
        return None
    correlation = np.corrcoef(counts, values)[0, 1]
    direction = -1 if loser.method and loser.method.lower_is_better else 1
    own, others = (round(counts[indices].mean(), 1) for indices in (taken, missed))
    if direction * correlation < LIKE_WORD_COUNTING or own <= others:
        return None
    said = Evidence()
    shown = said.value("Correlation", f"{correlation:.3f}".replace("-", "−"))
    own_sentences = said.sentences(f"Only in {loser.label}", taken)
    own_count = said.value(f"Mean count in {loser.label}", f"{own:.1f}")
    other_sentences = said.sentences(f"Only in {pair.winner.label}", missed)
    other_count = said.value(f"Mean count in {pair.winner.label}", f"{others:.1f}")
    text = (
        f"{loser.label}'s values follow a plain count of recurring words (correlation {shown}).",
        f"The mean count is {own_count} for its own {own_sentences}, and {other_count} for",
        f"{pair.winner.label}'s {other_sentences}.",
        f"The difference owes most to {quoted(_counted_most(analysis, taken, missed))}.",
    )
    return said.claim("word counting", text, pair.summaries, CAUSES["word counting"])


def _counted_most(analysis: Analysis, taken: Sequence[int], missed: Sequence[int]) -> list[str]:
    """The terms that do most to give the `taken` sentences the higher word count."""
    boolean = analysis.matrix.boolean
    gains = (boolean[:, taken].mean(axis=1) - boolean[:, missed].mean(axis=1)) * boolean.sum(axis=1)
    rows = np.argsort(-gains, kind="stable")[:3]
    return [analysis.matrix.terms[row] for row in rows if gains[row] > 0]


def _position(analysis: Analysis, pair: Contest) -> Claim | None:
    loser = pair.loser
    own = only_in(loser, pair.winner)
    others = only_in(pair.winner, loser)
    if not (pair.are_extracts and own and others):
        return None
    late, early = (shape(analysis, indices).position for indices in (own, others))
    if late - early < LATER:
        return None
    lead = contender(analysis, "lead").summary
    if gain(loser.summary, lead) <= 0:
        return None
    said = Evidence()
    said.sentences(f"Only in {loser.label}", own)
    further = said.share(f"Position in {loser.label}", late)
    said.sentences(f"Only in {pair.winner.label}", others)
    nearer = said.share(f"Position in {pair.winner.label}", early)
    text = (
        f"Where they differ, {loser.label}'s sentences lie {further} of the way down the document "
        f"on average, and {pair.winner.label}'s {nearer}. The first sentences alone score "
        f"{score_of(lead)}, against {loser.label}'s {score_of(loser.summary)}."
    )
    return said.claim(
        "position", text, (loser.summary, lead), f"{loser.label} takes later sentences"
    )


def _repetition(analysis: Analysis, pair: Contest) -> Claim | None:
    if not pair.are_extracts:
        return None
    sides = (pair.loser, pair.winner)
    more, less = (shape(analysis, side.indices).redundancy for side in sides)
    if more - less < MORE_REDUNDANT:
        return None
    loser, winner = (side.label for side in sides)
    said = Evidence()
    text = (
        f"{said.share(f'Repeated in {loser}', more)} of {loser}'s terms are already in an earlier "
        f"sentence of its summary, against {said.share(f'Repeated in {winner}', less)} of "
        f"{winner}'s."
    )
    return said.claim("repetition", text, pair.summaries, f"{loser} repeats itself more")


def _lengths(pair: Contest) -> str:
    loser = f"{pair.loser.label} has {counted(pair.loser.summary.words, 'word')}"
    return f"{loser} and {pair.winner.label} {pair.winner.summary.words:,}."


def _length(analysis: Analysis, pair: Contest) -> Claim | None:
    """A shorter summary is favoured by precision, and a longer one by recall."""
    summaries = (pair.loser.summary, pair.winner.summary)
    own, other = (min(each.words, truncation(analysis) or each.words) for each in summaries)
    if min(own, other) > SHORTER * max(own, other):
        return None
    name = analysis.settings.metric.title("precision" if own < other else "recall")
    scores = in_other_measures(analysis, [each.sentences for each in summaries]).get(name)
    if scores is None or scores[0] <= scores[1]:
        return None
    ahead, behind = (points(score, analysis.settings) for score in scores)
    text = f"{_lengths(pair)} By {name}, {pair.loser.label} is ahead: {ahead} against {behind}."
    title = f"{pair.loser.label} is {'shorter' if own < other else 'longer'}"
    return Claim("length", text, summaries, {name: f"{ahead} against {behind}"}, title)


def _truncation(analysis: Analysis, pair: Contest) -> Claim | None:
    found = luck(analysis, pair.first.side, pair.second.side)
    if not (found.other_cut and found.depends_on_truncation):
        return None
    scored, switched = (
        points(found.lead(check), analysis.settings) for check in (found.scored, found.other_cut)
    )
    truncated, whole = (scored, switched) if analysis.settings.cut else (switched, scored)
    limit = analysis.settings.budget
    text = (
        f"{_lengths(pair)} {pair.winner.label}'s score minus {pair.loser.label}'s is {truncated} "
        f"with summaries and references truncated at {limit}, and {whole} with them whole."
    )
    figures = {f"Truncated at {limit}": truncated, "Whole": whole}
    return Claim("truncation", text, pair.summaries, figures, CAUSES["truncation"])


def _missed_words(analysis: Analysis, pair: Contest) -> Claim | None:
    """Between extracts, the missed sentence says this more exactly."""
    if pair.are_extracts or not analysis.settings.metric.is_rouge:
        return None
    missed = words_only_in(analysis, pair.winner.summary, pair.loser.summary)
    own = words_only_in(analysis, pair.loser.summary, pair.winner.summary)
    if len(missed) <= len(own):
        return None
    said = Evidence()
    more = said.count(f"Only {pair.winner.label} matches", len(missed), "content word")
    fewer = said.count(f"Only {pair.loser.label} matches", len(own))
    text = (
        f"{pair.winner.label} matches {more} of the references that {pair.loser.label} does not: "
        f"{quoted(missed)}. The other way round, the number is {fewer}."
    )
    title = f"{pair.loser.label} misses reference words"
    return said.claim("missed words", text, pair.summaries, title)


def _new_words(analysis: Analysis, pair: Contest) -> Claim | None:
    if pair.loser.extract or not analysis.settings.metric.is_rouge:
        return None
    own, others = (unsupported_words(analysis, side.summary) for side in (pair.loser, pair.winner))
    if len(own) <= len(others):
        return None
    loser, winner = (side.label for side in (pair.loser, pair.winner))
    said = Evidence()
    text = (
        f"{loser} writes {said.count(loser, len(own), 'content word')} that the document does not "
        f"have and ROUGE does not reward: {quoted(own)}. {winner} writes "
        f"{said.count(winner, len(others))}."
    )
    return said.claim("new words", text, pair.summaries, f"{loser} adds words of its own")


def causes(analysis: Analysis, pair: Contest) -> tuple[Claim, ...]:
    """Why `pair.loser` scores lower."""
    tests = (
        edits.missed_sentence,
        _missed_words,
        _new_words,
        edits.harmful_sentence,
        _word_counting,
        _position,
        _repetition,
        _length,
        _truncation,
        edits.marginal_sentence,
    )
    return tuple(claim for test in tests if (claim := test(analysis, pair)))
