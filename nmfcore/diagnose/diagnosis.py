"""Why one summary lost to another, in plain words. Every clause is computed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.content import shape, words_gained
from nmfcore.diagnose.contest import Contender, Contest, Side, contest
from nmfcore.diagnose.luck import Check, Luck, luck
from nmfcore.diagnose.shapley import MOST_DIFFERING, gap_shares
from nmfcore.diagnose.tables import numbers
from nmfcore.document import counted
from nmfcore.methods.scores import word_counting
from nmfcore.settings import METRICS

# A cause is named only past these.
LIKE_WORD_COUNTING = 0.9  # correlation
LATER = 0.15  # of the document
MORE_REDUNDANT = 0.08  # of a summary's terms
SHOWN_WORDS = 5


@dataclass(frozen=True)
class Finding:
    title: str
    text: str


@dataclass(frozen=True)
class Diagnosis:
    verdict: str  # "same", or one of `luck.Verdict`
    headline: str
    findings: tuple[Finding, ...] = ()

    def __str__(self) -> str:
        return "\n".join([self.headline, *(f"{f.title}. {f.text}" for f in self.findings)])


@remembered
def diagnosis(analysis: Analysis, first: Side = "average", second: Side = "best-base") -> Diagnosis:
    pair, found = contest(analysis, first, second), luck(analysis, first, second)
    both = f"{pair.first.label} and {pair.second.label}"
    score = f"{points(pair.first.recall)} {METRICS[analysis.settings.best_metric]}"
    if not pair.differing:
        return Diagnosis("same", f"{both} wrote the same summary ({score}), so neither lost.")
    if found.verdict == "level":
        differing = counted(len(pair.differing), "sentence")
        return Diagnosis(
            "level", f"{both} are level at {score}, though they differ in {differing}."
        )
    findings = (_evidence(analysis, pair, found), *(cause(analysis, pair) for cause in _CAUSES))
    return Diagnosis(found.verdict, _headline(analysis, pair, found), tuple(filter(None, findings)))


def points(recall: float) -> str:
    return f"{100 * abs(recall):.2f}"


def _headline(analysis: Analysis, pair: Contest, found: Luck) -> str:
    outcome = "loses to" if pair.gap > 0 else "beats"
    judgement = {
        "real": "The gap is real: it holds in every check.",
        "unconfirmed": "With one reference, luck cannot be ruled out.",
    }.get(found.verdict) or f"That is {found.verdict}: {_reason(analysis, pair, found)}."
    return (
        f"{pair.first.label} {outcome} {pair.second.label} by {points(pair.gap)} "
        f"{METRICS[analysis.settings.best_metric]} ({points(pair.first.recall)} against "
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


def _evidence(analysis: Analysis, pair: Contest, found: Luck) -> Finding | None:
    def lead(check: Check) -> str:
        return f"{100 * check.gap * np.sign(pair.gap):z.2f}".replace("-", "−")

    leads = [f"{lead(check)} {_where(check, found)}" for check in found.decisive]
    if len(found.by_reference) > 3:
        ordered = sorted(found.by_reference, key=lambda check: check.gap / pair.gap)
        leads[: len(ordered)] = [f"{lead(ordered[0])} to {lead(ordered[-1])} on single references"]
    texts = [f"{pair.winner.label} leads by {_listed(leads)}."] if leads else []
    if found.winner_was_picked:
        texts.append(
            f"It is chosen with the references; chosen so, the best of {analysis.size} random "
            f"summaries scores {points(found.best_random)}"
            + (", which is no worse." if found.random_does_as_well else ".")
        )
    return Finding("The checks", " ".join(texts)) if texts else None


def _listed(items: Iterable[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def _quoted(words: Iterable[str]) -> str:
    return _listed(f"“{word}”" for word in list(words)[:SHOWN_WORDS])


def _only(own: Contender, other: Contender) -> list[int]:
    return sorted(set(own.indices) - set(other.indices))


def _most_missed(analysis: Analysis, pair: Contest) -> tuple[int, float] | None:
    """The winner's own sentence with the largest Shapley share, if that is positive."""
    if len(pair.differing) > MOST_DIFFERING:
        return None
    found = gap_shares(analysis, pair.first.side, pair.second.side)
    shares = dict(zip(found.sentences, (found.shares * np.sign(pair.gap)).tolist(), strict=True))
    best = max(_only(pair.winner, pair.loser), key=shares.__getitem__, default=None)
    return (best, shares[best]) if best is not None and shares[best] > 0 else None


def _missed_sentence(analysis: Analysis, pair: Contest) -> Finding | None:
    if not (missed := _most_missed(analysis, pair)):
        return None
    (index, share), loser = missed, pair.loser
    words = words_gained(analysis, loser.indices, pair.winner.indices, index)
    place = int(loser.places[index])
    near = "the first one left out" if place == 1 else f"{place} places short of its summary"
    return Finding(
        f"{loser.label} misses " + (f"sentence {index + 1}" if index else "the opening sentence"),
        f"It is worth {points(share)} to {pair.winner.label}"
        + (f", and brings {_quoted(words)} from the references. " if words else ". ")
        + f"{loser.label} ranks it {loser.ranking.ranks[index]} of {len(loser.places)}, "
        + (f"{near}." if place > 0 else "but skips it as a repeat."),
    )


