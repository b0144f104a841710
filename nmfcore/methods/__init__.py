"""Sentence scores, combiners, baselines and selection."""

from nmfcore.methods.selection import Ranking, Selector
from nmfcore.methods.table import BASELINES, COMBINERS, METHODS, Method, method_named

__all__ = ["BASELINES", "COMBINERS", "METHODS", "Method", "Ranking", "Selector", "method_named"]
