"""A claim is a sentence with the evidence that its wording was made from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from nmfcore.analysis import Summary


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
    """

    kind: str
    text: str
    summaries: tuple[Summary, ...] = ()
    figures: Mapping[str, str] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Claim {self.kind}: {self.text}>"
