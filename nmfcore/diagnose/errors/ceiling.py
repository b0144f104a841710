"""The extractive oracle: the best choice of the document's sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nmfcore.analysis import Analysis, Summary, remembered
from nmfcore.diagnose.claims import Claim, score_of
from nmfcore.diagnose.errors.contest import Side, contender, fits_budget, truncation
from nmfcore.diagnose.errors.oracle_search import rivals
from nmfcore.methods.selection import Indices
from nmfcore.support.validation import InputError

MOST_SENTENCES = 40  # in a summary
# The sentences tried at each step, and the rounds of improvement. A user's metric may be slow.
ROUGE_EFFORT = (80, 5)
OTHER_EFFORT = (20, 1)
SEARCHES = 2


@dataclass(frozen=True, repr=False)
class Oracle:
    """The best choice of sentences that was found, in the leading metric.

    Attributes
    ----------
    summary : Summary
        `.quality` is its score.
    exact : bool
        Whether it is proved best. If not, it was found greedily, and another may score higher.
    label : str
        "Oracle (exact)" or "Oracle (greedy)".
    claim : Claim
        What is proved, and for which choices of sentences.
    """

    summary: Summary
    exact: bool
    claim: Claim

    @property
    def label(self) -> str:
        return self.summary.label

    def __repr__(self) -> str:
        return f"<{self.label}: indices {self.summary.indices}, {score_of(self.summary)}>"


@remembered
def oracle(analysis: Analysis, *sides: Side) -> Oracle:
    """Search for the sentences that score best against the references.

    With truncation, every choice of sentences competes. Without it, those do that keep to the
    budget. A greedy search comes first. Then, under ROUGE, every choice that a bound cannot rule
    out is scored, if they are few enough.

    Parameters
    ----------
    analysis : Analysis
    *sides : str, callable or int
        Summaries to start from besides Lead's, so that a greedy result is no worse than they are.

    Returns
    -------
    Oracle
    """
    starts = [contender(analysis, side).indices for side in ("lead", *sides)]
    starts = [each for each in starts if truncation(analysis) or fits_budget(analysis, each)]
    if len(starts[0]) > MOST_SENTENCES:
        raise InputError(
            f"the oracle is searched for summaries of up to {MOST_SENTENCES} sentences, "
            f"and these have {len(starts[0]):,}: lower the budget"
        )
    best = _greedy(analysis, [each for each in starts if each])
    exact = False
    if analysis.settings.metric.is_rouge:
        best, exact = _searched(analysis, best)
    summary = analysis.summary_of(best, "oracle", f"Oracle ({'exact' if exact else 'greedy'})")
    return Oracle(summary, exact, _claim(analysis, summary, exact))


def _searched(analysis: Analysis, best: Indices) -> tuple[Indices, bool]:
    """A search that gives up may still find a better summary, which tightens the next one."""
    for _ in range(SEARCHES):
        others, is_complete = rivals(analysis, float(analysis.quality([best])[0]))
        better = _best_of(analysis, [best, *others])
        if is_complete or better == best:
            return better, is_complete
        best = _greedy(analysis, [better])
    return best, False


def _claim(analysis: Analysis, summary: Summary, exact: bool) -> Claim:
    settings = analysis.settings
    score = f"{score_of(summary)} {settings.metric_title}"
    if not exact:
        why = (
            "there are too many to check" if settings.metric.is_rouge else "only ROUGE has a proof"
        )
        text = f"The search reaches {score}. Other sentences may score higher: {why}."
        return Claim("greedy oracle", text, (summary,))
    if truncation(analysis):
        choice = f"With truncation at {settings.budget}, no choice of the document's sentences"
    elif settings.budget.words:
        choice = f"No choice of sentences that is under {settings.budget} without its longest one"
    else:
        choice = f"No choice of up to {settings.budget}"
    text = f"{choice} scores above {score}: the oracle is exact."
    return Claim("exact oracle", text, (summary,), {"Budget": str(settings.budget)})


def _best_of(analysis: Analysis, summaries: Sequence[Indices]) -> Indices:
    return summaries[int(analysis.quality(summaries).argmax())]


def _greedy(analysis: Analysis, starts: Sequence[Indices]) -> Indices:
    """Fill a summary greedily, then drop one sentence and fill again while that helps."""
    tried, rounds = ROUGE_EFFORT if analysis.settings.metric.is_rouge else OTHER_EFFORT
    density = analysis.scorer.sentence_hits() / np.sqrt(analysis.selector.lengths)
    promising = np.argsort(-density, kind="stable").tolist()
    # The greedy steps favour long sentences, so the densest ones are a start too.
    densest = analysis.selector.select(promising, analysis.settings.budget)
    best = _best_of(analysis, [*_growing(analysis, (), promising, tried), densest, *starts])
    for _ in range(rounds):
        rests = [best[:at] + best[at + 1 :] for at in range(len(best))]
        grown = [each for rest in rests for each in _growing(analysis, rest, promising, tried)]
        better = _best_of(analysis, [best, *grown, *filter(None, rests)])
        if better == best:
            break
        best = better
    return best


def _growing(
    analysis: Analysis, summary: Indices, promising: Sequence[int], tried: int
) -> list[Indices]:
    """The summary after each greedy step up to the budget. Precision may peak before the last."""
    budget = analysis.settings.budget
    steps = []
    while (analysis.selector.words(summary) if budget.words else len(summary)) < budget.size:
        free = [index for index in promising if index not in summary][:tried]
        if not free:
            break
        summary = _best_of(analysis, [tuple(sorted((*summary, index))) for index in free])
        steps.append(summary)
    return steps
