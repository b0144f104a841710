"""Files to a Corpus: DUC, prose, tables, and folders and archives of them."""

from nmfcore.reading.columns import AmbiguousColumns
from nmfcore.reading.loading import add_references, load, load_files

__all__ = ["AmbiguousColumns", "add_references", "load", "load_files"]
