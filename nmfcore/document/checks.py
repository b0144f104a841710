"""Checks of the fields that a caller gives a document. Each returns the value to keep."""

import math
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any

from nmfcore.support.validation import InputError
from nmfcore.text.size import check_sentences


def tuple_of(kind: type, values: Any, name: str) -> tuple[Any, ...]:
    if type(values) is not tuple:
        if isinstance(values, str | bytes | Mapping | set) or not isinstance(values, Iterable):
            raise InputError(f"The {name} must be a list, not {type(values).__name__}.")
        values = tuple(values)
    for found in set(map(type, values)):
        if found is bool or not issubclass(found, kind):
            wanted = "int" if kind is Integral else kind.__name__
            raise InputError(f"Each of the {name} must be {wanted}, not {found.__name__}.")
    return values


def checked_sentences(given: Any) -> tuple[str, ...]:
    sentences = tuple_of(str, given, "sentences")
    stripped = list(map(str.strip, sentences))
    if not any(stripped):
        raise InputError("The document is empty: it holds no words.")
    if not all(stripped):
        raise InputError(f"Sentence {stripped.index('') + 1:,} of the document is blank.")
    check_sentences(sentences, "document")
    return sentences


def checked_references(given: Any) -> tuple[str, ...]:
    """Those that are not blank and differ in more than letter case and white space."""
    references = tuple_of(str, given, "references")
    for reference in references:
        check_sentences(reference.splitlines(), "reference")
    if len(references) < 2:
        return tuple(filter(str.strip, references))
    by_content: dict[str, str] = {}
    for reference in filter(str.strip, references):
        by_content.setdefault("".join(reference.casefold().split()), reference)
    return tuple(by_content.values())


def checked_attributes(given: Any) -> dict[str, str | float]:
    """A copy in JSON's types. None and NaN mean that the document has no such attribute."""
    if not isinstance(given, Mapping):
        raise InputError(f"The attributes must be a dict, not {type(given).__name__}.")
    attributes: dict[str, str | float] = {}
    for name, value in given.items():
        if not (isinstance(name, str) and isinstance(value, str | Real | None)):
            raise InputError(
                f"The attribute {name!r} must be named by text, with text or a number."
            )
        if isinstance(value, str | bool):
            attributes[name] = str(value)
        elif isinstance(value, Integral):
            attributes[name] = int(value)
        elif value is not None and math.isfinite(value):
            attributes[name] = float(value)
    return attributes


def check_indices(indices: Iterable[int], count: int) -> None:
    for index in indices:
        if not 0 <= index < count:
            raise InputError(
                f"Sentence index {index} is out of range: they run from 0 to {count - 1}."
            )
