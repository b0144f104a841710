"""What a study runs: everything that decides its numbers, apart from the documents."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from nmfcore.methods import Method, MethodLike, method_of
from nmfcore.metrics import METRICS, ROUGE_METRICS, Metric
from nmfcore.plugins import Plugin, Plugins
from nmfcore.settings import CONSTANTS, MAX_MODELS, Settings
from nmfcore.studies import roster
from nmfcore.studies.paper import PAPER_RUNS, PAPER_SIZES
from nmfcore.support.cache import lazy
from nmfcore.support.validation import InputError, check_choice, check_count

QUICK_SIZES = (2, 10, 30)
VARIED = ("models", "run", "diversity", "start", "ranking_k")  # the study sets these itself
SHAPE = ("sizes", "runs", "diversities", "constants")


@dataclass(frozen=True, repr=False)
class Design:
    """The methods, metrics, ensembles and settings of a study.

    Attributes
    ----------
    methods : mapping of str to Method
        Everything that writes summaries, outside systems included.
    against : str
        The method that the others are tested against.
    own_metrics : tuple of Metric
        The metrics beside ROUGE.
    sizes : tuple of int
        The ensembles' sizes, ascending. It is empty if no method needs an ensemble.
    runs : int
        The number of repeats.
    diversities : tuple of str
        "fixed" has every size, and the others only the largest.
    constants : tuple of float
        The starts of the paper's Figure 1.
    settings : Settings
    """

    methods: Mapping[str, Method]
    against: str
    own_metrics: tuple[Metric, ...]
    sizes: tuple[int, ...]
    runs: int
    diversities: tuple[str, ...]
    constants: tuple[float, ...]
    settings: Settings

    @classmethod
    def of(
        cls,
        sizes: int | Iterable[int] | None = None,
        runs: int | None = None,
        quick: bool = False,
        *,
        methods: MethodLike | Iterable[MethodLike] | None = None,
        against: MethodLike | None = None,
        plugins: Plugin | Iterable[Plugin] = (),
        systems: Iterable[str] = (),
        **settings: Any,
    ) -> "Design":
        """The design that `run_study`'s arguments describe, for a corpus with these systems."""
        if taken := [name for name in VARIED if name in settings]:
            raise InputError(f"a study varies {taken[0]} itself; narrow it with sizes and runs")
        given = None if methods is None else _as_list(methods)
        named: list[Any] = [*(given or ()), against]
        loaded = Plugins.of([Plugins.of(plugins), *map(method_of, filter(_is_users, named))])
        chosen, rival = roster.chosen_methods(given, against, roster.choosable(loaded, systems))
        checked = loaded.settings(Settings(), **settings)
        metrics = dict.fromkeys([checked.metric, *loaded.own_metrics])
        own_metrics = tuple(metric for metric in metrics if not metric.is_rouge)
        Plugins.of(filter(_is_users, own_metrics))  # refuses two metrics of one name

        usual_sizes = QUICK_SIZES if quick else PAPER_SIZES
        all_sizes = usual_sizes if sizes is None else _check_sizes(sizes)
        diversities: tuple[str, ...] = ("fixed", "drawn", "sweep") if sizes is None else ("fixed",)
        constants = CONSTANTS if sizes is None and methods is None else ()
        varies = any(method.needs_ensemble or method.varies_by_run for method in chosen.values())
        usual_runs = PAPER_RUNS if varies and not quick else 1
        count = usual_runs if runs is None else check_count("runs", runs, 1)
        if not any(method.needs_ensemble for method in chosen.values()):
            all_sizes = diversities = ()
        return cls(chosen, rival, own_metrics, all_sizes, count, diversities, constants, checked)

    def __repr__(self) -> str:
        return (
            f"<Design of {', '.join(self.methods)}; {self.signature(self.settings, self.against)}>"
        )

    @property
    def has_ensemble(self) -> bool:
        return bool(self.sizes)

    @property
    def uses_numerics(self) -> bool:
        """Whether a summary can depend on the CPU and the numerical libraries."""
        return any(method.uses_numerics for method in self.methods.values())

    @property
    def largest(self) -> int:
        """The largest ensemble's size; 0 if there is none."""
        return max(self.sizes, default=0)

    @lazy
    def combiners(self) -> tuple[str, ...]:
        return tuple(name for name, method in self.methods.items() if method.kind == "combiner")

    @lazy
    def baselines(self) -> tuple[str, ...]:
        """The methods that need no ensemble, outside systems included."""
        return tuple(name for name, method in self.methods.items() if not method.needs_ensemble)

    @lazy
    def systems(self) -> tuple[str, ...]:
        return tuple(name for name, method in self.methods.items() if method.kind == "system")

    @property
    def leading(self) -> str:
        """The method that the report is about."""
        return self.first_but(self.against)

    @property
    def metrics(self) -> dict[str, Metric]:
        rouge = {name: METRICS[name] for name in ROUGE_METRICS}
        return rouge | {metric.name: metric for metric in self.own_metrics}

    @lazy
    def plugins(self) -> Plugins:
        """The users' functions, so that one of them can ask an analysis for another by name."""
        methods = filter(_is_users, self.methods.values())
        return Plugins(tuple(methods), tuple(filter(_is_users, self.own_metrics)))

    def settings_at(self, size: int = 0, run: int = 0) -> Settings:
        """The settings of one ensemble of the `fixed` experiment; by default, the largest."""
        changes = {"models": size or self.largest} if self.has_ensemble else {}
        return self.settings.changed(run=run, **changes)

    def first_but(self, rival: str) -> str:
        return next((name for name in self.methods if name != rival), rival)

    def name_of(self, method: MethodLike) -> str:
        """The name of one of the study's methods; an InputError for any other."""
        if not _is_users(method):
            name = method.name if isinstance(method, Method) else method
            return check_choice("the method", name, self.methods)
        given = method_of(method)  # type: ignore[arg-type]
        name = check_choice("the method", given.name, self.methods)
        if roster.version_of(given) != roster.version_of(self.methods[name]):
            raise InputError(f"this study ran another version of {name}")
        return name

    def label(self, name: str) -> str:
        """A method's name for people. A supervised one is marked."""
        if name in roster.YARDSTICKS:
            return roster.YARDSTICKS[name]
        return self.methods[name].compared_label

    def require_functions(self, names: Iterable[str], metrics: Iterable[Metric]) -> None:
        """Refuse to compute with a user's function that is not the one that was studied."""
        needed: list[Method | Metric] = [*(self.methods[name] for name in names), *metrics]
        if absent := [each.name for each in needed if roster.is_absent(each)]:
            raise InputError(f"the study's {absent[0]} is not loaded, or was edited since it ran")

    def as_dict(self) -> dict[str, Any]:
        """The design in JSON's types. A user's function is known by its fingerprint."""
        return {name: getattr(self, name) for name in ("against", *SHAPE)} | {
            "methods": list(map(roster.method_as_dict, self.methods.values())),
            "own_metrics": list(map(roster.metric_as_dict, self.own_metrics)),
            "settings": unvaried(self.settings) | {"best_metric": self.settings.metric.name},
        }

    @classmethod
    def from_dict(
        cls, stored: Mapping[str, Any], plugins: Plugin | Iterable[Plugin] = ()
    ) -> "Design":
        """The design that `as_dict` gave. Its tables need no plug-in; running it does."""
        loaded = Plugins.of(plugins)
        methods = {method.name: method for method in _stored_methods(stored, loaded)}
        metrics = [roster.metric_from_dict(each, loaded) for each in stored.get("own_metrics", ())]
        settings = dict(stored["settings"])
        leading = settings["best_metric"]
        settings["best_metric"] = {metric.name: metric for metric in metrics}.get(leading, leading)
        return cls(
            methods,
            check_choice("against", stored.get("against", roster.NMF_TR), methods),
            tuple(metrics),
            _check_sizes(stored["sizes"]) if stored["sizes"] else (),
            check_count("runs", stored["runs"], 1),
            tuple(stored["diversities"]),
            tuple(stored["constants"]),
            Settings().changed(**settings),
        )

    def signature(self, settings: Settings, against: str = roster.NMF_TR) -> str:
        """The design, the main settings and every unusual one, to print under a table."""
        budget = settings.budget
        shown: dict[str, Any] = {"sizes": ",".join(map(str, self.sizes))} if self.sizes else {}
        shown |= {"runs": self.runs, "seed": settings.seed, budget.unit: budget.size}
        shown |= settings.non_default() | {"cut": settings.cut}
        if against != roster.NMF_TR:
            shown["against"] = against
        return "|".join(f"{name}:{value}" for name, value in shown.items())


