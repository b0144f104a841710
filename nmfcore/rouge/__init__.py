"""Scoring summaries against references."""

from nmfcore.rouge.scorer import MarkedWord, Scorer
from nmfcore.rouge.scores import Rouge, Score, Tally

__all__ = ["MarkedWord", "Rouge", "Score", "Scorer", "Tally"]
