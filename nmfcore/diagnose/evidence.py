"""Collects a claim's figures while its sentence is written, so that the two cannot differ."""

from collections.abc import Iterable, Sequence

from nmfcore.analysis import Summary
from nmfcore.diagnose.claims import Claim
from nmfcore.support.wording import counted, listed


class Evidence:
    """Each method records a figure under a name, and returns the words for it."""

    def __init__(self) -> None:
        self.figures: dict[str, str] = {}

    def value(self, name: str, text: str) -> str:
        self.figures[name] = text
        return text

    def count(self, name: str, number: int, noun: str = "", plural: str = "") -> str:
        digits = self.value(name, f"{number:,}")
        return counted(number, noun, plural) if noun else digits

    def share(self, name: str, share: float) -> str:
        """A percentage, with enough digits that only none shows as 0% and only all as 100%."""
        share = round(share, 9)
        for decimals in range(8):
            if share in (0, 1) or round(100 * share, decimals) not in (0, 100):
                break
        return self.value(name, f"{share:z.{decimals}%}")

    def numbered(self, name: str, noun: str, indices: Sequence[int]) -> str:
        """Indices from 0 as "sentence 2" or "sentences 1, 3 and 4"."""
        numbers = self.value(name, listed(str(index + 1) for index in indices))
        return f"{noun} {numbers}" if len(indices) == 1 else f"{noun}s {numbers}"

    def summaries(self, name: str, distinct: int) -> str:
        return self.count(name, distinct, "summary", "different summaries")

    def sample(self, models: int, total: int) -> str:
        """A sentence to add if only some of the models were read."""
        if models == total:
            return ""
        read = self.count("Models read", models)
        return f" This is measured on {read} of the {self.count('Models', total)} models."

    def claim(
        self, kind: str, text: str, summaries: Iterable[Summary] = (), title: str = ""
    ) -> Claim:
        return Claim(kind, capitalized(text), tuple(summaries), self.figures, title)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
