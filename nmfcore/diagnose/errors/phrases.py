"""Wording that the claims about errors share."""

from collections.abc import Sequence

from nmfcore.analysis import Summary
from nmfcore.diagnose.claims import points, score_of
from nmfcore.diagnose.errors.contest import difference
from nmfcore.support.wording import listed

MOST_WORDS = 5
MOST_SENTENCES = 10


def _first(items: Sequence[str], most: int) -> str:
    return listed([*items[:most], "others"] if len(items) > most else items)


def sentences_named(indices: Sequence[int]) -> str:
    """Sentences by number, such as "sentences 3, 4 and 7"."""
    noun = "sentence" if len(indices) == 1 else "sentences"
    return f"{noun} {_first([str(index + 1) for index in indices], MOST_SENTENCES)}"


def quoted(words: Sequence[str]) -> str:
    """The first few words, each in quotation marks."""
    return _first([f"“{word}”" for word in words], MOST_WORDS)


def told_apart(one: float, other: float) -> tuple[str, str]:
    """Two values with as many digits as it takes to see that they differ."""
    digits = 4
    while one != other and f"{one:.{digits}g}" == f"{other:.{digits}g}":
        digits += 1
    return f"{one:.{digits}g}", f"{other:.{digits}g}"


def gain(before: Summary, after: Summary) -> float:
    assert before.quality is not None and after.quality is not None
    return difference(before.quality, after.quality)


def change(before: Summary, after: Summary) -> tuple[str, dict[str, str]]:
    """What an edit does to the score, as "gain 5.61 (from 40.00 to 45.61)", and its figure."""
    gained = gain(before, after)
    figures = {"Change": points(gained, before.settings, signed=True)}
    if gained == 0:
        return f"still score {score_of(before)}", figures
    verb = "gain" if gained > 0 else "lose"
    amount = points(abs(gained), before.settings)
    return f"{verb} {amount} (from {score_of(before)} to {score_of(after)})", figures
