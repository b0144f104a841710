"""The folder that holds every visitor's workspace, with its limits."""

import hashlib
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from platformdirs import user_data_path

from nmfcore.limits import MEGABYTE
from nmfcore.support.validation import InputError
from nmfcore.workspace.disk import disk_errors, size_on_disk, size_text

VISITOR_BYTES = 200 * MEGABYTE  # the same on every server, so that any workspace loads anywhere
TOTAL_BYTES = 5_000 * MEGABYTE
EXPIRES = "expires"

_TOKEN = re.compile(r"[0-9a-f]{64}")
_WORKSPACE_PREFIX = "visitor-"
_SCRATCH_PREFIX = "scratch-nmfcore-"


def new_token() -> str:
    """The secret that a browser holds in its cookie."""
    return secrets.token_hex(32)


def is_token(text: str) -> bool:
    return _TOKEN.fullmatch(text) is not None


def default_root() -> Path:
    named = os.environ.get("NMFCORE_WORKSPACE")
    return Path(named) if named else user_data_path("nmfcore", appauthor=False) / "workspaces"


def today() -> date:
    return datetime.now(UTC).date()


@dataclass(frozen=True)
class Storage:
    root: Path = field(default_factory=default_root)
    total_bytes: int = TOTAL_BYTES
    visitor_bytes: int = VISITOR_BYTES

    def folder_of(self, token: str) -> Path:
        """Named by a hash, so that a listing or a backup of the folders gives nobody a cookie."""
        return self.root / (_WORKSPACE_PREFIX + hashlib.sha256(token.encode()).hexdigest()[:32])

    def _folders(self) -> list[Path]:
        return list(self.root.glob(_WORKSPACE_PREFIX + "[0-9a-f]" * 32))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One change at a time, across tabs, visitors and servers."""
        with disk_errors("store your work"):
            self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.root / ".lock"):
                yield

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A temporary folder from which files can be moved into a workspace."""
        with disk_errors("store your work"):
            self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            with TemporaryDirectory(prefix=_SCRATCH_PREFIX, dir=self.root) as folder:
                yield Path(folder)

    def require_room(self, folder: Path, more: int) -> None:
        """Refuse to let a workspace grow by `more` bytes, if that passes a limit."""
        used = size_on_disk(folder)
        if used + more > self.visitor_bytes:
            raise InputError(
                f"that needs {size_text(more)} more, but your workspace already takes "
                f"{size_text(used)} of its {size_text(self.visitor_bytes)}: "
                "remove something on the Workspace page"
            )
        if sum(map(size_on_disk, self._folders())) + more > self.total_bytes:
            raise InputError(
                f"there is no room in this server's {size_text(self.total_bytes)} for all "
                "workspaces: remove something of yours, or tell whoever runs the server"
            )

    def delete_expired(self) -> None:
        """Delete the workspaces whose stated day has passed, and what a crash left half loaded."""
        with suppress(InputError, OSError):  # the next round tries again
            for folder in filter(_has_expired, self._folders()):
                with self.locked():
                    if _has_expired(folder):  # its visitor may have just come back
                        shutil.rmtree(folder)
            for folder in self.root.glob(f"{_SCRATCH_PREFIX}*"):
                made = datetime.fromtimestamp(folder.stat().st_mtime, UTC)
                if datetime.now(UTC) - made > timedelta(days=1):
                    shutil.rmtree(folder)


def expiry_of(folder: Path) -> date | None:
    """The last day on which a workspace is sure to be kept. None if it is kept for good."""
    try:
        return date.fromisoformat((folder / EXPIRES).read_text("ascii"))
    except (OSError, ValueError):
        return None


def _has_expired(folder: Path) -> bool:
    last_day = expiry_of(folder)
    # A day more, so that the stated day has ended in every time zone.
    return last_day is not None and today() > last_day + timedelta(days=1)
