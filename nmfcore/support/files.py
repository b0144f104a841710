"""Writing a file so that it is either whole or absent."""

import os
import secrets
from pathlib import Path

PARTIAL_FILES = ".*.partial"  # the leading dot hides them from Parquet readers


def write_whole(path: Path, content: bytes) -> None:
    """Neither a kill, a power cut, a full disk nor another writer leaves a part of the file."""
    partial = path.with_name(PARTIAL_FILES.replace("*", secrets.token_hex(8)))
    try:
        path.parent.mkdir(exist_ok=True)
        with partial.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)
