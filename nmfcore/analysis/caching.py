"""The one way that an analysis keeps results: under the settings of the stage they belong to."""

import hashlib
import json
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from nmfcore.document import Document
from nmfcore.methods import method_of
from nmfcore.plugins import Plugins
from nmfcore.settings import Settings, Stage
from nmfcore.support.cache import Cache, lazy, read_only
from nmfcore.support.progress import Progress

P = ParamSpec("P")
T = TypeVar("T")
S = TypeVar("S", bound="Staged")

_MISSING = object()


@dataclass(frozen=True, eq=False, repr=False)
class Staged:
    """A document and settings, with the results computed for them so far.

    A result stays here while this object lives. It also goes to `cache`, which may be bounded
    and shared with other analyses.
    """

    document: Document
    settings: Settings = field(default_factory=Settings)
    cache: Cache = field(default_factory=Cache)
    progress: Progress | None = None
    threads: int | None = None
    plugins: Plugins = field(default_factory=Plugins)
    limit: int | None = None  # uses only so many of the base models, while the rest are fitted
    _results: dict[Stage, dict[Hashable, Any]] = field(default_factory=dict, init=False)

    @lazy
    def text_digest(self) -> str:
        """Stands for the sentences and their language, whatever the references are."""
        content = json.dumps([self.document.sentences, (), self.document.language])
        return hashlib.sha256(content.encode()).hexdigest()

    def key(self, stage: Stage) -> Hashable:
        """Equal for two analyses exactly when the stage's results are the same."""
        key: tuple[Any, ...] = (self.text_digest, self.settings.key(stage))
        if Stage.SCORES in stage:
            key += (self.limit,)
        if Stage.ROUGE in stage:
            key += (self.document.digest,)
        if stage is Stage.RESULTS:
            key += (self.document.id, self.document.title, self.document.outputs, self.plugins)
        return key

    def replaced(self, **fields: Any) -> Self:
        """A copy with another `document`, `settings`, `progress` or other field."""
        other = replace(self, **fields)
        if other.document is self.document:
            vars(other)["text_digest"] = self.text_digest
        for stage, results in list(self._results.items()):
            # The last stage has no end of results, so only the bounded cache passes those on.
            if stage is not Stage.RESULTS and other.key(stage) == self.key(stage):
                other._results[stage] = results
        return other

    def _store_again(self, stage: Stage) -> None:
        """Let the cache count the bytes of a stage's results again, after one has grown."""
        for name, value in list(self._results[stage].items()):
            self.cache.put((name, self.key(stage)), value)


def cached(
    stage: Stage, *, shared: bool = True
) -> Callable[[Callable[Concatenate[S, P], T]], Callable[Concatenate[S, P], T]]:
    """Keep the results of a function of an analysis, and make their arrays read-only.

    `shared=False` is for one that is cheap but refers to much that the cache holds already.
    """

    def decorate(function: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
        label = f"{function.__module__}.{function.__qualname__}"

        @wraps(function)
        def wrapper(analysis: S, /, *args: P.args, **kwargs: P.kwargs) -> T:
            name = (label, _as_key(args), _as_key(sorted(kwargs.items())))
            results = analysis._results.setdefault(stage, {})
            if name not in results:
                key = (name, analysis.key(stage))
                value = analysis.cache.get(key, _MISSING)
                if value is _MISSING:
                    value = read_only(function(analysis, *args, **kwargs))
                    if shared:
                        analysis.cache.put(key, value)
                results[name] = value
            found = results[name]
            return found.copy() if hasattr(found, "iloc") else found  # a frame can't be locked

        return wrapper

    return decorate


def remembered(function: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
    """`cached`, for a result that may depend on the whole document and on every setting."""
    return cached(Stage.RESULTS)(function)


def _as_key(argument: Any) -> Any:
    if isinstance(argument, tuple | list):
        return tuple(map(_as_key, argument))
    # A function stands for its code and the values that it uses, so an edit is seen.
    return method_of(argument) if callable(argument) else argument
