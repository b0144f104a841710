"""The settings. Each is declared here and nowhere else."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any

from nmfcore.metrics import MEASURES, METRICS, Metric, MetricFunction, metric_of
from nmfcore.settings import choices
from nmfcore.settings.kinds import (
    Amount,
    Choice,
    ChoiceOrMetric,
    ChoiceOrNumber,
    Choices,
    Count,
    Kind,
    Setting,
    Stage,
    Switch,
)
from nmfcore.support.validation import InputError

DEFAULT_WORDS = 100


def setting(default: Any, kind: Kind, stage: Stage, label: str, help: str, **more: Any) -> Any:
    declaration = {"kind": kind, "stage": stage, "label": label, "help": help, **more}
    return field(default=default, metadata=declaration)


@dataclass(frozen=True)
class Budget:
    """How long a summary may be: so many words, or so many sentences."""

    size: int = DEFAULT_WORDS
    unit: str = "words"

    def __str__(self) -> str:
        return f"{self.size} {self.unit[:-1] if self.size == 1 else self.unit}"

    @property
    def words(self) -> int | None:
        return self.size if self.unit == "words" else None


@dataclass(frozen=True, repr=False)
class Settings:
    """The checked settings of an analysis. `help(nmfcore.analyze)` describes each."""

    # fmt: off
    models: int = setting(
        100, Count(1, choices.MAX_MODELS), Stage.SCORES, "Models",
        "The number of base models in the ensemble", main=True, signed=True,
    )
    seed: int = setting(
        0, Count(0), Stage.MODEL, "Seed",
        "The seed of every random choice", signed=True,
    )
    run: int = setting(
        0, Count(0), Stage.FITS, "Repeat",
        "Another repeat draws other base models, and keeps the NMF-TR baseline", signed=True,
    )
    topics: int | None = setting(
        None, Count(1), Stage.MODEL, "Topics",
        "The number of topics, r", unset="the paper's formula", main=True,
    )
    diversity: str = setting(
        "fixed", Choice(choices.DIVERSITIES), Stage.FITS, "Diversity",
        "How many topics each base model has", signed=True,
    )
    words: int | None = setting(
        None, Count(1), Stage.BUDGET, "Words",
        "The budget in words", unset=str(DEFAULT_WORDS), main=True, signed=True,
    )
    sentences: int | None = setting(
        None, Count(1), Stage.BUDGET, "Sentences",
        "The budget in sentences", unset="words are counted", main=True, signed=True,
    )
    rescale: bool = setting(
        False, Switch(), Stage.SCORES, "Rescale topics",
        "Give each row of H unit length before scoring, which leaves WH unchanged", main=True,
    )
    weighting: str = setting(
        "boolean", Choice(choices.WEIGHTINGS), Stage.MATRIX, "Weighting",
        "The entries of the matrix A",
    )
    stem: bool = setting(
        False, Switch(), Stage.MATRIX, "Stem terms",
        "Reduce the terms to their stems",
    )
    stop_words: bool = setting(
        True, Switch(), Stage.MATRIX, "Drop stop words",
        "Leave stop words out of the terms", option="--keep-stop-words",
    )
    loss: str = setting(
        "frobenius", Choice(choices.LOSSES), Stage.MODEL, "Loss",
        "What a fit minimizes",
    )
    sparsity: float = setting(
        0.0, Amount(), Stage.MODEL, "Sparsity",
        "The L1 penalty on the factors: scikit-learn's alpha_W, with l1_ratio=1",
    )
    solver: str = setting(
        "cd", Choice(choices.SOLVERS), Stage.MODEL, "Solver",
        "How the squared error is minimized",
    )
    start: str | float = setting(
        "random", ChoiceOrNumber(choices.STARTS), Stage.FITS, "Start",
        "Where a base model's fit starts; a number fills W and H with that constant",
    )
    score: str = setting(
        "tr", Choice(choices.SCORES), Stage.SCORES, "Sentence score",
        "How a base model scores the sentences",
    )
    cut: bool = setting(
        True, Switch(), Stage.ROUGE, "Truncate for ROUGE",
        "Truncate summaries and references at the word budget for ROUGE",
        option="--whole", signed=True,
    )
    best_metric: str | Metric | MetricFunction = setting(
        "rouge1", ChoiceOrMetric({name: each.label for name, each in METRICS.items()}),
        Stage.RESULTS, "Metric",
        "The metric that leads pages and studies, and picks the best base summary",
    )
    measure: str = setting(
        "recall", Choice(MEASURES), Stage.RESULTS, "Measure",
        "Which side of ROUGE is shown and compared",
    )
    ranking_k: str = setting(
        "summary", Choice(choices.RANKING_KS), Stage.RESULTS, "Ranking's k",
        "How many of a model's top sentences the Ranking combiner counts",
    )
    ranking_ties: str | None = setting(
        None, Choice(choices.TIE_ORDERS), Stage.RESULTS, "Ranking's ties",
        "The order of the Ranking combiner's ties", unset="score, or shuffle if k is r",
    )
    coverage_without: Sequence[str] = setting(
        (), Choices(choices.INGREDIENTS), Stage.RESULTS, "Coverage without",
        "The ingredients of Coverage to switch off",
    )
    # fmt: on

    def __post_init__(self) -> None:
        values = vars(self)  # the instance is frozen, but its values take their stored form
        for name, declared in SETTINGS.items():
            if values[name] is not declared.default:
                values[name] = declared.check(values[name])
        if self.words and self.sentences:
            raise InputError("give a budget in words or in sentences, not both")
        if not self.words and not self.sentences:
            values["words"] = DEFAULT_WORDS

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={value!r}" for name, value in self.non_default().items())
        return f"Settings({shown})"

    @property
    def budget(self) -> Budget:
        return Budget(self.words) if self.words else Budget(self.sentences or 0, "sentences")

    @property
    def cut_at(self) -> int | None:
        """The number of words at which ROUGE truncates summaries and references, if it does."""
        return self.words if self.cut else None

    @property
    def metric(self) -> Metric:
        """The leading metric."""
        return metric_of(self.best_metric)

    @property
    def metric_title(self) -> str:
        """The leading metric for people, such as "ROUGE-1 recall"."""
        return self.metric.title(self.measure)

    @property
    def score_title(self) -> str:
        """What the base models' scores are called, such as "NMF-TR score"."""
        return f"{choices.SCORES[self.score].partition(',')[0]} score"

    @property
    def tie_order(self) -> str:
        """Ranking's tie order. With the published k, a mean-score rule would hide its ties."""
        return self.ranking_ties or ("shuffle" if self.ranking_k == "topics" else "score")

    def changed(self, **changes: Any) -> "Settings":
        """A copy with other values. A budget in one unit replaces that in the other."""
        if unknown := changes.keys() - SETTINGS.keys():
            raise InputError(f"there is no setting {min(unknown)!r}; use {', '.join(SETTINGS)}")
        budget = {unit: changes.pop(unit, None) for unit in ("words", "sentences")}
        if any(size is not None for size in budget.values()):
            changes |= budget
        return Settings(**vars(self) | changes)

    def key(self, stage: Stage) -> tuple[Any, ...]:
        """The values that the results of a stage depend on."""
        return tuple(map(vars(self).__getitem__, _names_in(stage)))

    def as_dict(self) -> dict[str, Any]:
        """Plain values that `analyze` takes back as keywords. A user's metric is named."""
        values = vars(self) | {"best_metric": self.metric.name}
        del values["sentences" if self.words else "words"]
        return values

    def non_default(self) -> dict[str, Any]:
        usual = Settings().as_dict()
        return {name: value for name, value in self.as_dict().items() if usual.get(name) != value}

    @property
    def signature(self) -> str:
        """The main settings and every unusual one, to print beside a score."""
        always = {name: value for name, value in self.as_dict().items() if SETTINGS[name].signed}
        return "|".join(f"{name}:{value}" for name, value in (always | self.non_default()).items())


SETTINGS = {
    each.name: Setting(each.name, each.default, **each.metadata) for each in fields(Settings)
}


@cache
def _names_in(stage: Stage) -> tuple[str, ...]:
    return tuple(name for name, declared in SETTINGS.items() if declared.stage in stage)
