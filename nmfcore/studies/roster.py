"""The methods and metrics of a study: choosing them, and storing what is known of them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NoReturn

from nmfcore.methods import METHODS, Method, MethodLike, Ranking, method_of
from nmfcore.metrics import Metric
from nmfcore.plugins import Plugins
from nmfcore.support.functions import fingerprint
from nmfcore.support.validation import InputError, check_choice

if TYPE_CHECKING:
    from nmfcore.analysis import Analysis

NMF_TR = "nmf-tr"
LEAD = "lead"
BEST_BASE = "best-base"
PUBLISHED_RANKING = "ranking-published"
_VARIANTS = {PUBLISHED_RANKING: ("ranking", {"ranking_k": "topics"})}

# Rows that hold scores but no summary.
BASE_MAX = "base-max"
BASE_MEAN = "base-mean"
FAIR_RANDOM_MAX = "distinct-random-max"
RANDOM_MAX = "random-max"  # one draw for each model: more of them differ, so it is not fair
YARDSTICKS = {
    BASE_MEAN: "Mean base",
    BASE_MAX: "Best base",
    FAIR_RANDOM_MAX: "Best random",
    RANDOM_MAX: "Best random (unfair)",
}

_METHOD_TRAITS = ("name", "label", "kind", "colour", "trained_on", "varies_by_run")
_METRIC_TRAITS = ("name", "label", "percent", "fingerprint")


def variant(method: str) -> tuple[str, dict[str, Any]]:
    """A study's method as one that an analysis has, with the settings that it needs."""
    name, changes = _VARIANTS.get(method, (method, {}))
    return name, dict(changes)


def _published_ranking(analysis: "Analysis") -> Ranking:
    name, changes = variant(PUBLISHED_RANKING)
    return analysis.changed(**changes).ranking(name)


def choosable(plugins: Plugins, systems: Iterable[str] = ()) -> dict[str, Method]:
    """Every method that a study can run, by name: the combiners, then the rest."""
    methods = plugins.methods_with(systems)
    if taken := [name for name in methods if name.casefold() in (*YARDSTICKS, *_VARIANTS)]:
        raise InputError(f"a study has rows named {taken[0]!r} itself; give yours another name")
    published = replace(
        METHODS[variant(PUBLISHED_RANKING)[0]],
        name=PUBLISHED_RANKING,
        label="Ranking, k = r",
        function=_published_ranking,
    )
    ours = {name: method for name, method in METHODS.items() if method.kind == "combiner"}
    combiners = {name: method for name, method in methods.items() if method.kind == "combiner"}
    return ours | {PUBLISHED_RANKING: published} | combiners | methods


def chosen_methods(
    given: Iterable[MethodLike] | None, against: MethodLike | None, offered: Mapping[str, Method]
) -> tuple[dict[str, Method], str]:
    """The methods to run by name, and the name of the one that the others are tested against."""

    def name_of(method: MethodLike) -> str:
        if isinstance(method, Method) or callable(method):
            return method_of(method).name
        return check_choice("a study's method", method, offered)

    names = list(offered) if given is None else list(dict.fromkeys(map(name_of, given)))
    if not names:
        raise InputError("a study needs at least one method")
    rival = _usual_rival(names, offered) if against is None else name_of(against)
    names.append(rival)
    if any(offered[name].needs_ensemble for name in names):
        names.append(BEST_BASE)
    return {name: offered[name] for name in names}, rival


def _usual_rival(names: list[str], offered: Mapping[str, Method]) -> str:
    """NMF-TR, unless that would bring a fit to a study that has none."""
    if NMF_TR in names or any(offered[name].needs_ensemble for name in names):
        return NMF_TR
    return LEAD if LEAD in names or len(names) == 1 else names[0]


def _absent(*_: Any) -> NoReturn:
    """Stands for a stored function that is not loaded now, or that was edited since."""
    raise InputError("this study's own method or metric is not loaded")


def is_absent(each: Method | Metric) -> bool:
    return each.function is _absent


def version_of(method: Method) -> str:
    """Changes with a user's function, and with the traits that turn its values into an order."""
    if is_absent(method) or not method.fingerprint:
        return method.fingerprint
    direction = "lower" if method.lower_is_better else "higher"
    return f"{method.kind}-{method.fingerprint}-{direction}{fingerprint(method.ties)}"


def method_as_dict(method: Method) -> dict[str, Any]:
    traits = {name: getattr(method, name) for name in _METHOD_TRAITS}
    return traits | {"fingerprint": version_of(method)}


def method_from_dict(stored: Mapping[str, Any], offered: Mapping[str, Method]) -> Method:
    loaded = offered.get(stored["name"])
    if loaded and version_of(loaded) == stored["fingerprint"]:
        return loaded
    traits = {name: stored[name] for name in (*_METHOD_TRAITS, "fingerprint")}
    return Method(function=_absent, **traits)


def method_from_name(name: str, kind: Any, offered: Mapping[str, Method]) -> Method:
    """Format 1 stored only names, all of them ours."""
    return offered.get(name) or Method(name, name, kind, _absent, "#8A939B")


def metric_as_dict(metric: Metric) -> dict[str, Any]:
    return {name: getattr(metric, name) for name in _METRIC_TRAITS}


def metric_from_dict(stored: Mapping[str, Any], plugins: Plugins) -> Metric:
    loaded = plugins.metrics.get(stored["name"])
    if loaded and loaded.fingerprint == stored["fingerprint"]:
        return loaded
    return Metric(function=_absent, **{name: stored[name] for name in _METRIC_TRAITS})
