"""Files to a Corpus, in five steps that `loading` takes in turn.

Unpack (`archives`). Recognize (`formats`, `datasets`). Extract (`duc`, `web`, `word`, `pdf`,
`grids`, `records`). Pair with references and outputs (`sorting`, `pairing`, `outputs`). Split
(`assembly`).
"""

from nmfcore.reading.columns import AmbiguousColumns
from nmfcore.reading.loading import add_references, add_system, load, load_files

__all__ = ["AmbiguousColumns", "add_references", "add_system", "load", "load_files"]
