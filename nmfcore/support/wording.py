"""Small pieces of English that messages and claims share."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: "1 document", "1,104 references"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str]) -> str:
    """One or more items as "a, b and c"."""
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def numbers(indices: Iterable[int]) -> str:
    """Indices from 0 as the numbers that people read: "1, 4, 7"."""
    return ", ".join(str(index + 1) for index in indices)
