"""Check what a caller gave `load`, and turn it into files, tables and options."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from nmfcore.reading.columns import Roles
from nmfcore.reading.files import File, on_disk
from nmfcore.reading.formats import Options
from nmfcore.reading.found import Table, limited
from nmfcore.reading.records import memory_rows
from nmfcore.support.validation import InputError
from nmfcore.text import find_language
from nmfcore.text.layout import one_line

Source = File | Table


def options_of(language: Any, lines: Any, text: Any, references: Any, id: Any) -> Options:
    if not isinstance(lines, bool):
        raise InputError(f"lines must be True or False, not {lines!r}.")
    if references is not None:
        is_one = isinstance(references, str) or not isinstance(references, Iterable)
        references = (references,) if is_one else tuple(references)
    for name in (text, id, *(references or ())):
        if not isinstance(name, str | None):
            raise InputError(f"A column is chosen by its name, which is text, not {name!r}.")
    code = find_language(language).code if language else None
    return Options(code, Roles(text, references, id), lines)


def sources_of(arguments: Iterable[Any]) -> list[Source]:
    """The files at the arguments that are paths or lists of paths, then the tables."""
    paths = []
    tables = []
    for argument in arguments:
        if isinstance(argument, Iterator | set):
            argument = list(argument)
        if _is_path(argument):
            paths.append(argument)
        elif isinstance(argument, list | tuple) and all(map(_is_path, argument)):
            paths += argument
        elif isinstance(argument, Mapping):
            raise InputError(
                f"A {type(argument).__name__} is not a table: give a list with a dict for each "
                "document, a DataFrame, or one split of a dataset."
            )
        elif argument is not None:
            tables.append(_table("table", argument))
    return [*on_disk(paths), *tables]


def named_systems(systems: Any) -> dict[str, Any]:
    if systems is None:
        return {}
    if not isinstance(systems, Mapping):
        raise InputError('systems must be a dict by name, such as {"bart": "bart.txt"}.')
    for name in systems:
        if not (isinstance(name, str) and one_line(name)):
            raise InputError(f"A system's name must be some text, not {name!r}.")
    if len({one_line(name).casefold() for name in systems}) < len(systems):
        raise InputError("Two systems have the same name.")
    return {one_line(name): given for name, given in systems.items()}


def output_sources(name: str, given: Any) -> Sequence[Source]:
    """Unlike a list of documents, a list of strings here holds the summaries themselves."""
    if isinstance(given, Mapping):
        given = [{"id": id, "output": summary} for id, summary in given.items()]
    return on_disk([given]) if _is_path(given) else [_table(name, given)]


def _table(name: str, given: Any) -> Table:
    if isinstance(given, bytes) or not (isinstance(given, Iterable) or hasattr(given, "to_pylist")):
        raise InputError(f"Expected a path or a table, not {type(given).__name__}.")
    rows = limited(memory_rows(given))
    if not rows:
        raise InputError("The table has no rows.")
    return Table(name, rows)


def _is_path(argument: Any) -> bool:
    return isinstance(argument, str | os.PathLike)
