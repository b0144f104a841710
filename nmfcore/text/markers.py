"""The markers that datasets and toolkits leave in text, such as <t>, <q> and -lrb-.

A marker counts only where it stands as that toolkit puts it. "The <s> tag" is just text.
"""

import re

_TAG = r"[stST]|sent|SENT"
_PADDING = r"<(?:pad|bos|eos|EOS)>|\[(?:CLS|PAD|SEP)\]"
_AROUND = re.compile(rf"</?(?:{_TAG})>|{_PADDING}")
_OPENS = re.compile(rf"\s*+(?:{_AROUND.pattern})")
_CLOSES = re.compile(rf"(?:</(?:{_TAG})>|{_PADDING})\s*+\Z")
_ADJOINS = re.compile(rf"</({_TAG})>\s*+<\1>|<pad>")
_TEXT_OUTSIDE = re.compile(rf"</({_TAG})>\s*+[^<]++<\1>")
_BETWEEN_SENTENCES = re.compile(
    rf"</?(?:{_TAG})>|<(?:[qn]|nl|sep|SEP|S_SEP)>|\[(?:X_SEP|unused\d)\]|##SENT##|{_PADDING}"
)
_HTML_ELEMENT = re.compile(rf"<({_TAG}|q)>[^<]*+</\1>")
_BETWEEN_PARAGRAPHS = re.compile(r"NEWLINE_CHAR|(?<!\|)\|{5}(?!\|)|story_separator_special_tag")
_STOP_AT_END = re.compile(r"""[.?!。！？]["'”’)\] ]*\Z""")
_ARTICLE_AT_END = re.compile(r"(?i)\b(?:the|an?|is|with) \Z")
_STOP = re.compile(r"[.?!](?:\s|\Z)")
_BRACKETS = {"lrb": "(", "rrb": ")", "lsb": "[", "rsb": "]", "lcb": "{", "rcb": "}"}
_BRACKET = re.compile(r"-(?<![^\s>]-)([lr][rsc]b|[LR][RSC]B)-(?![^\s<])")
_CONTEXT = 8


def marked_pieces(text: str) -> list[str]:
    """The parts between a text's sentence markers, with every marker gone.

    A text that has none is one piece. A paragraph marker becomes a blank line.
    """
    text = _with_brackets(text)
    if "NEWLINE_CHAR" in text or "|||||" in text or "story_separator" in text:
        text = "\n\n".join(_separated(text, _BETWEEN_PARAGRAPHS))
    if not _may_be_marked(text):
        return [text]
    if _is_wrapped(text):
        pieces = _AROUND.split(text)
    elif _HTML_ELEMENT.search(text):
        return [text]
    else:
        pieces = [text]
    if any(map(_may_be_marked, pieces)):
        pieces = [part for piece in pieces for part in _separated(piece, _BETWEEN_SENTENCES)]
    return list(filter(str.strip, pieces)) or [""]


def _may_be_marked(text: str) -> bool:
    return "<" in text or "[" in text or "##" in text


def _is_wrapped(text: str) -> bool:
    """Whether markers enclose the text. One that a length limit ended has lost its last."""
    if not _OPENS.match(text) or _TEXT_OUTSIDE.search(text):
        return False
    return bool(_CLOSES.search(text[-50:]) or _ADJOINS.search(text))


def _separated(text: str, marker: re.Pattern[str]) -> list[str]:
    """The text split at a marker, if somewhere the marker stands where no word could."""
    parts = marker.split(text.strip(" "))
    if len(parts) == 1:
        return [text]
    in_place = any(map(_is_break, parts[:-1], parts[1:]))
    # Headline-like sentences have no stops to go by, but they aren't prose about a marker either.
    unpunctuated = not (_STOP.search(text) or _ARTICLE_AT_END.search(parts[0][-_CONTEXT:]))
    return parts if in_place or unpunctuated else [text]


def _is_break(before: str, after: str) -> bool:
    if not before.strip():
        return bool(before)  # The marker is doubled.
    glued = before[-1].isalnum() and (not after or after[0].isalnum())
    return glued or bool(_STOP_AT_END.search(before[-_CONTEXT:]))


def _with_brackets(text: str) -> str:
    """Penn Treebank's -LRB- and -RRB- as brackets, if they come in pairs or among other tokens."""
    if "b-" not in text and "B-" not in text:
        return text
    replaced, count = _BRACKET.subn(lambda token: _BRACKETS[token[1].lower()], text)
    return replaced if count > 1 or " ." in text or " ," in text else text
