"""What can make a summary lose. Each cause is named only where this document's numbers show it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nmfcore.analysis import Analysis
from nmfcore.diagnose.errors.chance import luck
from nmfcore.diagnose.errors.contest import Contender, Contest, contest
from nmfcore.diagnose.errors.reference_content import shape, words_gained
from nmfcore.diagnose.errors.shapley import MOST_DIFFERING, gap_shares
from nmfcore.methods.scores import word_counting
from nmfcore.support.wording import counted, listed

CROWDING = 0.25  # of the gap
LIKE_WORD_COUNTING = 0.9  # correlation
LATER = 0.2  # of the document
MORE_REDUNDANT = 0.08  # of a summary's terms
MOST_LISTED = 5


@dataclass(frozen=True)
class Finding:
    title: str
    text: str


def points(recall: float) -> str:
    return f"{100 * abs(recall):.2f}"


def _sentences(indices: Sequence[int]) -> str:
    if len(indices) > MOST_LISTED:
        return counted(len(indices), "other sentence")
    return f"sentence{'s' * (len(indices) > 1)} {listed(str(index + 1) for index in indices)}"


def _only(own: Contender, other: Contender) -> list[int]:
    return sorted(set(own.indices) - set(other.indices))


def _largest_share(
    analysis: Analysis, pair: Contest, among: Sequence[int]
) -> tuple[int, float] | None:
    """Of some differing sentences, the one that adds most to the winner's lead, if any does."""
    if len(pair.differing) > MOST_DIFFERING:
        return None
    found = gap_shares(analysis, pair.first.side, pair.second.side)
    shares = dict(zip(found.sentences, (found.shares * np.sign(pair.gap)).tolist(), strict=True))
    best = max(among, key=shares.__getitem__, default=None)
    return (best, shares[best]) if best is not None and shares[best] > 0 else None


def _most_missed(analysis: Analysis, pair: Contest) -> tuple[int, float] | None:
    return _largest_share(analysis, pair, _only(pair.winner, pair.loser))


def _missed_sentence(analysis: Analysis, pair: Contest) -> Finding | None:
    if not (missed := _most_missed(analysis, pair)):
        return None
    (index, share), loser = missed, pair.loser
    words = words_gained(analysis, loser.indices, pair.winner.indices, index)[:MOST_LISTED]
    brings = f", and brings the references' {listed(f'“{w}”' for w in words)}" if words else ""
    place = int(loser.places[index])
    near = "the first one left out" if place == 1 else f"{place} places short of its summary"
    return Finding(
        f"{loser.label} misses " + (f"sentence {index + 1}" if index else "the opening sentence"),
        f"It is worth {points(share)} to {pair.winner.label}{brings}. "
        f"{loser.label} ranks it {loser.ranking.ranks[index]} of {len(loser.places):,}, "
        + (f"{near}." if place > 0 else "but skips it as a repeat."),
    )


def _crowding(analysis: Analysis, pair: Contest) -> Finding | None:
    worst = _largest_share(analysis, pair, _only(pair.loser, pair.winner))
    if not (worst and analysis.settings.cut_at) or worst[1] < CROWDING * abs(pair.gap):
        return None
    index, share = worst
    return Finding(
        f"Sentence {index + 1} crowds out better ones",
        f"Holding it costs {pair.loser.label} {points(share)}: its "
        f"{analysis.selector.lengths[index]} words push later ones past the cut.",
    )


def _word_counting(analysis: Analysis, pair: Contest) -> Finding | None:
    loser, missed = pair.loser, _most_missed(analysis, pair)
    counts, taken = word_counting(analysis.matrix.A), _only(loser, pair.winner)
    values = loser.ranking.values * (-1 if loser.side == "voting" else 1)
    if not (missed and taken and np.ptp(counts) and np.ptp(values)):
        return None
    correlation, index = np.corrcoef(counts, values)[0, 1], missed[0]
    if correlation < LIKE_WORD_COUNTING or counts[taken].mean() <= counts[index]:
        return None
    return Finding(
        "Word counting chose otherwise",
        f"{loser.label}'s scores follow a plain count of recurring words (correlation "
        f"{correlation:.3f}). It prefers {_sentences(taken)}, "
        f"{_advantage(analysis, taken, index)}.",
    )


