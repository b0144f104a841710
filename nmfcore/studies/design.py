"""What a study runs: everything that decides its numbers, apart from the documents."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from nmfcore import methods
from nmfcore.diagnose.ensemble.comparison import PAPER_SIZES
from nmfcore.factorize.sizing import MAX_MODELS
from nmfcore.settings import CONSTANTS, Settings
from nmfcore.support.validation import InputError, check_count

PAPER_RUNS = 10
QUICK_SIZES, QUICK_RUNS = (2, 10, 30), 1
VARIED = ("models", "run", "diversity", "start", "ranking_k")  # the study sets these itself

PUBLISHED_RANKING = "ranking-published"
BASE_MAX, BASE_MEAN, RANDOM_MAX = "base-max", "base-mean", "random-max"
_LABELS = {
    PUBLISHED_RANKING: "Ranking, k = r",
    BASE_MAX: "Best base",
    BASE_MEAN: "Mean base",
    RANDOM_MAX: "Best random",
}


def label_of(method: str) -> str:
    """A stored study may hold a method that the table no longer does: that keeps its name."""
    known = methods.METHODS.get(method)
    return known.label if known else _LABELS.get(method, method)


@dataclass(frozen=True)
class Design:
    sizes: tuple[int, ...]  # ascending
    runs: int
    diversities: tuple[str, ...]  # "fixed" has every size, the others only the largest
    constants: tuple[float, ...]
    settings: Settings
    combiners: tuple[str, ...]
    baselines: tuple[str, ...]

    @classmethod
    def of(
        cls,
        sizes: int | Iterable[int] | None = None,
        runs: int | None = None,
        quick: bool = False,
        **settings: Any,
    ) -> "Design":
        """The paper's design or the quick one. Given `sizes`, only the fixed topic count runs."""
        if taken := [name for name in VARIED if name in settings]:
            raise InputError(f"a study varies {taken[0]} itself; narrow it with sizes and runs")
        usual_sizes, usual_runs = (QUICK_SIZES, QUICK_RUNS) if quick else (PAPER_SIZES, PAPER_RUNS)
        return cls(
            usual_sizes if sizes is None else _check_sizes(sizes),
            usual_runs if runs is None else check_count("runs", runs, 1),
            ("fixed", "drawn", "sweep") if sizes is None else ("fixed",),
            CONSTANTS if sizes is None else (),
            Settings().changed(**settings),
            (*methods.COMBINERS, PUBLISHED_RANKING),
            methods.BASELINES,
        )

    @property
    def largest(self) -> int:
        return self.sizes[-1]

    def as_dict(self) -> dict[str, Any]:
        return {**vars(self), "settings": unvaried(self.settings)}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Design":
        values: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in stored.items()
        }
        values["settings"] = Settings().changed(**stored["settings"])
        return cls(**values)

    def difference(self, other: "Design") -> str:
        """The first thing that differs, as "seed 0, not 1"; empty if nothing does."""
        ours, theirs = ({**vars(d.settings), **vars(d), "settings": None} for d in (self, other))
        differing = (name for name in ours if ours[name] != theirs[name])
        return next((f"{name} {ours[name]}, not {theirs[name]}" for name in differing), "")

    def signature(self, cut: bool) -> str:
        """The design, the main settings and every unusual one, to print under a table."""
        budget = self.settings.budget
        shown = {
            "sizes": ",".join(map(str, self.sizes)),
            "runs": self.runs,
            "seed": self.settings.seed,
            budget.unit: budget.size,
            **self.settings.non_default(),
            "cut": cut,
        }
        return "|".join(f"{name}:{value}" for name, value in shown.items())


def unvaried(settings: Settings) -> dict[str, Any]:
    """The settings that a study takes, as keywords."""
    return {name: value for name, value in settings.as_dict().items() if name not in VARIED}


def variant(method: str) -> tuple[str, dict[str, str]]:
    """A study's method as one of the method table, with the settings that it needs."""
    return ("ranking", {"ranking_k": "topics"}) if method == PUBLISHED_RANKING else (method, {})


def _check_sizes(sizes: int | Iterable[int]) -> tuple[int, ...]:
    given = sizes if isinstance(sizes, Iterable) and not isinstance(sizes, str) else [sizes]
    checked = sorted({check_count("a size", size, 1) for size in given})
    if not checked:
        raise InputError("a study needs at least one size")
    if checked[-1] > MAX_MODELS:
        raise InputError(f"an ensemble may have at most {MAX_MODELS:,} models, not {checked[-1]:,}")
    return tuple(checked)
