"""Does a gap hold? The same two summaries, measured in other ways."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nmfcore.analysis import Analysis, Summary, remembered
from nmfcore.diagnose.claims import difference
from nmfcore.diagnose.ensemble.comparison import random_control
from nmfcore.diagnose.errors.contest import Contest, Side, contest
from nmfcore.diagnose.errors.measuring import (
    in_other_metrics,
    on_each_reference,
    with_truncation_switched,
    without_each_reference,
)

REPEATS = 4


@dataclass(frozen=True)
class Check:
    """Two summaries' scores under one way of measuring.

    Attributes
    ----------
    name : str
    first, second : float
    gap : float
        The second minus the first.
    """

    name: str
    first: float
    second: float

    @property
    def gap(self) -> float:
        return difference(self.first, self.second)


@dataclass(frozen=True)
class Pick:
    """The base summary that scores best on one reference, with scores on the other references."""

    summary: Summary
    held_out: Check  # with this summary in place of the best base summary
    as_scored: Check  # with the best base summary itself


@dataclass(frozen=True, repr=False)
class Luck:
    """Every check of a gap that needs no new fit.

    Attributes
    ----------
    scored : Check
        The gap itself.
    by_reference : tuple of Check
        Against each reference alone. Empty if there is only one.
    other_cut : Check or None
        With truncation switched. None under a sentence budget or a user's metric.
    other_metrics : tuple of Check
        In the other two ROUGE metrics. They are no part of the verdict.
    picks : tuple of Pick
        One for each reference, if there are several and a side was picked with them.
    held_out : Check or None
        The mean over `picks`.
    control : Summary or None
        If the winner was picked with the references: the best of as many distinct random
        summaries as the models wrote.
    verdict : str
    """

    scored: Check
    by_reference: tuple[Check, ...] = ()
    other_cut: Check | None = None
    other_metrics: tuple[Check, ...] = ()
    picks: tuple[Pick, ...] = ()
    control: Summary | None = None

    def __repr__(self) -> str:
        return f"<Luck of a gap of {self.scored.gap:.4f}: {self.verdict}>"

    def lead(self, check: Check) -> float:
        """The winner's score minus the loser's."""
        return check.gap if self.scored.gap > 0 else -check.gap

    @property
    def held_out(self) -> Check | None:
        return _mean("Held out", [pick.held_out for pick in self.picks]) if self.picks else None

    @property
    def dissenting(self) -> tuple[Check, ...]:
        """The references on which the gap vanishes or turns round."""
        return tuple(check for check in self.by_reference if self.lead(check) <= 0)

    @property
    def depends_on_truncation(self) -> bool:
        return bool(self.other_cut and self.lead(self.other_cut) < self.lead(self.scored) / 2)

    @property
    def control_does_as_well(self) -> bool:
        if self.control is None or self.control.quality is None:
            return False
        return difference(max(self.scored.first, self.scored.second), self.control.quality) >= 0

    @property
    def _picking_explains(self) -> str | None:
        if self.control is None:
            return None
        if self.held_out is None:
            return "mostly luck" if self.control_does_as_well else None
        # A mean over references is not the pooled score, and that difference is not the picking's.
        unpicked = _mean("", [pick.as_scored for pick in self.picks])
        to_explain = min(self.lead(self.scored), self.lead(unpicked))
        left = self.lead(self.held_out)
        if to_explain <= 0 or left >= to_explain / 2:
            return None
        return "luck" if left <= 0 else "mostly luck"

    @property
    def verdict(self) -> str:
        if self.scored.gap == 0:
            return "level"
        if explained := self._picking_explains:
            return explained
        if self.dissenting:
            return "disputed"
        if self.depends_on_truncation:
            return "truncation"
        return "real" if self.by_reference else "unconfirmed"


def _mean(name: str, checks: Sequence[Check]) -> Check:
    return Check(name, *np.mean([(each.first, each.second) for each in checks], axis=0).tolist())


@remembered
def luck(analysis: Analysis, first: Side = "average", second: Side = "best-base") -> Luck:
    """Measure the gap between two summaries in every way that needs no new fit.

    Parameters
    ----------
    analysis : Analysis
    first, second : str, callable or int
        A method's or a system's name, a function, or a base model's index.

    Returns
    -------
    Luck
    """
    pair = contest(analysis, first, second)
    scored = Check("As scored", pair.first.quality, pair.second.quality)
    texts = [summary.sentences for summary in pair.summaries]
    by_reference = _checks(on_each_reference(analysis, texts))
    # Where all the models agree, there is nothing to pick from.
    picked = [side for side in pair.sides if side.is_picked and len(_candidates(analysis)) > 1]
    return Luck(
        scored,
        by_reference,
        next(iter(_checks(with_truncation_switched(analysis, texts))), None),
        _checks(in_other_metrics(analysis, texts)),
        _picks(analysis, pair) if picked and by_reference else (),
        random_control(analysis).best if pair.winner in picked else None,
    )


@remembered
def reruns(
    analysis: Analysis, first: Side = "average", second: Side = "best-base", count: int = REPEATS
) -> tuple[Check, ...]:
    """Compare the same two methods in the next repeats, each of which has new base models.

    Parameters
    ----------
    analysis : Analysis
    first, second : str, callable or int
        A method's or a system's name, a function, or a base model's index.
    count : int, default 4
        The number of repeats.

    Returns
    -------
    tuple of Check
    """
    checks = []
    for run in range(analysis.settings.run + 1, analysis.settings.run + 1 + count):
        pair = contest(analysis.changed(run=run), first, second)
        checks.append(Check(f"Repeat {run}", pair.first.quality, pair.second.quality))
    return tuple(checks)


def _checks(scores: dict[str, np.ndarray]) -> tuple[Check, ...]:
    return tuple(Check(name, *values.tolist()) for name, values in scores.items())


def _candidates(analysis: Analysis) -> list[tuple[int, ...]]:
    return list(dict.fromkeys(analysis.base_summaries))


def _picks(analysis: Analysis, pair: Contest) -> tuple[Pick, ...]:
    candidates = _candidates(analysis)
    texts = [[analysis.document.sentences[index] for index in each] for each in candidates]
    winners = [int(scores.argmax()) for scores in on_each_reference(analysis, texts).values()]
    compared = [*(summary.sentences for summary in pair.summaries), *(texts[at] for at in winners)]
    picks = []
    for number, (name, scores) in enumerate(without_each_reference(analysis, compared).items()):
        own = scores[:2].tolist()
        held_out = np.where([side.is_picked for side in pair.sides], scores[2 + number], own)
        label = f"Picked on reference {number + 1}"
        summary = analysis.summary_of(candidates[winners[number]], label=label)
        picks.append(Pick(summary, Check(name, *held_out.tolist()), Check(name, *own)))
    return tuple(picks)
