"""A file's bytes as text, in the encoding that chardet finds."""

from collections.abc import Iterator
from functools import partial
from io import TextIOWrapper

import chardet

from nmfcore import limits
from nmfcore.reading.files import File, megabytes
from nmfcore.support.validation import InputError

# Those that programs still save in. With rarer ones allowed, a lone "£" or "½" is often misread.
_ENCODINGS = """ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1253
cp1254 cp1255 cp1256 cp1257 cp1258 cp866 cp874 cp932 cp949 koi8-r koi8-u gb18030 big5hkscs
euc_jis_2004 iso2022_jp_2 iso8859-2 iso8859-5 iso8859-7 mac-roman mac-cyrillic"""
_HEAD_BYTES = 4_096


class TextFile:
    """A file with its encoding, which is found from `data`: all of it, unless it is huge."""

    def __init__(self, file: File, data: bytes) -> None:
        found = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS.split())
        if found["encoding"] is None:
            raise InputError("It is not text, nor any form that can be read.")
        self.encoding = found["encoding"].replace("ascii", "utf-8")
        self.head = data[:_HEAD_BYTES].decode(self.encoding, "replace")
        self._file = file
        self._line_end = "\n" if b"\n" in data else "\r"

    def read(self) -> str:
        return self._file.read().decode(self.encoding, "replace")

    def lines(self, any_end: bool = False) -> Iterator[str]:
        """Lines with their ends. In a file that has LF, a stray CR ends none unless `any_end`."""
        newline = "" if any_end else self._line_end
        with TextIOWrapper(self._file.open(), self.encoding, "replace", newline) as stream:
            for line in iter(partial(stream.readline, limits.MAX_LINE_CHARACTERS + 1), ""):
                if len(line) > limits.MAX_LINE_CHARACTERS:
                    limit = megabytes(limits.MAX_LINE_CHARACTERS)
                    raise InputError(f"One of its lines takes over {limit}, which is the limit.")
                yield line
