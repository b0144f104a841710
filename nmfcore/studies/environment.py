"""The versions and the kind of CPU that a study's numbers were computed with."""

import platform
from collections.abc import Collection, Mapping
from functools import cache
from importlib.metadata import PackageNotFoundError, version

import nmfcore
from nmfcore.document import Document
from nmfcore.factorize import rounding_signature
from nmfcore.studies.design import Design
from nmfcore.text.languages import ENGLISH
from nmfcore.text.words import is_unspaced

Environment = Mapping[str, str]

_NUMERICS = ("numpy", "scipy", "scikit-learn", "numba")
_ROUNDING = ("cpu", "kernel", "blas")
_TEXT = ("nltk", "pystemmer", "stopwordsiso", "icu4py", "regex", "rouge-score")


@cache
def this_environment(uses_numerics: bool) -> Environment:
    """Without numerics, the solver is not asked how it rounds, because that may compile it."""
    found = {"nmfcore": nmfcore.__version__, "python": platform.python_version()}
    for library in (*_NUMERICS, *_TEXT):
        try:
            found[library] = version(library)
        except PackageNotFoundError:
            found[library] = "unknown"
    return found | (rounding_signature() if uses_numerics else {"cpu": platform.machine()})


def conflict(
    stored: Environment, now: Environment, design: Design, documents: Collection[Document]
) -> str:
    """The differences that can change this study's numbers; empty if there are none."""
    if stored == now:
        return ""
    names = _deciding(design, documents)
    return "; ".join(
        f"{name} {stored.get(name)}, not {now.get(name)}"
        for name in names
        if stored.get(name) != now.get(name)
    )


def _deciding(design: Design, documents: Collection[Document]) -> list[str]:
    languages = {document.language for document in documents}
    names = ["nmfcore"]
    if ENGLISH in languages:
        names.append("nltk")
    if languages - {ENGLISH}:
        names.append("pystemmer")
    if any(map(_has_unspaced_text, documents)):
        names.append("icu4py")
    if design.own_metrics:
        names.append("rouge-score")
    if design.uses_numerics:
        names += [*_NUMERICS, *_ROUNDING]
        if languages - {ENGLISH}:
            names.append("stopwordsiso")
    return names


def _has_unspaced_text(document: Document) -> bool:
    outputs = (sentence for output in document.outputs for sentence in output.sentences)
    return any(map(is_unspaced, (*document.sentences, *document.references, *outputs)))
