"""A paper's list of cited works, which is no part of what it says."""

import re

_HEADING = (
    r"(?:[\dIVX]{1,4}\.? +)?(?:R ?eferences(?: and notes| cited)?|Bibliography|(?:Works|Literature)"
    r" cited|Literatur(?:verzeichnis)?|Références|Referencias|(?:Список )?литератур[аы]|参考文献):?"
)
_HEADING_LINE = re.compile(rf"(?im)^[ \t]*{_HEADING}[ \t]*$")
# Some journals print no heading, and only number the entries.
_START = re.compile(rf"{_HEADING_LINE.pattern}|^(?=\[1\] \w[\s\S]{{1,500}}?\n\[2\] )")
_PROSE_WORD = re.compile(r"\b(?:the|[Ww]e|is|are|was|that|this)\b")
_STOP = re.compile("[.。]")
_YEAR = re.compile(r"(?<![\d$£])(?:1[89]|20)\d\d(?!\d)")
# What may follow the list: "Appendix B", "A Proof of the theorem", "Chapter 4".
_SEQUEL = re.compile(r"\n(?:(?i:appendi|supplementa|chapter \d)|\nA\.? [A-Z][^\n.,]{2,60}\n\n)")
_LONGEST_ENTRY = 700  # Characters from one entry's year to the next one's.
_LONGEST_GAP = 4_000  # Unless a long list of authors or a table lies between.
_TAIL = 200  # Of the last entry, after its year.


def is_bibliography_heading(text: str) -> bool:
    return bool(_HEADING_LINE.fullmatch(text))


def without_bibliography(text: str) -> str:
    """The text less each such heading and the entries below it, which are known by their years."""
    kept = []
    position = 0
    for heading in _START.finditer(text):
        # With no sentence before it, it is in a table of contents, or the list is the document.
        if _STOP.search(text, position, heading.start()):
            end = _end_of_entries(text, heading.end())
            if end > heading.end():
                kept.append(text[position : heading.start()])
                position = end
    return "\n\n".join([*kept, text[position:]])


def _end_of_entries(text: str, start: int) -> int:
    end = start
    while year := _YEAR.search(text, end, end + _LONGEST_GAP):
        gap = text[end : year.start()]
        is_prose = len(_PROSE_WORD.findall(gap)) > len(gap) / 200 or end == start
        if _SEQUEL.search(gap) or (len(gap) > _LONGEST_ENTRY and is_prose):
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
