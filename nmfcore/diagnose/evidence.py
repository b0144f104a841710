"""Collects a claim's figures while its sentence is written, so that the two cannot differ."""

from collections.abc import Iterable, Sequence

from nmfcore.analysis import Summary
from nmfcore.diagnose.claims import Claim, points
from nmfcore.methods import Method
from nmfcore.metrics import Metric
from nmfcore.settings import Settings
from nmfcore.support import wording

MOST_NAMED = 8
QUOTED_LENGTH = 40


class Evidence:
    """Each method records a figure under a name, and returns the words for it."""

    def __init__(self) -> None:
        self.figures: dict[str, str] = {}

    def value(self, name: str, text: str) -> str:
        self.figures[name] = text
        return text

    def count(self, name: str, number: int, noun: str = "", plural: str = "") -> str:
        digits = self.value(name, f"{number:,}")
        return wording.counted(number, noun, plural) if noun else digits

    def share(self, name: str, share: float) -> str:
        return self.value(name, wording.percent(share))

    def score(self, name: str, value: float, metric: Metric, *, signed: bool = False) -> str:
        """A metric's value as the metric returns it: ROUGE runs from 0 to 1."""
        return self.value(name, points(value, Settings(best_metric=metric), signed=signed))

    def numbered(self, name: str, noun: str, indices: Sequence[int]) -> str:
        """Indices from 0 as "sentence 2" or "sentences 1, 3 and 4"."""
        self.value(name, wording.numbers(indices))
        return wording.numbered(noun, indices)

    def sentences(self, name: str, indices: Iterable[int]) -> str:
        """`numbered` sentences, or only "12 sentences" if there are many."""
        chosen = list(indices)
        if len(chosen) > MOST_NAMED:
            return self.count(f"{name}: how many", len(chosen), "sentence")
        return self.numbered(name, "sentence", chosen)

    def quoted(self, name: str, sentences: Sequence[str], index: int) -> str:
        """One sentence by its number and its first words."""
        text = sentences[index].replace("“", '"').replace("”", '"')
        if len(text) > QUOTED_LENGTH:
            text = text[:QUOTED_LENGTH].rsplit(" ", 1)[0].rstrip(",;:") + "…"
        return f"{self.sentences(name, [index])} (“{text}”)"

    def summaries(self, name: str, distinct: int) -> str:
        return self.count(name, distinct, "summary", "different summaries")

    def sample(self, models: int, total: int) -> str:
        """A sentence to add if only some of the models were read."""
        if models == total:
            return ""
        read = self.count("Models read", models)
        return f" This is measured on {read} of the {self.count('Models', total)} models."

    def supervision(self, method: Method | None) -> str:
        """A sentence to add to any comparison with a method that learned from references."""
        if method is None or not method.trained_on:
            return ""
        data = self.value(f"{method.label} was trained on", method.trained_on)
        return f"{method.label} is supervised: it was trained on {data}."

    def claim(
        self,
        kind: str,
        text: str | Iterable[str],
        summaries: Iterable[Summary] = (),
        title: str = "",
    ) -> Claim:
        """The claim that a text makes, or several sentences, of which empty ones are left out."""
        words = text if isinstance(text, str) else " ".join(filter(None, text))
        return Claim(kind, words, tuple(summaries), self.figures, title)
