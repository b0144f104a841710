"""Links from a study's rows to the Errors page, where a row's numbers are computed again."""

from dataclasses import dataclass
from typing import Any

from nmfcore.document import Corpus
from nmfcore.serving import served
from nmfcore.settings import Settings
from nmfcore.studies.study import Study
from nmfcore.support.validation import InputError
from pages.kit import choosing
from pages.kit.notices import as_sentence
from pages.views.study import catalog
from pages.views.study.view import View


@dataclass(frozen=True)
class Opener:
    """Opens a study's documents, but only with the very texts and methods that were studied."""

    study: Study
    source: str
    corpus: Corpus
    settings: Settings
    first: str
    second: str
    obstacle: str  # why no document can be opened, if none can

    def refusal(self, id: str) -> str:
        """Why this document cannot be opened. Empty if it can."""
        if self.obstacle:
            return self.obstacle
        if id not in self.corpus:
            return f"{id} is not loaded. Load the study's documents on the Document page."
        if not self.study.holds(self.corpus[id]):
            return (
                f"The loaded {id} has another text, title, references or outputs than was studied."
            )
        return ""

    def values(self, id: str) -> dict[str, Any]:
        """The address values for the Errors page."""
        methods = served.plugins.methods
        sides = [methods[name] for name in (self.first, self.second) if name in methods]
        combiner = next((side.name for side in sides if side.kind == "combiner"), None)
        place = choosing.address_of(self.source, id, self.settings, combiner)
        return place | {"first": self.first, "second": self.second}


def opener(view: View) -> Opener:
    """Of two studies, a row opens this one's side, beside the method that it tests against."""
    pair = view.pair
    if view.other:
        design = view.study.design
        rivals = [name for name in (design.against, *design.methods) if name != view.method]
        pair = view.study.pair(view.method, next(iter(rivals), view.method), **view.scoring)
    settings, first, second = pair.explorer()
    source, corpus = catalog.documents_of(view.entry, view.study) or ("", Corpus())
    obstacle = ""
    try:
        view.study.design.require_functions([pair.first.method, pair.second.method], [pair.metric])
    except InputError as error:
        obstacle = as_sentence(error)
    if not source:
        obstacle = "The study's documents are not loaded. Load them on the Document page."
    return Opener(view.study, source, corpus, settings, first, second, obstacle)
