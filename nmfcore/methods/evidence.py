"""The type of what a method reads: an `Analysis`, which imports the methods and so comes later."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from nmfcore.analysis import Analysis as Evidence
else:
    Evidence = Any

__all__ = ["Evidence"]
