"""What a load has to tell the user, in a line for each kind of thing."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from nmfcore.document import Document
from nmfcore.reading.names import natural_order
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted
from nmfcore.text import LANGUAGES
from nmfcore.text.detection import detect_language
from nmfcore.text.languages import ENGLISH, OTHER

NO_REFERENCE = "No reference for "
_MOST_CAUSES = 20


class Notes:
    """Collects the notes of one load."""

    def __init__(self) -> None:
        self._remarks: list[str] = []
        self._examples: dict[str, list[str]] = defaultdict(list)
        self._skipped: dict[str, list[str]] = defaultdict(list)

    def add(self, *remarks: str) -> None:
        self._remarks += remarks

    def add_example(self, heading: str, example: str) -> None:
        """One more item for the note that reads "heading: a, b and 7 more"."""
        self._examples[heading].append(example)

    def skip(self, name: str, cause: str | InputError) -> None:
        """Record that a file, row or document was left out, with a sentence on why."""
        self._skipped[str(cause)].append(name)

    def failure(self, otherwise: str) -> InputError:
        """The error for a load that found nothing: the first thing skipped explains it."""
        if not self._skipped:
            return InputError(otherwise)
        cause, names = next(iter(self._skipped.items()))
        others = sum(map(len, self._skipped.values())) - 1
        more = f" ({others:,} more were skipped too.)" if others else ""
        return InputError(f"{names[0]}: {cause}{more}")

    def lines(self) -> list[str]:
        grouped = (f"{heading}: {listing(items)}." for heading, items in self._examples.items())
        return list(dict.fromkeys([*self._remarks, *self._on_skipped(), *grouped]))

    def _on_skipped(self) -> Iterator[str]:
        """A line for each cause, with the rarest first: those are the ones that need attention."""
        causes = sorted(self._skipped, key=lambda cause: len(self._skipped[cause]))
        for cause in causes[:_MOST_CAUSES]:
            names = sorted(self._skipped[cause], key=natural_order)
            yield f"Skipped {listing(names, 10 if len(names) <= 10 else 3)}: {cause}"
        if rest := [name for cause in causes[_MOST_CAUSES:] for name in self._skipped[cause]]:
            yield f"Also skipped, for other causes: {listing(rest)}."


def listing(names: Iterable[str], most: int = 5) -> str:
    """Distinct names, the first few in full: "a, b and 7 more"."""
    distinct = list(dict.fromkeys(names))
    rest = len(distinct) - most
    return ", ".join(distinct[:most]) + (f" and {rest:,} more" if rest > 0 else "")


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
    verdict = (
        f"Read as {LANGUAGES[chosen].name}, as chosen, but plainly in" if chosen else "Read as"
    )
    for code, ids in by_language.items():
        name = "a language with no stop list here" if code == OTHER else LANGUAGES[code].name
        yield f"{verdict} {name}: {listing(ids)}."