def _word_counting(analysis: Analysis, pair: Contest) -> Finding | None:
    A, loser = analysis.matrix.A, pair.loser
    counts, taken = word_counting(A), _only(loser, pair.winner)
    values = loser.ranking.values * (-1 if loser.side == "voting" else 1)
    missed = _most_missed(analysis, pair)
    if not (missed and taken and np.ptp(counts) and np.ptp(values)):
        return None
    correlation, index = np.corrcoef(counts, values)[0, 1], missed[0]
    if correlation < LIKE_WORD_COUNTING or counts[taken].mean() <= counts[index]:
        return None
    terms, mean_terms = A[:, [index]].sum(), A[:, taken].sum() / len(taken)
    advantage = (A[:, taken].mean(axis=1) - A[:, [index]].sum(axis=1)) * A.sum(axis=1)
    rows = np.argsort(-advantage, kind="stable")[:3]
    favoured = _quoted(analysis.matrix.terms[row] for row in rows if advantage[row] > 0)
    return Finding(
        "Word counting chose otherwise",
        f"{loser.label} rewards many terms, and terms that recur (its scores correlate "
        f"{correlation:.2f} with a plain count). It took {_sentences(taken)} instead, with "
        f"{mean_terms:.0f} terms{' on average' * (len(taken) > 1)} to sentence {index + 1}'s "
        f"{terms:.0f}, among them {favoured}.",
    )


def _sentences(indices: list[int]) -> str:
    if len(indices) > 2 * SHOWN_WORDS:
        return counted(len(indices), "other sentence")
    return f"sentence{'s' * (len(indices) > 1)} {numbers(indices)}"


def _position(analysis: Analysis, pair: Contest) -> Finding | None:
    late, early = (shape(analysis, side.indices).position for side in (pair.loser, pair.winner))
    lead = contest(analysis, pair.loser.side, "lead")
    if late - early < LATER or lead.gap <= 0:
        return None
    return Finding(
        "It favours late detail" if late > 0.5 else "It reads further down",
        f"On average {pair.loser.label}'s sentences lie {late:.0%} of the way through the document "
        f"and {pair.winner.label}'s {early:.0%}. The references favour the start: the first "
        f"sentences alone score {points(lead.second.recall)}.",
    )


def _redundancy(analysis: Analysis, pair: Contest) -> Finding | None:
    more, less = (shape(analysis, side.indices).redundancy for side in (pair.loser, pair.winner))
    if more - less < MORE_REDUNDANT:
        return None
    return Finding(
        "It repeats itself",
        f"{more:.0%} of {pair.loser.label}'s terms repeat an earlier sentence of its summary, "
        f"against {less:.0%} of {pair.winner.label}'s.",
    )


def _length(analysis: Analysis, pair: Contest) -> Finding | None:
    found = luck(analysis, pair.first.side, pair.second.side)
    if found.other_cut not in found.shrunk:
        return None
    loser, winner = pair.loser, pair.winner
    lengths = (
        f"{loser.label} has {loser.summary.words} words, {winner.label} {winner.summary.words}"
    )
    if analysis.settings.cut:
        cut = f"ROUGE counts only the first {analysis.settings.cut_at}"
        return Finding("The cut costs it more", f"{lengths}, and {cut}.")
    return Finding("Length decides", f"{lengths}, and uncut recall rewards the longer.")


def marginal_swap(analysis: Analysis, loser: Contender) -> tuple[int, float]:
    """A summary's lowest-ranked sentence, and the gain if the next in line took its place."""
    last = int(np.flatnonzero(loser.places == -1)[0])
    order = loser.ranking.order
    swapped = analysis.selector.select([*order[order != last], last], analysis.settings.budget)
    recall = analysis.scorer.recall([swapped], analysis.settings.best_metric)[0]
    return last, float(recall - loser.recall)


def _marginal(analysis: Analysis, pair: Contest) -> Finding:
    last, gain = marginal_swap(analysis, pair.loser)
    change = f"{'gain' if gain > 0 else 'lose'} {points(gain)}" if gain else "score the same"
    to_blame = round(gain - abs(pair.gap) / 2, 12) >= 0
    return Finding(
        "One marginal sentence does the damage" if to_blame else "Not one marginal sentence",
        f"The paper suspects a summary's lowest-ranked sentence. With the next in line for "
        f"sentence {last + 1}, {pair.loser.label} would {change}.",
    )


_CAUSES: tuple[Callable[[Analysis, Contest], Finding | None], ...] = (
    _missed_sentence,
    _word_counting,
    _position,
    _redundancy,
    _length,
    _marginal,
)
