"""The markers that datasets and toolkits leave in text, such as <t>, <q> and -lrb-.

A marker counts only where it stands as that toolkit puts it. "The <s> tag" is just text.
"""

import re

_WRAPPER = r"</?[stST]>"
_PADDING = r"<pad>|<bos>|<eos>|<EOS>|\[CLS\]|\[PAD\]"
_OPENS = re.compile(rf"\s*+(?:{_WRAPPER}|{_PADDING})")
_CLOSES = re.compile(r"(?:</[stST]>|<pad>|<eos>|<EOS>|\[SEP\]|\[PAD\])\s*+\Z")
_ADJOINS = re.compile(r"</([stST])>\s*+<\1>")
_AROUND = re.compile(rf"{_WRAPPER}|{_PADDING}|\[SEP\]")
_BETWEEN_SENTENCES = re.compile(r"<[qn]>|<sep>|<S_SEP>|<eos>|<EOS>|\[(?:X_)?SEP\]|##SENT##")
_BETWEEN_PARAGRAPHS = re.compile(r"NEWLINE_CHAR|(?<!\|)\|{5}(?!\|)|story_separator_special_tag")
_STOP_AT_END = re.compile(r"""[.?!。！？]["'”’)\] ]*\Z""")
_ARTICLE_AT_END = re.compile(r"(?i)\b(?:the|an?) \Z")
_STOP = re.compile(r"[.?!](?:\s|\Z)")
_BRACKETS = {"lrb": "(", "rrb": ")", "lsb": "[", "rsb": "]", "lcb": "{", "rcb": "}"}
_BRACKET = re.compile(r"-(?<![^\s>]-)([lr][rsc]b|[LR][RSC]B)-(?![^\s<])")
_CONTEXT = 8


def marked_pieces(text: str) -> list[str]:
    """The parts between a text's sentence markers, with every marker gone.

    A text that has none is one piece. A paragraph marker becomes a blank line.
    """
    text = _with_brackets(text)
    if any(marker in text for marker in ("NEWLINE_CHAR", "|||||", "story_separator")):
        text = "\n\n".join(_separated(text, _BETWEEN_PARAGRAPHS))
    if not any(opener in text for opener in ("<", "SEP]", "[CLS]", "##")):
        return [text]
    pieces = _AROUND.split(text) if _is_wrapped(text) else [text]
    if "</q>" not in text:
        pieces = [part for piece in pieces for part in _separated(piece, _BETWEEN_SENTENCES)]
    return [piece for piece in pieces if piece.strip()] or [""]


def _is_wrapped(text: str) -> bool:
    """Whether markers enclose the text. One that a length limit ended has lost its last."""
    if _ADJOINS.search(text) and _OPENS.match(text):
        return True
    closer = _CLOSES.search(text[-50:])
    if closer is None:
        return text.lstrip().startswith(("<pad>", "</s><s>"))
    # Decoders often write only the closing one. "<s>struck out</s>" at the end is HTML.
    return bool(_OPENS.match(text)) or not re.search(r"<[stST]>|\[SEP\].", text.rstrip())


def _separated(text: str, marker: re.Pattern[str]) -> list[str]:
    """The text split at a marker, if somewhere the marker stands where no word could."""
    parts = marker.split(text)
    if len(parts) == 1:
        return parts
    in_place = any(map(_is_break, parts[:-1], parts[1:]))
    # Headline-like sentences have no stops to go by, but then they aren't prose about a marker.
    unpunctuated = not (_STOP.search(text) or _ARTICLE_AT_END.search(parts[0][-_CONTEXT:]))
    return parts if in_place or unpunctuated else [text]


def _is_break(before: str, after: str) -> bool:
    if not (before.strip() and after.strip()):
        return bool(before)  # Doubled, or at the very end.
    glued = before[-1].isalnum() and after[0].isalnum()
    return glued or bool(_STOP_AT_END.search(before[-_CONTEXT:]))


def _with_brackets(text: str) -> str:
    """Penn Treebank's -LRB- and -RRB- as brackets, where they stand apart as tokens do."""
    if "b-" not in text and "B-" not in text:
        return text
    return _BRACKET.sub(lambda token: _BRACKETS[token[1].lower()], text)
