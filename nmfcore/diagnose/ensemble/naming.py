"""How the claims about an ensemble name its sentences, and are put together."""

from collections.abc import Sequence

from nmfcore.diagnose.evidence import Evidence

MOST_NAMED = 8
QUOTED_LENGTH = 40


def named(evidence: Evidence, figure: str, indices: Sequence[int]) -> str:
    """As "sentence 4" or "sentences 4 and 7"; as "12 sentences" if there are many."""
    if len(indices) > MOST_NAMED:
        return evidence.count(f"{figure}: how many", len(indices), "sentence")
    return evidence.numbered(figure, "sentence", indices)


def quoted(evidence: Evidence, sentences: Sequence[str], index: int) -> str:
    """One sentence by its number and its first words."""
    text = sentences[index].replace("“", '"').replace("”", '"')
    if len(text) > QUOTED_LENGTH:
        text = text[:QUOTED_LENGTH].rsplit(" ", 1)[0].rstrip(",;:") + "…"
    return f"{named(evidence, 'Sentence', [index])} (“{text}”)"


def joined(*statements: str) -> str:
    """Whole sentences as one text. Empty ones are left out."""
    return " ".join(filter(None, statements))