def unvaried(settings: Settings) -> dict[str, Any]:
    """The settings that a study takes, as keywords."""
    keywords = settings.as_dict() | {"best_metric": settings.best_metric}
    return {name: value for name, value in keywords.items() if name not in VARIED}


def _stored_methods(stored: Mapping[str, Any], plugins: Plugins) -> list[Method]:
    if "methods" in stored:
        systems = [each["name"] for each in stored["methods"] if each["kind"] == "system"]
        taken = {name.casefold() for name in plugins.methods}
        offered = roster.choosable(plugins, [s for s in systems if s.casefold() not in taken])
        return [roster.method_from_dict(each, offered) for each in stored["methods"]]
    offered = roster.choosable(Plugins())
    kinds = dict.fromkeys(stored["combiners"], "combiner") | {roster.BEST_BASE: "oracle"}
    kinds |= dict.fromkeys(stored["baselines"], "baseline")
    return [roster.method_from_name(name, kind, offered) for name, kind in kinds.items()]


def _is_users(given: Any) -> bool:
    """Whether it is a user's function, as against a name or one of ours."""
    if isinstance(given, Method | Metric):
        return bool(given.fingerprint)
    return callable(given) and bool(method_of(given).fingerprint)


def _as_list(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _check_sizes(sizes: int | Iterable[int]) -> tuple[int, ...]:
    checked = sorted({check_count("a size", size, 1) for size in _as_list(sizes)})
    if not checked:
        raise InputError("a study needs at least one size")
    if checked[-1] > MAX_MODELS:
        raise InputError(f"an ensemble may have at most {MAX_MODELS:,} models, not {checked[-1]:,}")
    return tuple(checked)
