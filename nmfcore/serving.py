"""What the operator of `nmfcore app` named. Visitors can reach nothing else on the server."""

from dataclasses import dataclass, field
from pathlib import Path

from nmfcore.document import Corpus
from nmfcore.plugins import Plugins
from nmfcore.workspace import Storage

KEEP_DAYS = 30  # after a visitor's last visit to a shared server


@dataclass
class Served:
    corpus: Corpus | None = None
    plugins: Plugins = field(default_factory=Plugins)
    studies: Path | None = None  # a stored study, or a folder of them, to offer read-only
    hosts: tuple[str, ...] = ()  # the names that it is reached under, besides loopback's
    storage: Storage = field(default_factory=Storage)
    keep_days: int | None = None  # None leaves it to whether the server is shared


served = Served()
