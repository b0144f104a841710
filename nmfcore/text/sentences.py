"""Prose to sentences."""

import re
from functools import cache
from typing import Any

from nmfcore.text.languages import ENGLISH, find_language


def split_sentences(text: str, language: str = ENGLISH) -> tuple[str, ...]:
    """The sentences of a text, with white space folded to single spaces."""
    code = find_language(language).code
    paragraphs = (" ".join(block.split()) for block in re.split(r"\n\s*\n", text))
    pieces = (piece.strip() for paragraph in paragraphs for piece in _split(paragraph, code))
    return tuple(piece for piece in pieces if any(map(str.isalnum, piece)))


def _split(paragraph: str, code: str) -> list[str]:
    if code == ENGLISH:
        return _punkt().tokenize(paragraph)
    import sentencex

    return sentencex.segment(code, paragraph)


@cache
def _punkt() -> Any:
    from nupunkt.models import load_default_model

    tokenizer = load_default_model()
    tokenizer.add_abbreviation("lt")
    return tokenizer
