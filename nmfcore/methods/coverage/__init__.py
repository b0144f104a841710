"""A summarizer that covers the words and word pairs most likely to be in an abstract."""

from nmfcore.methods.coverage.ingredients import INGREDIENTS
from nmfcore.methods.coverage.plan import Plan, plan_of, rank

__all__ = ["INGREDIENTS", "Plan", "plan_of", "rank"]
