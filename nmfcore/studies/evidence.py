"""Building a claim whose every number is among its figures."""

from nmfcore.diagnose.claims import Claim, points
from nmfcore.metrics import Metric
from nmfcore.settings import Settings
from nmfcore.support.wording import counted


class Evidence:
    """Writes numbers for a sentence, and keeps each under a name."""

    def __init__(self, metric: Metric | None = None) -> None:
        self._settings = Settings(best_metric=metric or "rouge1")
        self._figures: dict[str, str] = {}

    def note(self, name: str, text: str) -> str:
        self._figures[name] = text
        return text

    def number(self, name: str, value: float) -> str:
        return self.note(name, f"{value:,.1f}".removesuffix(".0"))

    def count(self, name: str, number: int, noun: str = "document") -> str:
        self.number(name, number)
        return counted(number, noun)

    def score(self, name: str, value: float, *, signed: bool = False) -> str:
        """`value` is in the metric's own scale, such as percent."""
        unscaled = value / self._settings.metric.scale
        return self.note(name, points(unscaled, self._settings, signed=signed))

    def claim(self, kind: str, text: str) -> Claim:
        return Claim(kind, text, figures=self._figures)
