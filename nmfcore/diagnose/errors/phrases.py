"""Wording that the claims about errors share."""

from collections.abc import Sequence

from nmfcore.analysis import Summary
from nmfcore.diagnose.errors.contest import difference
from nmfcore.support.wording import listed

MOST_QUOTED = 5


def quoted(words: Sequence[str]) -> str:
    """The first few words, each in quotation marks."""
    shown = [f"“{word}”" for word in words[:MOST_QUOTED]]
    return listed([*shown, "others"] if len(words) > MOST_QUOTED else shown)


def gain(before: Summary, after: Summary) -> float:
    assert before.quality is not None and after.quality is not None
    return difference(before.quality, after.quality)
