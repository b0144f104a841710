"""A method is a function of an analysis, with traits that say how to read and show its values."""

import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict, Unpack

import numpy as np

from nmfcore.methods.evidence import Evidence
from nmfcore.methods.selection import Ranking
from nmfcore.support import functions
from nmfcore.support.validation import InputError

MethodFunction = Callable[[Evidence], Any]
Kind = Literal["combiner", "baseline", "oracle", "system"]
# What a page draws behind the values: the base models' scores, their ranks, how often they choose
# each sentence, a search's steps, or nothing.
Working = Literal["scores", "ranks", "counts", "steps", ""]

# For methods that name no colour. The built-in ones have taken the Okabe-Ito palette.
_COLOURS = ("#EE3377", "#33BBEE", "#EE7733", "#009988", "#CC3311", "#AA3377", "#228833", "#997700")


@dataclass(frozen=True, eq=False)
class Parts:
    """What one sentence's value is made of."""

    # The models whose scores add up to it, with their weights, and the score that they use.
    models: Mapping[int | str, float] = field(default_factory=dict)
    score: str = "tr"
    term_weights: np.ndarray | None = None  # or: a weight for each term, with no model
    of_tie_break: bool = False  # the value has no parts, and these are its tie-breaker's


@dataclass(frozen=True, eq=False)
class Ties:
    """How equal values are ordered: by the higher of `values`, then by position."""

    rule: str = "earlier sentence first"
    values: np.ndarray | None = None


def _by_position(_: Evidence) -> Ties:
    return Ties()


def _no_note(_: Evidence) -> str:
    return ""


@dataclass(frozen=True, repr=False)
class Method:
    """A way to choose sentences. Code outside this package reads traits, never a method's name."""

    name: str
    label: str
    kind: Kind
    function: MethodFunction = field(compare=False)
    colour: str
    value: str = "value"  # what it orders the sentences by
    fingerprint: str = ""  # of a user's function
    lower_is_better: bool = False
    working: Working = ""
    ties: Callable[[Evidence], Ties] = _by_position
    parts: Callable[[Evidence, int], Parts] | None = None
    note: Callable[[Evidence], str] = _no_note  # more about its working, in whole sentences
    trained_on: str = ""  # if it is supervised
    varies_by_run: bool = False  # whether another repeat can give another summary
    uses_numerics: bool = True  # whether another CPU's or library's rounding could change it
    stacks: bool = False  # whether it fits Stacking's model, which is slow on a long document

    def __repr__(self) -> str:
        return f"<Method {self.name}>"

    @property
    def compared_label(self) -> str:
        """Its label beside other methods, which must say if it is supervised."""
        return f"{self.label} (supervised)" if self.trained_on else self.label

    @property
    def needs_ensemble(self) -> bool:
        return self.kind in ("combiner", "oracle")

    @property
    def needs_references(self) -> bool:
        return self.kind == "oracle"

    @property
    def orders_by_value(self) -> bool:
        """Whether a sentence is left out only because others have better values."""
        return self.kind != "system" and self.working != "steps"

    def rank(self, analysis: Evidence) -> Ranking:
        with functions.blaming(self.name, self.function):
            result = self.function(analysis)
            if isinstance(result, Ranking):
                return result
            values = self._checked(result, len(analysis.document.sentences))
            tie_break = self.ties(analysis).values
        order = Ranking.by(-values if self.lower_is_better else values, tie_break).order
        return Ranking(values, order)

    def _checked(self, result: Any, sentences: int) -> np.ndarray:
        values = np.array(result)
        if values.dtype.kind not in "biuf" or values.ndim == 0:
            problem = f"returned {type(result).__name__}, not a number for each sentence"
        elif values.shape != (sentences,):
            found = " × ".join(map(str, values.shape))
            problem = f"returned {found} values for {sentences} sentences"
        elif np.isnan(values).any():
            problem = f"returned NaN for sentence {np.isnan(values).argmax() + 1}"
        else:
            return values if values.dtype.kind == "i" else values.astype(float)
        raise functions.fault(self.name, self.function, problem)


MethodLike = str | Method | MethodFunction


class Traits(TypedDict, total=False):
    name: str
    label: str
    colour: str
    value: str
    lower_is_better: bool
    working: Working
    ties: Callable[[Evidence], Ties]
    parts: Callable[[Evidence, int], Parts]
    note: Callable[[Evidence], str]
    trained_on: str
    varies_by_run: bool
    uses_numerics: bool
    stacks: bool


def mark(kind: Kind, function: MethodFunction | None = None, /, **traits: Unpack[Traits]) -> Any:
    if unknown := traits.keys() - Traits.__annotations__.keys():
        known = ", ".join(Traits.__annotations__)
        raise InputError(f"a method has no trait {min(unknown)!r}; there are {known}")
    return functions.marked(function, kind=kind, **traits)


def combiner(function: MethodFunction | None = None, /, **traits: Unpack[Traits]) -> Any:
    """Mark a function as a combiner: a method that reads the ensemble.

    Parameters
    ----------
    function : callable
        Takes an `Analysis`, and returns a value for each sentence. Higher is better, and ties go
        to the earlier sentence.
    name, label : str, optional
        What options call it, and what pages call it. By default, the function's name.
    colour : str, optional
        Its colour in charts, such as "#117733".
    value : str, optional
        What its values are, such as "mean rank".
    lower_is_better : bool, default False
    working : {"scores", "ranks", "counts"}, optional
        What the Combiners page draws behind its values, where they have the same unit.
    trained_on : str, optional
        The data that it was fitted to, if it is supervised.

    Returns
    -------
    callable
        The same function. Nothing is registered: `--plugin` collects what a file marks.
    """
    return mark("combiner", function, **traits)


def baseline(function: MethodFunction | None = None, /, **traits: Unpack[Traits]) -> Any:
    """Mark a function as a baseline: a method that needs no ensemble, so a study fits none for it.

    Parameters
    ----------
    function : callable
        Takes an `Analysis`, and returns a value for each sentence. Higher is better.
    **traits
        As for `nmfcore.combiner`.

    Returns
    -------
    callable
        The same function.
    """
    return mark("baseline", function, **traits)


def colour_for(name: str) -> str:
    """The same colour for the same name, on every page and in every study."""
    return _COLOURS[zlib.crc32(name.encode()) % len(_COLOURS)]


def method_of(given: Method | MethodFunction) -> Method:
    """A function as a method. One with no mark may read the ensemble, so it is a combiner."""
    if isinstance(given, Method):
        return given
    traits: dict[str, Any] = {"kind": "combiner", "name": functions.name_of(given)}
    traits |= functions.traits_of(given)
    name = traits["name"]
    if traits["kind"] == "metric":
        raise InputError(f"{functions.name_of(given)} is marked as a metric, not as a method")
    usual: dict[str, Any] = {
        "label": functions.label_of(name),
        "colour": colour_for(name),
        # Nothing is known of a user's baseline, which may well draw random numbers.
        "varies_by_run": traits["kind"] != "baseline" or not functions.is_ours(given),
    }
    return Method(function=given, fingerprint=functions.fingerprint(given), **usual | traits)
