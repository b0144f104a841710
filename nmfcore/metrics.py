"""What a summary is judged by: the three ROUGE metrics, and functions of the texts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from numbers import Real
from types import SimpleNamespace
from typing import Any

from nmfcore.support import functions
from nmfcore.support.validation import InputError, check_choice

MetricFunction = Callable[[str, list[str]], float]

ROUGE_METRICS = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L"}
MEASURES = {"recall": "recall", "precision": "precision", "f": "F"}


@dataclass(frozen=True, repr=False)
class Metric:
    """A way to judge a summary against references. Higher is better."""

    name: str
    label: str
    percent: bool = False  # whether it runs from 0 to 1, and people read it as a percentage
    function: MetricFunction | None = field(default=None, compare=False)  # None for our ROUGE
    fingerprint: str = ""

    def __repr__(self) -> str:
        return f"<Metric {self.name}>"

    @property
    def is_rouge(self) -> bool:
        """Whether our scorer counts it, so that it has a measure, truncation and word hits."""
        return self.function is None

    @property
    def scale(self) -> int:
        """What pages and tables multiply its values by."""
        return 100 if self.percent else 1

    def title(self, measure: str) -> str:
        """Its name for people, such as "ROUGE-1 recall"."""
        return f"{self.label} {MEASURES[measure]}" if self.is_rouge else self.label

    def judge(self, summary: str, references: Sequence[str]) -> float:
        """Call its function, and check the answer."""
        assert self.function is not None
        with functions.blaming(self.name, self.function):
            value = self.function(summary, list(references))
        if not isinstance(value, Real) or not math.isfinite(value):
            found = value if isinstance(value, Real | None) else f"a {type(value).__name__}"
            raise functions.fault(self.name, self.function, f"returned {found}, not a number")
        return float(value)


def metric(
    function: MetricFunction | None = None,
    /,
    *,
    name: str | None = None,
    label: str | None = None,
    percent: bool = False,
) -> Any:
    """Mark a function as a metric, so that `--plugin` finds it.

    Parameters
    ----------
    function : callable
        Takes the summary's whole text and the list of references, and returns a number.
        Higher is better.
    name : str, optional
        What settings and options call it. By default, the function's name.
    label : str, optional
        What pages and tables call it.
    percent : bool, default False
        Whether its values run from 0 to 1 and are shown as percentages.

    Returns
    -------
    callable
        The same function.
    """
    return functions.marked(function, kind="metric", name=name, label=label, percent=percent)


def metric_of(given: "str | Metric | MetricFunction") -> Metric:
    """The metric that a built-in name or a function, marked or not, stands for."""
    if isinstance(given, Metric):
        return given
    if not callable(given):
        return METRICS[check_choice("a metric, unless it is a function,", given, METRICS)]
    traits = functions.traits_of(given)
    name = traits.get("name") or functions.name_of(given)
    if traits.get("kind", "metric") != "metric":
        raise InputError(f"{name} is marked as a {traits['kind']}, not as a metric")
    label = traits.get("label") or functions.label_of(name)
    return Metric(name, label, traits.get("percent", False), given, functions.fingerprint(given))


@cache
def _rouge_score() -> Any:
    """rouge-score's scorer. It would spend most of its time stemming the same words again."""
    from nltk.stem.porter import PorterStemmer
    from rouge_score.rouge_scorer import RougeScorer
    from rouge_score.tokenize import tokenize

    stemmer = SimpleNamespace(stem=lru_cache(100_000)(PorterStemmer().stem))
    tokenizer = SimpleNamespace(tokenize=lru_cache(32)(partial(tokenize, stemmer=stemmer)))
    return RougeScorer(["rouge1"], tokenizer=tokenizer)


@metric(name="rouge-score", label="ROUGE-1 F1 (rouge-score)", percent=True)
def rouge_score_f1(summary: str, references: list[str]) -> float:
    """F1 as today's papers report it: whole texts, stemmed, against the best reference."""
    return _rouge_score().score_multi(references, summary)["rouge1"].fmeasure


METRICS = {name: Metric(name, label, percent=True) for name, label in ROUGE_METRICS.items()}
_MARKED = [value for value in list(globals().values()) if functions.traits_of(value)]
METRICS |= {each.name: each for each in map(metric_of, _MARKED)}
