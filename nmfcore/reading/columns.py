"""Which columns of a table hold the text, the references, the id and the title."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from nmfcore.support.validation import InputError
from nmfcore.text.layout import one_line

# Usual names, as key() spells them. The second row counts only where the first is absent.
_TEXT = (
    ("text", "article", "document"),
    ("texts", "articles", "documents", "body", "content", "story", "fulltext", "articletext",
     "documenttext", "bodytext", "sentences"),
)  # fmt: skip
_REFERENCE = re.compile(
    r"(?:gold|human|reference)?(?:references?|summary|summaries|highlights?|abstracts?)"
    r"(?:text)?(?:\d*|[a-e])"
)
_ID = ("id", "docid", "documentid", "articleid", "docno")
_TITLE = ("title", "headline")


class AmbiguousColumns(InputError):
    """A table's columns have to be chosen by the user, from among .columns."""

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


def key(name: str) -> str:
    """A column's name without letter case, spaces or punctuation."""
    return "".join(filter(str.isalnum, name.lower())) or name


def is_text_name(name: str, chosen: Roles) -> bool:
    usual = key(name) in _TEXT[0] or key(name) in _TEXT[1]
    return usual or (chosen.text is not None and key(name) == key(chosen.text))


def is_usual_name(name: str, chosen: Roles) -> bool:
    usual = key(name) in _ID + _TITLE or _REFERENCE.fullmatch(key(name))
    return bool(usual) or is_text_name(name, chosen)


@lru_cache(maxsize=64)
def find_roles(names: tuple[str, ...], chosen: Roles) -> Roles:
    """The roles that these columns fill. The text is None if no column, or several, could."""
    texts = _text_columns(names, chosen)
    text = texts[0] if len(texts) == 1 else None
    if chosen.references is None:
        references = [name for name in names if _REFERENCE.fullmatch(key(name)) and name != text]
    else:
        references = [name for wanted in chosen.references for name in _called(names, wanted)]
    ids = _called(names, chosen.id) if chosen.id else _first_of(names, _ID)
    titles = _first_of(names, _TITLE)
    return Roles(text, tuple(references), next(iter(ids), None), next(iter(titles), None))


def require_roles(names: tuple[str, ...], chosen: Roles) -> Roles:
    """As find_roles, but ask the user where the text is unclear or a chosen column is missing."""
    roles = find_roles(names, chosen)
    wanted = (chosen.text, *(chosen.references or ()), chosen.id)
    missing = [name for name in wanted if name and not _called(names, name)]
    if roles.text is not None and not missing:
        return roles
    problem = f"There is no column {missing[0]!r}" if missing else "The text column is unclear"
    listing = ", ".join(one_line(name)[:40] for name in names[:20]) + (
        ", …" if len(names) > 20 else ""
    )
    raise AmbiguousColumns(
        f"{problem}; the columns are {listing}. Choose with --text-column and --reference-column.",
        names,
    )


def _text_columns(names: Sequence[str], chosen: Roles) -> list[str]:
    if chosen.text:
        return _called(names, chosen.text)
    taken = {key(name) for name in (*(chosen.references or ()), chosen.id) if name}
    for usual in _TEXT:
        if found := [name for name in names if _base(name) in usual and key(name) not in taken]:
            return found
    return []


def _base(name: str) -> str:
    """The key of a name, less the "(2)" that tells a repeated header apart."""
    return key(re.sub(r" \(\d+\)$", "", name))


def _called(names: Sequence[str], wanted: str) -> list[str]:
    return [wanted] if wanted in names else [name for name in names if key(name) == key(wanted)]


def _first_of(names: Sequence[str], usual: Sequence[str]) -> list[str]:
    return [name for wanted in usual for name in names if key(name) == wanted]
