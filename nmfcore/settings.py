"""Everything that decides a result, checked once."""

import math
from dataclasses import asdict, dataclass, fields
from numbers import Real
from typing import Any

from nmfcore.support.validation import InputError, check_choice, check_count

METRICS = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L"}
DIVERSITIES = {
    "fixed": "r topics each",
    "drawn": "a count drawn from [r, 2r]",
    "sweep": "every count in [r, 2r] once",
}
SOLVERS = ("cd", "mu")
STARTS = ("random", "nndsvd")
# The paper's constant starts are lost, so these are a spread of ours.
CONSTANTS = (0.001, 0.01, 0.1, 0.25, 0.5, 1.0, 2.0, 10.0)
RANKING_KS = {"summary": "the summary's length (the paper's text)", "topics": "r (its code)"}
TIE_ORDERS = {
    "score": "higher mean score first",
    "shuffle": "a seeded shuffle",
    "earlier": "earlier sentence first",
    "later": "later sentence first",
}
DEFAULT_WORDS = 100


@dataclass(frozen=True)
class Budget:
    """How long a summary may be: so many words, or so many sentences."""

    size: int = DEFAULT_WORDS
    unit: str = "words"

    def __post_init__(self) -> None:
        object.__setattr__(self, "unit", check_choice("unit", self.unit, ("words", "sentences")))
        object.__setattr__(self, "size", check_count(self.unit, self.size, 1))

    def __str__(self) -> str:
        return f"{self.size} {self.unit[:-1] if self.size == 1 else self.unit}"

    @classmethod
    def of(cls, words: int | None = None, sentences: int | None = None) -> "Budget":
        if words is not None and sentences is not None:
            raise InputError("give a budget in words or in sentences, not both")
        if sentences is not None:
            return cls(sentences, "sentences")
        return cls() if words is None else cls(words)

    @property
    def words(self) -> int | None:
        return self.size if self.unit == "words" else None


@dataclass(frozen=True)
class Settings:
    """The settings of an analysis. docs/usage.md describes each."""

    models: int = 100
    seed: int = 0
    run: int = 0
    topics: int | None = None
    diversity: str = "fixed"
    rescale: bool = False
    stem: bool = False
    stop_words: bool = True
    solver: str = "cd"
    start: str | float = "random"
    budget: Budget = Budget()
    cut: bool = True
    best_metric: str = "rouge1"
    ranking_k: str = "summary"
    ranking_ties: str | None = None
    coverage_without: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        without = self.coverage_without or ()
        checked = {
            "models": check_count("models", self.models, 1),
            "seed": check_count("seed", self.seed, 0),
            "run": check_count("run", self.run, 0),
            "diversity": check_choice("diversity", self.diversity, DIVERSITIES),
            "solver": check_choice("solver", self.solver, SOLVERS),
            "start": _check_start(self.start),
            "best_metric": check_choice("best_metric", self.best_metric, METRICS),
            "ranking_k": check_choice("ranking_k", self.ranking_k, RANKING_KS),
            "coverage_without": (without,) if isinstance(without, str) else tuple(sorted(without)),
        }
        if self.topics is not None:
            checked["topics"] = check_count("topics", self.topics, 1)
        if self.ranking_ties is not None:
            checked["ranking_ties"] = check_choice("ranking_ties", self.ranking_ties, TIE_ORDERS)
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    @property
    def cut_at(self) -> int | None:
        """The number of words at which ROUGE cuts summaries and references, if it does."""
        return self.budget.words if self.cut else None

    @property
    def tie_order(self) -> str:
        """Ranking's tie order. With the published k, a mean-score rule would hide its ties."""
        return self.ranking_ties or ("shuffle" if self.ranking_k == "topics" else "score")

    def changed(self, **changes: Any) -> "Settings":
        """A copy with other values; `words=` or `sentences=` set the budget."""
        words, sentences = changes.pop("words", None), changes.pop("sentences", None)
        if words is not None or sentences is not None:
            changes["budget"] = Budget.of(words, sentences)
        for name in changes:
            if name not in vars(self):
                known = ", ".join(field.name for field in fields(self))
                raise InputError(f"there is no setting {name!r}; there are {known}")
        return Settings(**{**vars(self), **changes})

    def as_dict(self) -> dict[str, Any]:
        """Plain values that `analyze` takes back as keywords."""
        values = asdict(self)
        del values["budget"]
        return {**values, self.budget.unit: self.budget.size}

    def non_default(self) -> dict[str, Any]:
        usual = Settings().as_dict()
        return {name: value for name, value in self.as_dict().items() if usual.get(name) != value}

    @property
    def signature(self) -> str:
        """The main settings and every unusual one, to print beside a score."""
        always = ("models", "seed", "run", "diversity", self.budget.unit, "cut")
        values = self.as_dict()
        shown = {name: values[name] for name in always} | self.non_default()
        return "|".join(f"{name}:{value}" for name, value in shown.items())


def _check_start(start: object) -> str | float:
    if not isinstance(start, Real):
        return check_choice("start, unless it is a positive number,", start, STARTS)
    if not 0 < float(start) < math.inf:
        raise InputError(f"a constant start must be a positive number, not {start!r}")
    return float(start)
