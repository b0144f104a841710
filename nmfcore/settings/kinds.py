"""How a setting is declared: the kind of value that it takes, and the stage that it affects."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import IntFlag
from numbers import Real
from typing import Any

from nmfcore.metrics import METRICS, Metric, metric_of
from nmfcore.support.validation import InputError, check_choice, check_count, is_number


class Stage(IntFlag):
    """A step of an analysis. It includes the stages that it builds on, and so their settings."""

    TEXT = 0
    MATRIX = 1
    MODEL = MATRIX | 2  # any one fit, such as the baseline's
    FITS = MODEL | 4  # the endless series of base models, of which an ensemble is a prefix
    SCORES = FITS | 8
    BUDGET = 16
    SUMMARIES = SCORES | BUDGET
    ROUGE = BUDGET | 32  # from here on, results also depend on the references
    RESULTS = SUMMARIES | ROUGE | 64


class Kind:
    """Checks a value from Python, and reads one that was typed in an option or an address."""

    def check(self, name: str, value: Any) -> Any:
        raise NotImplementedError

    def read(self, text: str) -> Any:
        """The typed value; text that is not one is left for `check` to refuse."""
        return text


@dataclass(frozen=True)
class Count(Kind):
    least: int
    most: int | None = None

    def check(self, name: str, value: Any) -> int:
        count = check_count(name, value, self.least)
        if self.most is not None and count > self.most:
            raise InputError(f"there may be at most {self.most:,} {name}, not {count:,}")
        return count

    def read(self, text: str) -> Any:
        with suppress(ValueError):
            return int(text)
        return text


class Amount(Kind):
    def check(self, name: str, value: Any) -> float:
        if not is_number(value) or value < 0:
            raise InputError(f"{name} must be a number of at least 0, not {value!r}")
        return float(value)

    def read(self, text: str) -> Any:
        return _as_number(text)


class Switch(Kind):
    def check(self, name: str, value: Any) -> bool:
        if isinstance(value, str) or str(value) not in ("True", "False", "0", "1"):
            raise InputError(f"{name} must be True or False, not {value!r}")
        return bool(value)

    def read(self, text: str) -> Any:
        word = text.strip().casefold()
        if word in ("true", "yes", "on", "1"):
            return True
        return False if word in ("false", "no", "off", "0") else text


@dataclass(frozen=True)
class Choice(Kind):
    choices: Mapping[str, str]  # each with its meaning

    def check(self, name: str, value: Any) -> Any:
        return check_choice(name, value, self.choices)


class Choices(Choice):
    """Any number of the choices."""

    def check(self, name: str, value: Any) -> tuple[str, ...]:
        several = isinstance(value, Iterable) and not isinstance(value, str)
        given = value if several else [value] if value else []
        return tuple(sorted({check_choice(name, each, self.choices) for each in given}))

    def read(self, text: str) -> Any:
        return text.replace(",", " ").split()


class ChoiceOrNumber(Choice):
    def check(self, name: str, value: Any) -> str | float:
        if not isinstance(value, Real):
            return check_choice(f"{name}, unless it is a positive number,", value, self.choices)
        if not is_number(value) or float(value) <= 0:
            raise InputError(f"a constant {name} must be a positive number, not {value!r}")
        return float(value)

    def read(self, text: str) -> Any:
        return _as_number(text)


class ChoiceOrMetric(Choice):
    """A built-in metric is kept as its name, and a user's function as a `Metric`."""

    def check(self, name: str, value: Any) -> str | Metric:
        if not callable(value) and not isinstance(value, Metric):
            return super().check(name, value)
        metric = metric_of(value)
        return metric.name if metric in METRICS.values() else metric


def _as_number(text: str) -> str | float:
    with suppress(ValueError):
        return float(text)
    return text


@dataclass(frozen=True)
class Setting:
    """All that is known of a setting. Options, widgets and cache keys are made from this."""

    name: str
    default: Any
    kind: Kind
    stage: Stage  # the first one that it changes
    label: str
    help: str
    unset: str = ""  # what None means; empty if None is refused
    option: str = ""  # on the command line, where it is not the name
    main: bool = False  # whether the app's sidebar always shows it
    signed: bool = False  # whether the signature always holds it

    def check(self, value: Any) -> Any:
        """The value in its one stored form, or an InputError."""
        if value is None and self.unset:
            return None
        return self.kind.check(self.name, value)
