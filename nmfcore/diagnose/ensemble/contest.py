"""The sentences on which the combiners differ, and each combiner's ranks for them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nmfcore.analysis import Analysis, remembered
from nmfcore.methods import Method, MethodLike
from nmfcore.support.functions import attempt_each
from nmfcore.support.validation import InputError

MOST_CONTESTED = 24
USUAL_ROWS = 8
QUICK_SECONDS = 1


@dataclass(frozen=True, eq=False)
class Contest:
    """Each array is combiners × `sentences`."""

    combiners: tuple[Method, ...]  # those that worked
    problems: tuple[str, ...]  # why the others did not
    contested: tuple[int, ...]  # all sentences that some of them take and others do not
    agreed: tuple[int, ...]  # all that every one takes
    sentences: tuple[int, ...]  # those to draw, in the first combiner's order
    ranks: np.ndarray
    taken: np.ndarray

    @property
    def places(self) -> np.ndarray:
        """Each combiner's order among these sentences alone, from 0."""
        return self.ranks.argsort(axis=1).argsort(axis=1)


def slow_combiners(analysis: Analysis) -> tuple[Method, ...]:
    """Those that a view should not wait for: they fit again, about as long as the ensemble did."""
    is_growing = analysis.limit is not None
    if not is_growing and _ensemble_seconds(analysis) <= QUICK_SECONDS:
        return ()
    return tuple(method for method in analysis.combiners if method.stacks)


@remembered
def _ensemble_seconds(analysis: Analysis) -> float:
    return analysis.estimate_seconds(analysis.size)


@remembered
def contest(analysis: Analysis, combiners: Sequence[MethodLike] | None = None) -> Contest:
    methods = analysis.combiners if combiners is None else map(analysis.method, combiners)
    rankings, problems = attempt_each(methods, analysis.ranking)
    if not rankings:
        raise InputError(" ".join(problems) or "name at least one combiner")
    ranks = np.array([ranking.ranks for ranking in rankings.values()])
    taken = np.array([analysis.selector.counts([analysis.indices(m)]) > 0 for m in rankings])
    leading = np.argsort(ranks.mean(axis=0), kind="stable")
    takers = taken.sum(axis=0)[leading]
    contested = leading[(takers > 0) & (takers < len(rankings))].tolist()
    agreed = leading[takers == len(rankings)].tolist()
    # Around the contested sentences stand the last that all take and the first that none does.
    room = max(USUAL_ROWS - len(contested), 4)
    above = agreed[-(room - 2) :]
    below = leading[takers == 0][:2].tolist()
    shown = sorted([*above, *contested[:MOST_CONTESTED], *below], key=ranks[0].__getitem__)
    return Contest(
        combiners=tuple(rankings),
        problems=tuple(problems),
        contested=tuple(sorted(contested)),
        agreed=tuple(sorted(agreed)),
        sentences=tuple(shown),
        ranks=ranks[:, shown],
        taken=taken[:, shown],
    )
