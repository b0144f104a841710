"""What a load has to tell the user, in a line for each kind of thing."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from nmfcore.document import Document
from nmfcore.reading.found import Skipped
from nmfcore.support.wording import counted
from nmfcore.text import LANGUAGES
from nmfcore.text.detection import detect_language
from nmfcore.text.languages import ENGLISH, OTHER

NO_REFERENCE = "No reference for "
_EXAMPLES = 5
_MOST_CAUSES = 20


def listing(names: Iterable[str], most: int = _EXAMPLES) -> str:
    """Distinct names, the first few in full: "a, b and 7 more"."""
    distinct = list(dict.fromkeys(names))
    rest = len(distinct) - most
    return ", ".join(distinct[:most]) + (f" and {rest:,} more" if rest > 0 else "")


def on_skipped(skipped: Iterable[Skipped]) -> Iterator[str]:
    """A line for each cause, with the rarest first: those are the ones that need attention."""
    by_cause = defaultdict(list)
    for item in skipped:
        by_cause[item.cause].append(item.name)
    causes = sorted(by_cause, key=lambda cause: len(by_cause[cause]))
    for cause in causes[:_MOST_CAUSES]:
        names = by_cause[cause]
        yield f"Skipped {listing(names, 10 if len(names) <= 10 else 3)}: {cause}"
    if rest := [name for cause in causes[_MOST_CAUSES:] for name in by_cause[cause]]:
        yield f"Also skipped, for other causes: {listing(rest)}."


def on_missing_references(documents: Collection[Document], expected: bool) -> Iterator[str]:
    bare = [document.id for document in documents if not document.references]
    if bare and (expected or len(bare) < len(documents)):
        yield f"{NO_REFERENCE}{counted(len(bare), 'document')}: {listing(bare)}."


def on_languages(documents: Iterable[Document], chosen: str | None) -> Iterator[str]:
    """Which documents were found not to be English, or not to be in the chosen language."""
    by_language = defaultdict(list)
    for document in documents:
        code = detect_language(" ".join(document.sentences[:30])) if chosen else document.language
        if code not in (None, chosen or ENGLISH) and chosen != OTHER:
            by_language[code or OTHER].append(document.id)
    for code, ids in by_language.items():
        name = "a language with no stop list here" if code == OTHER else LANGUAGES[code].name
        verdict = (
            f"Read as {LANGUAGES[chosen].name}, as chosen, but plainly in" if chosen else "Read as"
        )
        yield f"{verdict} {name}: {listing(ids)}."
