"""A claim is a sentence with the evidence that its wording was made from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from nmfcore.analysis import Summary
from nmfcore.metrics import Metric
from nmfcore.settings import Settings
from nmfcore.support.validation import InputError

SCORE_DECIMALS = 12  # equal scores can differ by rounding error past these


@dataclass(frozen=True, repr=False)
class Claim:
    """A computed statement that the reader can repeat.

    Attributes
    ----------
    kind : str
        What sort of statement it is, for counting claims over a corpus.
    text : str
        The statement. Every number in it is in the evidence.
    summaries : tuple of Summary
        The summaries that were compared, each with its sentences and scores.
    figures : mapping of str to str
        The other evidence: counts and values by name, written as the text writes them.
    title : str
        A few words to stand above the text, or "".
    """

    kind: str
    text: str
    summaries: tuple[Summary, ...] = ()
    figures: Mapping[str, str] = field(default_factory=dict, hash=False)
    title: str = ""

    def __str__(self) -> str:
        return f"{self.title}. {self.text}" if self.title else self.text

    def __repr__(self) -> str:
        return f"<Claim {self.kind}: {self.text}>"


def points(value: float, settings: Settings, *, signed: bool = False) -> str:
    """A value of the leading metric, or a difference of two, as every page writes it.

    A value that is not zero never shows as zero.
    """
    scaled = round(settings.metric.scale * value, 10)
    decimals = 2 if settings.metric.percent else 4
    while scaled and not round(scaled, decimals):
        decimals += 1
    sign = "+" if signed and scaled else ""
    return f"{scaled:{sign}z.{decimals}f}".replace("-", "−")


def quality_of(summary: Summary) -> float:
    if summary.quality is None:
        raise InputError("summaries are compared by references, and the document has none")
    return summary.quality


def difference(before: float, after: float) -> float:
    """The second score minus the first. Means of equal scores come out level."""
    return round(float(after - before), SCORE_DECIMALS)


def gain(before: Summary, after: Summary) -> float:
    return difference(quality_of(before), quality_of(after))


def score_of(summary: Summary) -> str:
    """A scored summary's value in the leading metric, as every page writes it."""
    return points(quality_of(summary), summary.settings)


def column_name(metric: Metric, measure: str) -> str:
    """A metric's heading in a table. ROUGE is recall unless its heading says otherwise."""
    return metric.label if measure == "recall" else metric.title(measure)
