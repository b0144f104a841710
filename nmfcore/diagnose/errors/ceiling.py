"""The extractive oracle: the best summary that any order of the sentences could give."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from nmfcore.analysis import Analysis, Summary, remembered
from nmfcore.diagnose.errors.contest import Side, contender
from nmfcore.diagnose.errors.oracle_search import rivals
from nmfcore.support.validation import InputError

MOST_SENTENCES = 40  # in a summary
GREEDY_CANDIDATES = 80
GREEDY_ROUNDS = 5

Indices = tuple[int, ...]


@dataclass(frozen=True)
class Oracle:
    summary: Summary
    recall: float  # in the setting's `best_metric`
    exact: bool  # if False it was found greedily, and the true ceiling may be higher

    @property
    def label(self) -> str:
        return f"Oracle ({'exact' if self.exact else 'greedy'})"


@remembered
def oracle(analysis: Analysis, *sides: Side) -> Oracle:
    """Search greedily, then score every summary that a bound cannot rule out, if they are few.

    Even a greedy result is as good as every base summary, Lead and the `sides`.
    """
    longest = max(map(len, analysis.base_summaries))
    if longest > MOST_SENTENCES:
        raise InputError(
            f"the oracle is searched for summaries of up to {MOST_SENTENCES} sentences, "
            f"and these have {longest:,}: lower the budget"
        )
    best = _greedy(analysis, [contender(analysis, side).indices for side in ("lead", *sides)])
    others = rivals(analysis, float(_recalls(analysis, [best])[0]))
    best = _best_of(analysis, [best, *(s for s in others or () if _has_no_repeat(analysis, s))])
    recall = float(_recalls(analysis, [best])[0])
    return Oracle(analysis.summary_of(best, "oracle"), recall, others is not None)


def _recalls(analysis: Analysis, summaries: Iterable[Indices]) -> np.ndarray:
    return analysis.scorer.values(summaries, analysis.settings.best_metric)


def _best_of(analysis: Analysis, summaries: Sequence[Indices]) -> Indices:
    return summaries[int(_recalls(analysis, summaries).argmax())]


def _has_no_repeat(analysis: Analysis, summary: Indices) -> bool:
    return len({analysis.selector.originals[index] for index in summary}) == len(summary)


def _greedy(analysis: Analysis, known: Sequence[Indices]) -> Indices:
    """Fill a summary greedily, then drop one sentence and fill again while that helps."""
    hits = analysis.scorer.sentence_hits()
    promising = np.argsort(-hits / np.sqrt(analysis.selector.lengths), kind="stable").tolist()
    best = _best_of(analysis, [_filled(analysis, (), promising), *analysis.base_summaries, *known])
    for _ in range(GREEDY_ROUNDS):
        rests = (best[:at] + best[at + 1 :] for at in range(len(best)))
        better = _best_of(analysis, [best, *(_filled(analysis, r, promising) for r in rests)])
        if better == best:
            break
        best = better
    return best


def _filled(analysis: Analysis, summary: Indices, promising: Sequence[int]) -> Indices:
    selector, budget = analysis.selector, analysis.settings.budget
    while (selector.words(summary) if budget.words else len(summary)) < budget.size:
        taken = {selector.originals[index] for index in summary}
        free = [index for index in promising if selector.originals[index] not in taken]
        if not free:
            break
        summary = _best_of(analysis, [(*summary, index) for index in free[:GREEDY_CANDIDATES]])
    return tuple(sorted(summary))
