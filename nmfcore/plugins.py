"""Users' methods and metrics, collected from files or given as functions."""

import os
import runpy
import sys
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Union

from nmfcore.methods import METHODS, Method, method_of, systems
from nmfcore.metrics import METRICS, Metric, MetricFunction, metric_of
from nmfcore.settings import Settings
from nmfcore.support.functions import described, is_ours, traits_of
from nmfcore.support.validation import InputError, check_choice

Plugin = Union[str, os.PathLike, Callable[..., Any], Method, Metric, "Plugins"]


@dataclass(frozen=True)
class Plugins:
    """The methods and metrics that join the built-in ones in one analysis, app or study."""

    own_methods: tuple[Method, ...] = ()
    own_metrics: tuple[Metric, ...] = ()

    def __post_init__(self) -> None:
        _check_names("method", [*METHODS, *(method.name for method in self.own_methods)])
        _check_names("metric", [*METRICS, *(metric.name for metric in self.own_metrics)])

    @classmethod
    def of(cls, given: Plugin | Iterable[Plugin]) -> "Plugins":
        """Collect files and functions. An unmarked function counts as a combiner."""
        found = dict.fromkeys(_collect(given))
        return cls(
            tuple(each for each in found if isinstance(each, Method)),
            tuple(each for each in found if isinstance(each, Metric)),
        )

    @property
    def methods(self) -> dict[str, Method]:
        """The built-in methods and these, by name."""
        return METHODS | {method.name: method for method in self.own_methods}

    def methods_with(self, system_names: Iterable[str]) -> dict[str, Method]:
        """`methods` and some outside systems; an InputError if a system has a method's name."""
        outside = {name: systems.method_for(name) for name in system_names}
        if outside:
            _check_names("method or system", [*self.methods, *outside])
        return self.methods | outside

    @property
    def metrics(self) -> dict[str, Metric]:
        """The built-in metrics and these, by name."""
        return METRICS | {metric.name: metric for metric in self.own_metrics}

    def metric(self, given: str | Metric | MetricFunction) -> Metric:
        """The metric that a name or a function stands for."""
        if isinstance(given, Metric) or callable(given):
            return metric_of(given)
        return self.metrics[check_choice("best_metric", given, self.metrics)]

    def settings(self, start: Settings, /, **changes: Any) -> Settings:
        """`start.changed`, where `best_metric` may also name one of these metrics."""
        if "best_metric" in changes:
            changes["best_metric"] = self.metric(changes["best_metric"])
        return start.changed(**changes)


def _check_names(what: str, names: list[str]) -> None:
    taken = set()
    for name in names:
        if name.casefold() in taken:
            raise InputError(f"there already is a {what} named {name!r}; give yours another name")
        taken.add(name.casefold())


def _collect(given: Any) -> list[Method | Metric]:
    if isinstance(given, Method | Metric):
        return [given]
    if isinstance(given, Plugins):
        return [*given.own_methods, *given.own_metrics]
    if isinstance(given, str | os.PathLike):
        return _collect(_marked_in(Path(given)))
    if callable(given):
        is_metric = traits_of(given).get("kind") == "metric"
        return [metric_of(given) if is_metric else method_of(given)]
    if isinstance(given, Iterable):
        return [each for part in given for each in _collect(part)]
    raise InputError(f"a plug-in is a Python file or a function, not {given!r}")


def _marked_in(file: Path) -> list[Callable[..., Any]]:
    """Run a file as a script is run, so that it can import the files beside it."""
    if not file.is_file():
        raise InputError(f"{file}: there is no such plug-in file")
    if (folder := str(file.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        names = runpy.run_path(str(file), run_name="plugin_file")
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(file)]
        raise InputError(f"{file}{''.join(lines[-1:])}: {described(error)}") from error
    found = [each for each in names.values() if callable(each) and traits_of(each)]
    if not (own := [function for function in found if not is_ours(function)]):
        raise InputError(
            f"{file} marks no function: "
            "put @nmfcore.combiner, @nmfcore.baseline or @nmfcore.metric above one"
        )
    return own
