"""See inside an NMF extractive summarizer.

The public names load on first use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from nmfcore.analysis import Analysis as Analysis
    from nmfcore.analysis import analyze as analyze
    from nmfcore.document import Corpus as Corpus
    from nmfcore.document import Document as Document
    from nmfcore.errors import InputError as InputError
    from nmfcore.factorize import fit_many as fit_many
    from nmfcore.reading import load as load
    from nmfcore.studies import open_study as open_study
    from nmfcore.studies import run_study as run_study

_HOMES = {
    "Analysis": "analysis",
    "Corpus": "document",
    "Document": "document",
    "InputError": "errors",
    "analyze": "analysis",
    "fit_many": "factorize",
    "load": "reading",
    "open_study": "studies",
    "run_study": "studies",
}
_SUBPACKAGES = ("diagnose", "export", "figures")

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name in _SUBPACKAGES:
        return import_module(f"nmfcore.{name}")
    if name in _HOMES:
        return getattr(import_module(f"nmfcore.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'nmfcore' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*_HOMES, *_SUBPACKAGES]
