"""The one error that nmfcore raises for bad input, and the checks that several modules share."""

import math
from collections.abc import Collection
from numbers import Integral, Real


class InputError(ValueError):
    """Bad input or settings.

    Parameters
    ----------
    message : str
        One line that names the cause.
    """


def check_count(name: str, value: object, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}")
    return int(value)


def check_sentence_index(index: object, sentences: int) -> None:
    if not isinstance(index, Integral) or not 0 <= int(index) < sentences:
        raise InputError(f"sentence indices run from 0 to {sentences - 1}")


def is_number(value: object) -> bool:
    """Whether it is a finite number. True and False are not."""
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)


def check_choice(name: str, value: object, choices: Collection[str]) -> str:
    """The choice that `value` names, in any letter case."""
    for choice in choices:
        if isinstance(value, str) and value.casefold() == choice.casefold():
            return choice
    raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
