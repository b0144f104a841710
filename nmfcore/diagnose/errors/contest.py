"""Two summaries set against each other. Every gap is the second's score minus the first's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Integral

from nmfcore.analysis import Analysis, Summary, remembered
from nmfcore.diagnose.claims import difference, quality_of
from nmfcore.methods import Method, MethodLike, Ranking
from nmfcore.methods.selection import Indices
from nmfcore.support.validation import InputError

Side = MethodLike | int  # a method, a system, a function, or a base model's index


@dataclass(frozen=True, eq=False)
class Contender:
    side: Method | int
    summary: Summary
    ranking: Ranking | None  # None unless sentences are taken in the order of their values
    # The summary as the document's own sentences. A system's text may score a little otherwise.
    extract: Summary | None

    @property
    def method(self) -> Method | None:
        return self.side if isinstance(self.side, Method) else None

    @property
    def label(self) -> str:
        return self.summary.label

    @property
    def indices(self) -> Indices:
        return self.summary.indices

    @property
    def quality(self) -> float:
        return quality_of(self.summary)

    @property
    def is_picked(self) -> bool:
        """Whether it is the base summary that scores best against the references."""
        return self.method is not None and self.method.needs_references

    @property
    def last_in(self) -> int:
        """The summary's lowest-ranked sentence, which stands at the selection boundary."""
        assert self.ranking is not None
        return max(self.indices, key=self.ranking.ranks.__getitem__)

    def relabelled(self, label: str) -> "Contender":
        extract = self.extract and replace(self.extract, label=label)
        return replace(self, summary=replace(self.summary, label=label), extract=extract)


@dataclass(frozen=True, eq=False)
class Contest:
    first: Contender
    second: Contender

    @property
    def sides(self) -> tuple[Contender, Contender]:
        return self.first, self.second

    @property
    def summaries(self) -> tuple[Summary, Summary]:
        return self.first.summary, self.second.summary

    @property
    def gap(self) -> float:
        return difference(self.first.quality, self.second.quality)

    @property
    def loser(self) -> Contender:
        """The first, if they are level."""
        return self.first if self.gap >= 0 else self.second

    @property
    def winner(self) -> Contender:
        return self.second if self.gap >= 0 else self.first

    @property
    def are_extracts(self) -> bool:
        return all(side.extract for side in self.sides)

    @property
    def differing(self) -> Indices:
        """The sentences that only one of the two holds."""
        return tuple(sorted(set(self.first.indices) ^ set(self.second.indices)))


def only_in(own: Contender, other: Contender) -> list[int]:
    return sorted(set(own.indices) - set(other.indices))


def fits_budget(analysis: Analysis, indices: Sequence[int]) -> bool:
    """Whether sentences keep to the budget as every method must: only one may overshoot."""
    budget = analysis.settings.budget
    if budget.words is None:
        return len(indices) <= budget.size
    lengths = [analysis.selector.lengths[index] for index in indices]
    return sum(lengths) - max(lengths, default=0) < budget.size


def truncation(analysis: Analysis) -> int | None:
    """The words that the leading metric reads, if it truncates. Only our ROUGE does."""
    return analysis.settings.cut_at if analysis.settings.metric.is_rouge else None


@remembered
def contender(analysis: Analysis, side: Side = "average") -> Contender:
    if isinstance(side, Integral):
        return _base_model(analysis, int(side))
    method = analysis.method(side)  # type: ignore[arg-type]
    summary = analysis.summary(method)
    ranking = analysis.ranking(method) if method.orders_by_value else None
    if method.kind != "system":
        return Contender(method, summary, ranking, summary)
    if not summary.is_extract:
        return Contender(method, summary, None, None)
    extract = analysis.summary_of(summary.indices, label=f"{method.label}'s sentences")
    return Contender(method, summary, None, extract)


def _base_model(analysis: Analysis, index: int) -> Contender:
    if not 0 <= index < analysis.size:
        raise InputError(f"a base model is 0 to {analysis.size - 1}, not {index}")
    summary = analysis.summary_of(analysis.base_summaries[index], f"model {index + 1}")
    return Contender(index, summary, Ranking.by(analysis.scores[index]), summary)


def contest(analysis: Analysis, first: Side = "average", second: Side = "best-base") -> Contest:
    one = contender(analysis, first)
    other = contender(analysis, second)
    if one.label == other.label and one.side != other.side:  # two lambdas, say
        return Contest(
            one.relabelled(f"{one.label} (first)"), other.relabelled(f"{other.label} (second)")
        )
    return Contest(one, other)