def _advantage(analysis: Analysis, taken: Sequence[int], missed: int) -> str:
    """What gives the `taken` sentences a higher word count than the `missed` one."""
    A = analysis.matrix.A
    theirs, its, holders = A[:, taken].mean(axis=1), A[:, [missed]].sum(axis=1), A.sum(axis=1)
    gains = (theirs - its) * holders
    rows = [row for row in np.argsort(-gains, kind="stable")[:3] if gains[row] > 0]
    named = [f"“{analysis.matrix.terms[row]}”" for row in rows]
    named[0] += f" (in {counted(int(holders[rows[0]]), 'sentence')})"
    if theirs.sum() < 1.25 * its.sum():
        return f"for {listed(named)}"
    each = " each" * (len(taken) > 1)
    return f"for length ({theirs.sum():.0f} terms{each} to {its.sum():.0f}) and for {listed(named)}"


def _position(analysis: Analysis, pair: Contest) -> Finding | None:
    own = (_only(pair.loser, pair.winner), _only(pair.winner, pair.loser))
    late, early = (shape(analysis, indices).position for indices in own)
    lead = contest(analysis, pair.loser.side, "lead")
    if not all(own) or late - early < LATER or lead.gap <= 0:
        return None
    return Finding(
        f"{pair.loser.label} {'favours late detail' if late > 0.5 else 'reads further down'}",
        f"Where they differ, {pair.loser.label}'s sentences lie {late:.0%} of the way down on "
        f"average, and {pair.winner.label}'s {early:.0%}. The start serves the references better: "
        f"the first sentences alone score {points(lead.second.recall)}.",
    )


def _redundancy(analysis: Analysis, pair: Contest) -> Finding | None:
    more, less = (shape(analysis, side.indices).redundancy for side in (pair.loser, pair.winner))
    if more - less < MORE_REDUNDANT:
        return None
    return Finding(
        f"{pair.loser.label} repeats itself",
        f"{more:.0%} of {pair.loser.label}'s terms repeat an earlier sentence of its summary, "
        f"against {less:.0%} of {pair.winner.label}'s.",
    )


def _length(analysis: Analysis, pair: Contest) -> Finding | None:
    found = luck(analysis, pair.first.side, pair.second.side)
    if found.other_cut not in found.shrunk:
        return None
    loser, winner = pair.loser.summary.words, pair.winner.summary.words
    lengths = f"{pair.loser.label} has {loser} words and {pair.winner.label} {winner}"
    if limit := analysis.settings.cut_at:
        return Finding("The cut decides", f"{lengths}; ROUGE counts the first {limit}.")
    return Finding("The overshoot decides", f"{lengths}; uncut, words past the budget count too.")


def marginal_swap(analysis: Analysis, side: Contender) -> tuple[int, float]:
    """A summary's lowest-ranked sentence, and the gain if the next in line took its place."""
    last, order = side.last_in, side.ranking.order
    others = order[np.take(analysis.selector.originals, order) != analysis.selector.originals[last]]
    swapped = analysis.selector.select([*others, last], analysis.settings.budget)
    recall = analysis.scorer.values([swapped], analysis.settings.best_metric)[0]
    return last, float(recall - side.recall)


def _marginal(analysis: Analysis, pair: Contest) -> Finding:
    last, gain = marginal_swap(analysis, pair.loser)
    change = f"{'gain' if gain > 0 else 'lose'} {points(gain)}" if gain else "score the same"
    to_blame = round(gain - abs(pair.gap) / 2, 12) >= 0
    return Finding(
        "One marginal sentence does the damage" if to_blame else "No marginal sentence is to blame",
        f"With the next in line in place of sentence {last + 1}, its lowest-ranked, "
        f"{pair.loser.label} would {change}"
        + (", under half of the gap." if gain > 0 and not to_blame else "."),
    )


def causes(analysis: Analysis, pair: Contest) -> tuple[Finding, ...]:
    """Why `pair.loser` scores lower."""
    tests = (
        _missed_sentence,
        _crowding,
        _word_counting,
        _position,
        _redundancy,
        _length,
        _marginal,
    )
    return tuple(finding for test in tests if (finding := test(analysis, pair)))
