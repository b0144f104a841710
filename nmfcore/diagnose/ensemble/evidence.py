"""Collects a claim's figures while its sentence is written."""

from collections.abc import Iterable, Sequence

from nmfcore.analysis import Summary
from nmfcore.diagnose.claims import Claim
from nmfcore.support.wording import counted, listed

MOST_NAMED = 8
QUOTED_LENGTH = 40


class Evidence:
    """Each method records a figure under a name, and returns it as the sentence writes it."""

    def __init__(self) -> None:
        self._figures: dict[str, str] = {}

    def __call__(self, name: str, value: str | int) -> str:
        self._figures[name] = value if isinstance(value, str) else f"{value:,}"
        return self._figures[name]

    def count(self, name: str, number: int, noun: str, plural: str = "") -> str:
        self(name, number)
        return counted(number, noun, plural)

    def sentences(self, name: str, indices: Iterable[int]) -> str:
        """As "sentence 4" or "sentences 4 and 7"; as "12 sentences" if there are many."""
        numbers = [str(index + 1) for index in indices]
        if len(numbers) > MOST_NAMED:
            return self.count(f"{name}: how many", len(numbers), "sentence")
        self(name, ", ".join(numbers))
        return f"{'sentence' if len(numbers) == 1 else 'sentences'} {listed(numbers)}"

    def quoted(self, name: str, sentences: Sequence[str], index: int) -> str:
        """One sentence by its number and its first words."""
        text = sentences[index].replace("“", '"').replace("”", '"')
        if len(text) > QUOTED_LENGTH:
            text = text[:QUOTED_LENGTH].rsplit(" ", 1)[0].rstrip(",;:") + "…"
        return f"{self.sentences(name, [index])} (“{text}”)"

    def claim(self, kind: str, parts: Iterable[str], summaries: Iterable[Summary] = ()) -> Claim:
        """The claim that these sentences make. Empty ones are left out."""
        return Claim(kind, " ".join(filter(None, parts)), tuple(summaries), self._figures)


def opening(text: str) -> str:
    """Text that opens a sentence."""
    return text[:1].upper() + text[1:]


def percent(share: float) -> str:
    """A share, which shows as 0% or 100% only if it is none or all."""
    decimals = 0
    while 0 < share < 1 and round(100 * share, decimals) in (0, 100):
        decimals += 1
    return f"{share:.{decimals}%}"
