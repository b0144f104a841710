"""What file names say: which files are summaries, and of which documents."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from nmfcore.reading.files import shared_depth, stem_of_name

_SUMMARY_WORDS = "summary|summaries|references?|refs?|abstracts?|highlights|gold"
_SUMMARY = re.compile(rf"(?i)(?<![a-z])(?:{_SUMMARY_WORDS})(?![a-z])")
_DOCUMENT = re.compile(
    r"(?i)(?<![a-z])(?:articles?|documents?|docs?|texts?|story|stories)(?![a-z])"
)
_OUTPUT = re.compile(r"(?i)(?<![a-z])(?:decoded|output|prediction|candidate)(?![a-z])")
_COPY = re.compile(r" (?:\d{1,2}|[a-z])$")  # The second summary of "flood" is "flood_2".


def natural_order(name: str) -> list[tuple[str, int]]:
    """A sort key that puts "doc2" before "doc10"."""
    return [(text, int(digits or -1)) for text, digits in re.findall(r"(\D*)(\d{0,18})", name)]


def in_summary_folders(names: Sequence[str]) -> list[bool]:
    """For each file, whether a folder named for summaries sets it apart from the other files."""
    folders = [name.split("/")[:-1] for name in names]
    shared = shared_depth(folders)
    inside = [_holds_summaries(parts[shared:]) for parts in folders]
    return [False] * len(names) if all(inside) else inside


def _holds_summaries(folders: Sequence[str]) -> bool:
    """The innermost folder that says anything decides: "News Summary/Articles" holds articles."""
    telling = [name for name in folders if _SUMMARY.search(name) or _DOCUMENT.search(name)]
    return bool(telling and _SUMMARY.search(telling[-1]))


def is_summary_name(name: str) -> bool:
    return bool(_SUMMARY.search(name.rpartition("/")[2]))


def is_bare_summary_name(name: str) -> bool:
    """Whether a file is called just "summary" or "ref2", and so names no document."""
    return is_summary_name(name) and not _COPY.sub("", " " + _subject(stem_of_name(name))).strip()


def ids_for(names: Sequence[str]) -> list[str]:
    """Each file's stem, with its folder in front where that tells equal stems apart."""
    places = {(stem_of_name(name), _folder(name)) for name in names}
    counts = Counter(stem for stem, _ in places)
    return [
        _qualified(name) if counts[stem_of_name(name)] > 1 else stem_of_name(name) for name in names
    ]


class NameIndex:
    """Finds the one document that a DOCREF or a summary's file name stands for."""

    def __init__(self, ids: Iterable[str]) -> None:
        self._by_id: dict[str, list[str]] = defaultdict(list)
        for id in ids:
            self._by_id[id.casefold()].append(id)

    def by_id(self, id: str) -> str | None:
        ids = self._by_id.get(id.casefold(), [])
        return id if id in ids else _only(ids)

    def by_file_name(self, name: str, several: bool) -> str | None:
        """Where a document may have several files, they may be numbered or share its folder."""
        spellings = (_qualified(name), stem_of_name(name), name.rpartition("/")[2])
        subjects = [_subject(spelling) for spelling in spellings[:2]]
        if several:
            subjects += [_COPY.sub("", subject) for subject in subjects]
        candidates = (
            *map(self.by_id, spellings),
            *(_only(self._by_subject.get(subject, [])) for subject in subjects),
            self.by_id(_folder(name)) if several else None,
        )
        return next(filter(None, candidates), None)

    @cached_property
    def _by_subject(self) -> dict[str, list[str]]:
        by_subject = defaultdict(list)
        for ids in self._by_id.values():
            for id in ids:
                by_subject[_subject(id)].append(id)
        return by_subject


def _only(ids: list[str]) -> str | None:
    return ids[0] if len(ids) == 1 else None


def _folder(name: str) -> str:
    return name.rpartition("/")[0].rpartition("/")[2]


def _qualified(name: str) -> str:
    return f"{_folder(name)}/{stem_of_name(name)}".lstrip("/")


def _subject(stem: str) -> str:
    """A name less the words for its role: "article_7" and "Summary 7" are both about "7"."""
    for role in (_SUMMARY, _DOCUMENT, _OUTPUT):
        stem = role.sub(" ", stem)
    return " ".join(re.findall(r"[^\W_]+", stem.casefold()))
