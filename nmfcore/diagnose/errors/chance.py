"""Is a loss real? The same gap, measured in other ways."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.ensemble.comparison import RERUNS, standing
from nmfcore.diagnose.errors.contest import Contest, Side, contest
from nmfcore.metrics import ROUGE_METRICS

Verdict = Literal["level", "luck", "mostly luck", "unconfirmed", "real"]


@dataclass(frozen=True)
class Check:
    """The two summaries' recalls under one way of measuring."""

    name: str
    first: float
    second: float

    @property
    def gap(self) -> float:
        return round(self.second - self.first, 12)  # means of equal recalls must come out level


@dataclass(frozen=True)
class Luck:
    scored: Check
    by_reference: tuple[Check, ...]  # empty with one reference
    held_out: Check | None  # None unless a side is the best base and there are two references
    other_cut: Check | None  # None under a sentence budget
    other_metrics: tuple[Check, ...]
    best_random: float  # of as many random summaries as there are base models
    winner_was_picked: bool  # with the references, as the best base is

    @property
    def decisive(self) -> tuple[Check, ...]:
        """The checks that the verdict rests on. Other metrics measure something else."""
        return (*self.by_reference, *filter(None, (self.other_cut, self.held_out)))

    @property
    def failed(self) -> tuple[Check, ...]:
        """The decisive checks in which the gap vanishes or turns round."""
        return tuple(check for check in self.decisive if check.gap * self.scored.gap <= 0)

    @property
    def shrunk(self) -> tuple[Check, ...]:
        """Of the held-out check and the other cut, those that leave under half of the gap."""
        pooled, gap = filter(None, (self.held_out, self.other_cut)), self.scored.gap
        return tuple(check for check in pooled if check.gap * gap < gap**2 / 2)

    @property
    def random_does_as_well(self) -> bool:
        """Whether the winner was picked with the references, and picking from noise matches it."""
        winner = max(self.scored.first, self.scored.second)
        return self.winner_was_picked and self.best_random >= winner

    @property
    def verdict(self) -> Verdict:
        if self.scored.gap == 0:
            return "level"
        if self.failed:
            return "luck"
        if self.shrunk or (self.random_does_as_well and not self.held_out):
            return "mostly luck"
        return "real" if self.by_reference else "unconfirmed"


@remembered
def luck(analysis: Analysis, first: Side = "average", second: Side = "best-base") -> Luck:
    """Every check that needs no new fit."""
    pair, column = contest(analysis, first, second), _column(analysis)
    tally = analysis.scorer.tally([pair.first.indices, pair.second.indices])
    each = tally.by_reference("recall")[:, :, column].T.tolist()
    metrics = [
        Check(*row) for row in zip(ROUGE_METRICS.values(), *tally.recall.tolist(), strict=True)
    ]
    return Luck(
        Check("As scored", pair.first.recall, pair.second.recall),
        tuple(Check(f"Reference {n}", *row) for n, row in enumerate(each, 1) if len(each) > 1),
        _held_out(analysis, pair),
        _other_cut(analysis, pair),
        (*metrics[:column], *metrics[column + 1 :]),
        float(standing(analysis, "best-base").random.max()),
        pair.winner.side == "best-base",
    )


@remembered
def reruns(
    analysis: Analysis, first: Side = "average", second: Side = "best-base", count: int = RERUNS - 1
) -> tuple[Check, ...]:
    """The same two methods in the next `count` runs, each with new base models."""
    checks = []
    for run in range(analysis.settings.run + 1, analysis.settings.run + 1 + count):
        pair = contest(analysis.changed(run=run), first, second)
        checks.append(Check(f"Run {run}", pair.first.recall, pair.second.recall))
    return tuple(checks)


def held_out_recall(hits: np.ndarray, sizes: np.ndarray) -> float:
    """Pick the best summary on one reference and score it on the others: the mean over references.

    `hits` is summaries × references, and `sizes` has each reference's length.
    """
    picked = hits[hits.argmax(axis=0)]
    others = picked.sum(axis=1) - picked.diagonal()
    return float((others / np.maximum(sizes.sum() - sizes, 1)).mean())


def _column(analysis: Analysis) -> int:
    return list(ROUGE_METRICS).index(analysis.settings.best_metric)


def _held_out(analysis: Analysis, pair: Contest) -> Check | None:
    sides, column = (pair.first, pair.second), _column(analysis)
    if len(analysis.document.references) < 2 or all(s.side != "best-base" for s in sides):
        return None

    def recall(candidates: Sequence[Sequence[int]]) -> float:
        tally = analysis.scorer.tally(candidates, lcs=analysis.settings.best_metric == "rougeL")
        return held_out_recall(tally.hits[:, :, column], tally.reference_sizes[:, column])

    pools = (analysis.base_summaries if s.side == "best-base" else [s.indices] for s in sides)
    return Check("Held out", *map(recall, pools))


def _other_cut(analysis: Analysis, pair: Contest) -> Check | None:
    settings = analysis.settings
    if settings.budget.words is None:
        return None
    scorer = analysis.changed(cut=not settings.cut).scorer
    recalls = scorer.values([pair.first.indices, pair.second.indices], settings.best_metric)
    return Check("Whole summaries" if settings.cut else "Cut summaries", *recalls.tolist())
