"""Whether a hyphen at a line's end is the author's ("flood-prone") or the typesetter's."""

import re
from functools import cached_property

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"\b([^\W\d_]++)[-‐][ \t]*+\r?\n\s*+([^\W\d_]+)")
# Words that are usually tied to another with a hyphen, and are seldom a mere syllable.
_HEADS = re.compile("self|well|non|half|cross|high|low|long|short|large|small|full|one|two|three")
_TAILS = re.compile(
    "based|prone|free|level|specific|related|driven|term|scale|year|old|owned|known"
)


class Hyphens:
    """Judges by how a text spells its words elsewhere."""

    def __init__(self, text: str) -> None:
        self._text = text

    def ending(self, line: str, following: str) -> str:
        """A line that ends in a hyphen, with or without it."""
        heads = _WORD.findall(line[-60:])
        tail = _WORD.match(following)
        if not (line[-2].isalpha() and heads and tail):
            return line
        if tail[0] in ("and", "or", "und", "oder"):
            return line + " "
        return line if self._is_compound(heads[-1], tail[0]) else line[:-1]

    def _is_compound(self, head: str, tail: str) -> bool:
        if tail.istitle() or (head.isupper() and tail.islower()):
            return True
        head = head.lower()
        tail = tail.lower()
        if f"{head}-{tail}" in self._words or head + tail in self._words:
            return f"{head}-{tail}" in self._words
        head = head.rpartition("-")[2]
        tail = tail.partition("-")[0]
        if _HEADS.fullmatch(head) or _TAILS.fullmatch(tail) or self._is_only_wrapped:
            return head + tail not in self._words
        return all(len(part) > 3 and part in self._words for part in (head, tail))

    @cached_property
    def _words(self) -> set[str]:
        """The words that no line end breaks, and the parts of those with hyphens."""
        words = set(_WORD.findall(_BROKEN.sub(" ", self._text.lower())))
        return words | {part for word in words for part in word.split("-")}

    @cached_property
    def _is_only_wrapped(self) -> bool:
        """Whether a text is long enough to tell that it never hyphenates a plain word."""
        broken = _BROKEN.findall(self._text.lower())
        plain = sum(head + tail in self._words for head, tail in broken)
        return 10 * plain < len(broken) < self._text.count("\n") / 20
