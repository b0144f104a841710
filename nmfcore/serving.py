"""What the operator of `nmfcore app` named. Visitors can reach nothing else on the server."""

from dataclasses import dataclass
from pathlib import Path

from nmfcore.document import Corpus


@dataclass
class Served:
    corpus: Corpus | None = None
    studies: Path | None = None  # a stored study, or a folder of them, to offer read-only


served = Served()
