"""Small pieces of English that messages and claims share."""

from collections.abc import Iterable, Sequence

MOST_QUOTED = 5


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: "1 document", "1,104 references"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str]) -> str:
    """One or more items as "a, b and c"."""
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def quoted(words: Sequence[str]) -> str:
    """The first few words, each in quotation marks."""
    shown = [f"“{word}”" for word in words[:MOST_QUOTED]]
    return listed([*shown, "others"] if len(words) > MOST_QUOTED else shown)


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1].rstrip() + "…"


def numbers(indices: Iterable[int]) -> str:
    """Indices from 0 as the numbers that people read: "1, 4, 7"."""
    return ", ".join(str(index + 1) for index in indices)


def numbered(noun: str, indices: Sequence[int]) -> str:
    """Indices from 0 as "sentence 2" or "sentences 1, 3 and 4"."""
    named = listed(str(index + 1) for index in indices)
    return f"{noun} {named}" if len(indices) == 1 else f"{noun}s {named}"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def percent(share: float) -> str:
    """A share, with enough digits that only none shows as 0% and only all as 100%."""
    share = round(share, 9)
    decimals = 0
    while 0 < share < 1 and round(100 * share, decimals) in (0, 100):
        decimals += 1
    return f"{share:z.{decimals}%}"


def told_apart(one: float, other: float) -> tuple[str, str]:
    """Two values with as many digits as it takes to see that they differ."""
    digits = 4
    while one != other and f"{one:.{digits}g}" == f"{other:.{digits}g}":
        digits += 1
    return f"{one:.{digits}g}", f"{other:.{digits}g}"
