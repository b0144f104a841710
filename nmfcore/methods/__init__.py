"""Sentence scores, combiners, baselines and selection."""

from nmfcore.methods.method import Method, MethodLike, Parts, baseline, combiner, method_of
from nmfcore.methods.selection import Ranking, Selector
from nmfcore.methods.table import COMBINERS, METHODS

__all__ = [
    "COMBINERS",
    "METHODS",
    "Method",
    "MethodLike",
    "Parts",
    "Ranking",
    "Selector",
    "baseline",
    "combiner",
    "method_of",
]
