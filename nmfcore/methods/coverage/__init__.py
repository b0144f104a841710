"""A summarizer that covers the words and word pairs most likely to be in an abstract."""

from nmfcore.methods.coverage.plan import Plan, coverage, plan_of

__all__ = ["Plan", "coverage", "plan_of"]
