"""Which columns of a table hold the text, the references, the id and the title."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from nmfcore.reading.datasets import TABLES, Columns
from nmfcore.reading.notes import listing
from nmfcore.support.validation import InputError
from nmfcore.text.layout import one_line

# Usual names, as key() spells them. The second row counts only where the first is absent.
_TEXT = (
    ("text", "article", "document"),
    ("texts", "articles", "documents", "body", "content", "story", "fulltext", "articletext",
     "documenttext", "bodytext", "sentences"),
)  # fmt: skip
_SUMMARY = r"summary|summaries|abstracts?|tldr"
# These say that people wrote it. A plain "summary" may as well be a system's.
_GOLD = re.compile(
    rf"(?:(?:gold|human|reference|ref|target)(?:{_SUMMARY}|references?|highlights?)"
    r"|references?|highlights?|groundtruth)(?:text)?"
)
_REFERENCE = re.compile(rf"(?:{_GOLD.pattern}|(?:{_SUMMARY})(?:text)?)(?:\d*|[a-e])")
_ID = ("id", "docid", "documentid", "articleid", "docno", "paperid", "billid")
_TITLE = ("title", "headline")


class AmbiguousColumns(InputError):
    """A table's columns have to be chosen by the user.

    Attributes
    ----------
    columns : tuple of str
        The names to choose from.
    """

    def __init__(self, message: str, columns: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.columns = tuple(columns)


@dataclass(frozen=True)
class Roles:
    """Column names by role: those that the user chose, or those found in a table."""

    text: str | None = None
    references: tuple[str, ...] | None = None
    id: str | None = None
    title: str | None = None
    layout: Columns | None = None
    passed_over: tuple[str, ...] = ()  # Columns of summaries that are not read as references.


@lru_cache(maxsize=1_024)
def key(name: str) -> str:
    """A column's name without letter case, spaces or punctuation."""
    return "".join(filter(str.isalnum, name.lower())) or name


def is_text_name(name: str, chosen: Roles) -> bool:
    usual = key(name) in _TEXT[0] or key(name) in _TEXT[1]
    return usual or (chosen.text is not None and key(name) == key(chosen.text))


def is_usual_name(name: str, chosen: Roles) -> bool:
    usual = key(name) in _ID + _TITLE or _REFERENCE.fullmatch(key(name))
    return bool(usual) or is_text_name(name, chosen)


def find_roles(names: Sequence[str], filled: Sequence[str], chosen: Roles) -> Roles:
    """The roles that the columns fill. The user is asked where that is unclear."""
    for wanted in filter(None, (chosen.text, *(chosen.references or ()), chosen.id)):
        if not called(names, wanted):
            raise _ask(f"There is no column {wanted!r}", names)
    layout = _layout(names, chosen)
    texts = called(names, layout.text) if layout else _text_columns(names, chosen)
    if len(texts) != 1:
        raise _ask("The text column is unclear", names)
    others = [name for name in filled if name != texts[0]]
    passed_over: list[str] = []
    if chosen.references is not None:
        references = [name for wanted in chosen.references for name in called(names, wanted)]
    elif layout:
        references = _siblings(others, layout.reference)
    else:
        references, passed_over = reference_columns(others, names)
    free = [name for name in names if name not in (*texts, *references)]
    id = id_column(free, chosen.id or (layout.id if layout else None))
    return Roles(texts[0], tuple(references), id, first_of(free, _TITLE), layout, (*passed_over,))


def reference_columns(filled: Sequence[str], names: Sequence[str]) -> tuple[list[str], list[str]]:
    """The columns of references, and those passed over. Only numbered siblings go together."""
    summaries = [name for name in filled if _REFERENCE.fullmatch(key(name))]
    families = defaultdict(list)
    for name in summaries:
        families[_unnumbered(name)].append(name)
    candidates = [family for family in families if _GOLD.match(family)] or list(families)
    if len(candidates) > 1:
        rivals = listing(families[family][0] for family in candidates)
        raise _ask(f"Each of {rivals} could hold the references", names)
    references = families[candidates[0]] if candidates else []
    return references, [name for name in summaries if name not in references]


def id_column(names: Sequence[str], chosen: str | None) -> str | None:
    return first_of(names, [chosen, *_ID] if chosen else _ID)


def called(names: Sequence[str], wanted: str) -> list[str]:
    return [wanted] if wanted in names else [name for name in names if key(name) == key(wanted)]


def first_of(names: Sequence[str], wanted: Iterable[str]) -> str | None:
    return next((name for each in wanted for name in called(names, each)), None)


def _layout(names: Sequence[str], chosen: Roles) -> Columns | None:
    """The dataset that has these columns, unless a usual name that it lacks says otherwise."""
    present = set(map(key, names))
    telling = {
        name for name in present if is_text_name(name, Roles()) or _REFERENCE.fullmatch(name)
    }
    for layout in TABLES:
        known = set(map(key, layout.names))
        explained = set(map(_unnumbered, telling)) <= set(map(_unnumbered, known))
        if known <= present and explained and key(chosen.text or layout.text) == key(layout.text):
            return layout
    return None


def _text_columns(names: Sequence[str], chosen: Roles) -> list[str]:
    if chosen.text:
        return called(names, chosen.text)
    taken = {key(name) for name in (*(chosen.references or ()), chosen.id) if name}
    free = [name for name in names if key(name) not in taken]
    for usual in _TEXT:
        # A repeated header is told apart by a "(2)".
        if found := [name for name in free if key(re.sub(r" \(\d+\)$", "", name)) in usual]:
            return found
    return []


def _siblings(names: Sequence[str], wanted: str) -> list[str]:
    return [name for name in names if _unnumbered(name) == _unnumbered(wanted)]


def _unnumbered(name: str) -> str:
    return key(name).rstrip("0123456789")


def _ask(problem: str, names: Sequence[str]) -> AmbiguousColumns:
    columns = listing((one_line(name)[:40] for name in names), 20)
    return AmbiguousColumns(
        f"{problem}; the columns are {columns}. Choose with --text-column and --reference-column.",
        names,
    )
