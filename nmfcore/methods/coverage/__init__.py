"""A summarizer that covers the words and word pairs most likely to be in an abstract."""

from nmfcore.methods.coverage.ingredients import INGREDIENTS

__all__ = ["INGREDIENTS"]
