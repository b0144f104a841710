"""A checksum inside the file that it guards, so that the two are written in one step.

A writer puts `BLANK` after all of the user's text, and `sealed` fills it in. The SHA-256 also
covers a `place`, so that a file from another study, or under another name, does not pass.
"""

import hashlib

_MARK = b"sha256:"
_ZEROS = b"0" * 64
BLANK = (_MARK + _ZEROS).decode()


def sealed(content: bytes, place: str) -> bytes:
    head, mark, rest = content.rpartition(_MARK)
    tail = rest[len(_ZEROS) :]
    digest = hashlib.sha256(place.encode() + head + mark + _ZEROS + tail).hexdigest()
    return head + mark + digest.encode() + tail


def is_intact(content: bytes, place: str) -> bool:
    return sealed(content, place) == content
