"""A paper's list of cited works, which is no part of what it says."""

import re

_HEADING = (
    r"(?:[\dIVX]{1,4}\.? +)?(?:R ?eferences(?: and notes| cited)?|Bibliography|(?:Works|Literature)"
    r" cited|Literatur(?:verzeichnis)?|Références|Referencias|(?:Список )?литератур[аы]|参考文献):?"
)
_HEADING_LINE = re.compile(rf"(?im)^[ \t]*{_HEADING}[ \t]*$")
_YEAR = re.compile(r"(?<![\d$£])(?:1[89]|20)\d\d(?!\d)")
# What may follow the list: "Appendix B", "A Proof of the theorem", "Chapter 4".
_SEQUEL = re.compile(r"\n(?:(?i:appendi|supplementa|chapter )|\nA\.? [A-Z][^\n.,]{2,60}\n\n)")
_LONGEST_ENTRY = 700  # Characters from one entry's year to the next one's.
_TAIL = 200  # Of the last entry, after its year.


def is_bibliography_heading(text: str) -> bool:
    return bool(_HEADING_LINE.fullmatch(text))


def without_bibliography(text: str) -> str:
    """The text less each such heading and the entries below it, which are known by their years."""
    kept = []
    position = 0
    for heading in _HEADING_LINE.finditer(text):
        # With no sentence before it, it is in a table of contents, or the list is the document.
        if heading.start() > position and re.search(r"[.。]", text[position : heading.start()]):
            end = _end_of_entries(text, heading.end())
            if end > heading.end():
                kept.append(text[position : heading.start()])
                position = end
    return "\n\n".join([*kept, text[position:]])


def _end_of_entries(text: str, start: int) -> int:
    end = start
    while year := _YEAR.search(text, end, end + _LONGEST_ENTRY):
        if _SEQUEL.search(text, end, year.end()):
            break
        end = year.end()
    if end == start:
        return start
    if sequel := _SEQUEL.search(text, end, end + _LONGEST_ENTRY):
        return sequel.start()
    if len(text) - end < _LONGEST_ENTRY and "\n\n" not in text[end:].strip():
        return len(text)
    ends = (text.find(mark, end, end + _TAIL) for mark in ("\n\n", ".\n", "\n"))
    return next((at + 1 for at in ends if at >= 0), end)
