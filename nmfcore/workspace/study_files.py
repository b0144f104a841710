"""The files of a study's folder that travel in a workspace's archive."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from nmfcore.studies.store import MANIFEST
from nmfcore.support.validation import InputError

MAX_ROWS = 20_000_000  # of one study; the paper's design on a thousand documents has a tenth
MAX_UNPACKED_BYTES = 2_000_000_000
_NUMBERED = {"rows": "parquet", "failures": "txt"}


def stored_name(name: str) -> str | None:
    """Our own name for a file of a study, or None if a study has no such file."""
    if name == MANIFEST:
        return MANIFEST
    for folder, suffix in _NUMBERED.items():
        if match := re.fullmatch(rf"{folder}/([0-9]{{7}})\.{suffix}", name):
            return f"{folder}/{int(match[1]):07}.{suffix}"
    return None


def study_files(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        if name := stored_name(path.relative_to(folder).as_posix()):
            with suppress(FileNotFoundError):  # a running study has just mended that failure
                yield name, path.read_bytes()


def check_study(folder: Path, name: str) -> None:
    """Refuse a study that cannot be opened, or that would take too much memory to read."""
    from pyarrow import ArrowException, parquet

    from nmfcore.studies import open_study

    rows = 0
    size = 0
    try:
        open_study(folder)
        for path in folder.glob("rows/*"):
            metadata = parquet.read_metadata(path)
            rows += metadata.num_rows
            size += sum(
                metadata.row_group(n).total_byte_size for n in range(metadata.num_row_groups)
            )
    except (InputError, ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"the study “{name}” in that archive is damaged") from error
    if rows > MAX_ROWS or size > MAX_UNPACKED_BYTES:
        raise InputError(f"the study “{name}” is too large to load: it has {rows:,} rows")
