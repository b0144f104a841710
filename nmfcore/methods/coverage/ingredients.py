"""The parts of `coverage` that can be switched off."""

from nmfcore.settings import Settings
from nmfcore.support.validation import check_choice

INGREDIENTS = {
    "counts": "Words and pairs that the document repeats weigh more",
    "nmf": "Counts are corrected by the consensus of NMF models with few topics",
    "position": "Early sentences, and the words that they bring in, weigh more",
    "trust": "Position counts for more if the opening is central or names a day, as news does",
    "quotations": "Quotations, reported speech and asides in brackets weigh less",
    "centrality": "Sentences made of the document's recurring words weigh more",
    "title": "The title's words and pairs weigh more",
    "form": "Names and numbers weigh more; questions and dangling openings weigh less",
    "pairs": "Pairs of adjacent words are covered, as well as words",
    "redundancy": "A word or pair is worth less each time it is used again",
    "length": "A sentence is judged by its gain for its length",
    "search": "The greedy choice is improved by a search under the word budget",
}
_NEEDS = {"trust": "position", "search": "length"}


def switched_off(settings: Settings) -> frozenset[str]:
    """The ingredients that the settings switch off, and those that need one of them."""
    names = settings.coverage_without
    off = {check_choice("a coverage ingredient", name, INGREDIENTS) for name in names}
    return frozenset(off | {name for name, needed in _NEEDS.items() if needed in off})
